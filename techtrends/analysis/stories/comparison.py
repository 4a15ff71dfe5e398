"""The full comparison. A pair's strength is 1 where it is just enough to make a story."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from techtrends.analysis.stories import (
    bursts,
    candidates,
    editions,
    happenings,
    outages,
    reading,
    voice,
)
from techtrends.analysis.stories.features import Features, Post, extract
from techtrends.analysis.stories.pairs import Pairs
from techtrends.times import DAY

# Later than this, a post of the same page is a repost and begins a story of its own.
REPOST_AFTER = 14 * DAY
FORBIDDEN = -1.0
# The log odds that titles need, and the similarity that texts need in a thin feed.
_TITLE_BAR = 2.0
_TEXT_BAR = 0.12
_SAME_DAY = 1.3
_FOLLOW_UP_DISCOUNT = 0.4
_RETOLD = 2.0
_STRONGEST = 2.0
_WEAKEST_KEPT = 0.1
_WEAKEST_TITLES = 0.3
_OTHER_ACTOR_DISCOUNT = 0.3
_LEAST_OF_COPIES = 0.3

# A row of `Strengths`, with post ids.
Tie = tuple[int, int, float, bool]


class Strengths(NamedTuple):
    """Pairs of rows. FORBIDDEN means that no story may hold both."""

    earlier: np.ndarray
    later: np.ndarray
    strength: np.ndarray
    # It rests on titles in a burst, where every post is a little like every other.
    is_dense: np.ndarray

    def ties(self, ids: np.ndarray) -> list[Tie]:
        """With the posts' ids in place of their rows."""
        columns = ids[self.earlier], ids[self.later], self.strength, self.is_dense
        return list(zip(*(column.tolist() for column in columns), strict=True))


def compare(posts: Sequence[Post], wanted: np.ndarray) -> Strengths:
    """Both passes, for the `wanted` among posts in order of time."""
    features = extract(posts)
    return compare_pairs(posts, Pairs(features, *candidates.find(features, wanted)))


def compare_pairs(
    posts: Sequence[Post], pairs: Pairs, weights: bursts.Weights | None = None
) -> Strengths:
    by_titles, in_burst = bursts.reweighed(by_words(pairs), posts, pairs, weights)
    by_titles[_are_turns(posts, pairs, by_titles >= _WEAKEST_TITLES)] = 0
    by_texts = _by_texts(pairs)
    strength = np.maximum(by_titles * (by_titles >= _WEAKEST_TITLES), by_texts)
    strength *= np.where(pairs.with_text == 2, _rival_discount(pairs, by_texts), 1)
    strength = np.minimum(strength, _STRONGEST)
    other_actors, parallel = _other_actors(pairs, (strength >= _WEAKEST_KEPT) | pairs.same_page)
    strength[other_actors] *= _OTHER_ACTOR_DISCOUNT
    # One form letter with two names filled in looks like a near-copy.
    strength[other_actors & parallel & pairs.same_page] = FORBIDDEN
    kept = np.where(pairs.same_page, pairs.gap <= REPOST_AFTER, strength >= _WEAKEST_KEPT)
    strength[_share_a_form(pairs, by_titles < 1)] = FORBIDDEN
    is_dense = in_burst & (by_texts < 0.5)
    found = Strengths(pairs.earlier[kept], pairs.later[kept], strength[kept], is_dense[kept])
    found.strength[_are_other_editions(posts, pairs.features, found)] = FORBIDDEN
    return found


def by_words(pairs: Pairs) -> np.ndarray:
    """From the log odds that titles so alike are no coincidence."""
    features, words = pairs.features, pairs.features.words
    # In a burst the words of the event are common at hand, so the background has an equal say.
    rarity = (features.rarity + np.minimum(-np.log(words.usual_rate), 8)) / 2
    present = features.titles.sign()
    cosine = pairs.dot(features.titles, features.titles)
    evidence = pairs.dot((present * rarity).tocsr(), present) + 1e-6
    in_names = pairs.dot((present * (rarity * words.name_share)).tocsr(), present) / evidence
    meaning = np.nan_to_num(pairs.meaning - 0.6)
    retold = _is_retold(pairs)
    log_odds = (
        2.9 * cosine
        + 2.25 * np.log(evidence)
        + 1.3 * in_names
        # A title's embedding is far from an article's even where they agree.
        + 4.0 * np.where(pairs.with_text == 1, np.maximum(meaning, 0), meaning)
        + 2.0 * pairs.same_image
        + _RETOLD * retold
        - 1.5 * pairs.same_site * ((cosine < 0.95) | (pairs.gap > 2 * DAY))
        - 0.8 * pairs.own_works
        - 0.5 * np.clip(np.log(pairs.crowd / 300), -2.5, 2)
        - 7.0
    )
    # Two people's projects or questions are two events, however alike.
    possible = (pairs.gap <= candidates.REACH) & ((pairs.own_works < 2) | (cosine > 0.9))
    surplus = log_odds - _TITLE_BAR
    # Names alone, in titles that otherwise differ, are a subject; in a thin feed, a rare one.
    only_names = (in_names > 0.75) & (cosine < 0.75) & ~retold
    surplus -= 1.5 * (only_names & ((pairs.crowd > 100) | (surplus < 0)))
    # Weak likenesses add up to a story within hours; over days they only make a saga.
    steepness = np.where(surplus < 0, 1 + 3 * np.minimum(pairs.gap / DAY, 2), 1) / 2.5
    return np.exp(surplus * steepness) * possible


def _is_retold(pairs: Pairs) -> np.ndarray:
    """ "Acme lays off 20%" and "Acme cuts 500 jobs": one kind of news of one subject."""
    among = pairs.same_happening & (pairs.own_works == 0)
    names, kinds = pairs.features.names, pairs.features.happenings
    shared_names = pairs.dot(names, names, among)
    # Days may part the report of a deal from its announcement.
    is_final = (kinds[pairs.earlier] & kinds[pairs.later] & happenings.FINAL) > 0
    in_time = (pairs.gap <= 2 * DAY) | (is_final & (shared_names > 1))
    return (shared_names > 0) & in_time & ~pairs.have_own_names(among)


def _by_texts(pairs: Pairs) -> np.ndarray:
    features = pairs.features
    among = (pairs.with_text == 2) & (pairs.own_works < 2)
    shared, strongest_word = pairs.dot_and_largest_term(features.contents, among)
    similarity = (
        shared
        # One word, however telling, is a subject and not an event.
        - 0.6 * strongest_word
        # One quotation in two long texts is a small cosine but strong evidence.
        + 0.3 * np.sqrt(pairs.dot(features.phrases, features.phrases, among))
        + 0.15 * pairs.same_image * among
    )
    # Texts that have nothing of each other's headline share a subject, or their site's template.
    covered = pairs.both_ways(features.titles.power(2), features.mentions, among)
    agreement = np.sqrt(covered.prod(axis=0))
    similarity *= np.where(
        pairs.same_site, np.minimum(agreement, 0.6), np.minimum(0.4 + 4 * agreement, 1)
    )
    similarity *= np.clip(1 + 3 * (np.nan_to_num(pairs.meaning, nan=1) - 0.45), 0.3, 1)
    similarity *= np.where(pairs.own_works, 0.6, 1)
    # News is told on its day, and a short text cannot tell it from the follow-ups of its week.
    later = 1 - _FOLLOW_UP_DISCOUNT * (1 - pairs.text_depth) * (pairs.gap <= candidates.REACH)
    similarity *= later + (_SAME_DAY - later) * np.exp(-pairs.gap / DAY)
    # The busier the feed, the more texts are alike by chance, up to a point.
    posts_a_day = pairs.crowd / (1 + pairs.gap / DAY)
    crowding = _log_above(posts_a_day, 15) + 0.3 * _log_above(pairs.crowd, 100)
    return similarity / (_TEXT_BAR * (1 + 0.9 * np.minimum(crowding, 2.2)))


def _log_above(values: np.ndarray, floor: float) -> np.ndarray:
    return np.log(np.maximum(values / floor, 1))


def _rival_discount(pairs: Pairs, strength: np.ndarray) -> np.ndarray:
    """Weakens the ties of posts that have far better matches, nearer in time.

    This parts today's reports from yesterday's on the same subject.
    """
    lasting = 0.2 + 0.2 * pairs.text_depth
    # In a busy feed, what came between says little until a night has passed.
    distance = np.minimum(pairs.posts_between / 5, 3 * (pairs.gap / DAY) ** 2)
    timely = strength * (lasting + (1 - lasting) * np.exp(-distance)) + 1e-9
    best = np.full(pairs.features.words.post_count, 1e-9)
    for rows in (pairs.earlier, pairs.later):
        np.maximum.at(best, rows, timely * ~pairs.same_page)
    return np.minimum(timely / np.sqrt(best[pairs.earlier] * best[pairs.later]) / 0.7, 1)


def _other_actors(pairs: Pairs, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two firms' layoffs: each headline begins with a name that the other post does not.

    So too "EU fines Acme" and "EU fines Initech", which differ in a name and little else.
    Also gives which of those headlines differ in little else.
    """
    features, words = pairs.features, pairs.features.words
    present = features.titles.sign()
    lengths = np.diff(present.indptr)[[pairs.earlier, pairs.later]]
    unshared = lengths.max(axis=0) - pairs.dot(present, present, among)
    parallel = unshared <= 2
    swapped = pairs.have_own_names(
        among & ~pairs.same_page & (unshared <= 1 + pairs.same_happening)
    )
    has_actor = np.diff(features.actors.indptr) > 0
    among = among & has_actor[pairs.earlier] & has_actor[pairs.later]
    among &= pairs.both_ways(features.actors, features.openings, among).sum(axis=0) == 0
    # Another name in common may mean one event told from two sides, unless nothing else differs.
    telling_names = (present * ((words.name_share > 0.5) & (words.usual_rate < 0.002))).tocsr()
    share_a_name = pairs.both_ways(telling_names, features.openings, among).sum(axis=0) > 0
    share_a_name |= pairs.same_happening & (pairs.dot(features.names, features.names, among) > 1)
    return swapped | (among & (parallel | ~share_a_name)), parallel


def _are_turns(posts: Sequence[Post], pairs: Pairs, among: np.ndarray) -> np.ndarray:
    """A day later, "Acme is sold" is not "Acme is in talks to be sold", nor "is not sold".

    And "Acme is down" tells of another outage, or of what has become of this one.
    """
    among = among & (pairs.gap > DAY / 2) & ~pairs.same_page
    is_down = pairs.titles_that(outages.says_down, posts, among) > 0
    return is_down | (pairs.titles_that(voice.is_undone, posts, among) == 1)


def _share_a_form(pairs: Pairs, among: np.ndarray) -> np.ndarray:
    """Near-copies that have little in common once their boilerplate is gone."""
    among = among & pairs.same_page & ~pairs.same_link & ~pairs.same_site
    contents = pairs.features.contents
    return among & (pairs.dot(contents, contents, among) < _LEAST_OF_COPIES)


def _are_other_editions(posts: Sequence[Post], features: Features, pairs: Strengths) -> np.ndarray:
    names = set(features.words.keys[features.words.name_share > 0.5].tolist())
    found = {
        row: editions.editions_of(posts[row].title, lambda word: reading.word_key(word) in names)
        for row in np.union1d(pairs.earlier, pairs.later).tolist()
    }
    rows = zip(pairs.earlier.tolist(), pairs.later.tolist(), strict=True)
    return np.array([editions.differ(found[one], found[other]) for one, other in rows], bool)

"""Titles that share a word which is suddenly everywhere, or are alike within two days.

On a big news day every title has the same names. They say that two posts are of one affair, and
the hour and the other words say whether of one happening. `training.bursts` fits the weights.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from techtrends.analysis.stories import reading, voice
from techtrends.analysis.stories.candidates import REACH
from techtrends.analysis.stories.features import Features, Post
from techtrends.analysis.stories.pairs import Pairs
from techtrends.analysis.stories.words import Words
from techtrends.times import DAY

# A weight for each clue, for pairs with embeddings and for pairs without.
FILE = Path(__file__).with_name("bursts.json")
HOUR = DAY // 24
# In surprise, the log of a likelihood ratio. An unknown word in two of a day's titles is a burst,
# and in four a flood, where it says little of which happening a post reports.
_BURST, _DENSE, _FLOOD = 5, 7, 14
# The chance at which two posts are joined, by surprise. On a quiet day a mistake shows a stranger
# in a story; when an affair fills the feed, a wrong post is at least of the affair.
_SURPRISES, _ENOUGH = (4, 25), (0.66, 0.18)
# A famous name never bursts, so titles of this strength are weighed too, if they are so near.
_LEAST_STRENGTH, _NEAR = 0.03, 2 * DAY
# Titles as alike as this are one report, whatever else is written on the subject.
_ALIKE = 0.9
# Titles share only names if their other shared words tell less than this, at a lower cosine.
_LEAST_PLAIN, _NAMESAKES = 0.3, 0.75
# The weights were fitted on a feed of about this many posts a day.
_POSTS_A_DAY = 150
_BACKGROUND_POSTS = 1500
_LEAST_RATE = 1e-4
_FAMILIAR = 2e-4
_RAREST = 8

Weights = Sequence[Mapping[str, float]]


class _Uses(NamedTuple):
    """An entry for each word of each title, as in `Features.titles`."""

    row: np.ndarray
    # How unlikely the word's uses within a day are at its usual rate.
    surprise: np.ndarray
    # The log of how many times its usual number they are.
    lift: np.ndarray
    # The log of how many times more it is used in these hours than in the days before.
    onset: np.ndarray
    # From 0 to 1: rare in general, and in these days too.
    telling: np.ndarray
    name_share: np.ndarray


class Weighed(NamedTuple):
    """The places of the pairs that are weighed, and a value of each clue for each of them."""

    places: np.ndarray
    # Of the burst that both posts are in.
    surprise: np.ndarray
    # Whether the strength that their words alone gave them stands.
    still_holds: np.ndarray
    # They are about one thing, and nothing says that anything happened to it.
    is_subject: np.ndarray
    clues: dict[str, np.ndarray]


def reweighed(
    strength: np.ndarray, posts: Sequence[Post], pairs: Pairs, weights: Weights | None
) -> tuple[np.ndarray, np.ndarray]:
    """The strengths of titles with what the clues say of them, and which pairs are in a crowd."""
    places, surprise, still_holds, is_subject, clues = find(strength, posts, pairs)
    with_meaning, without = (
        sum(weight * clues[clue] for clue, weight in table.items())
        for table in weights or _shipped_weights()
    )
    chance = expit(np.where(np.isnan(clues["meaning"]), without, with_meaning))
    enough = np.interp(np.log1p(surprise), np.log1p(_SURPRISES), _ENOUGH)
    strength, is_dense = strength.copy(), np.zeros(len(strength), bool)
    is_dense[places] = surprise >= _DENSE
    strength[places] = np.maximum(chance * ~is_subject / enough, strength[places] * still_holds)
    return strength, is_dense


def find(strength: np.ndarray, posts: Sequence[Post], all_pairs: Pairs) -> Weighed:
    """`strength` is what the pairs' words say alone."""
    features, uses = all_pairs.features, _uses(all_pairs.features)
    places = _worth_weighing(strength, all_pairs, uses)
    pairs = Pairs(features, all_pairs.earlier[places], all_pairs.later[places])
    everywhere = np.ones(len(places), bool)
    pair, word = pairs.shared_title_words(everywhere)
    sides = np.array([pairs.earlier, pairs.later])

    def most(values: np.ndarray) -> np.ndarray:
        return _largest(values[word], pair, len(places))

    # A flood has lesser bursts of its own, and its posts need not all name its subject.
    surprise = _largest(uses.surprise, uses.row, len(posts))[sides].min(axis=0)
    shared = np.bincount(pair, uses.telling[word], len(places))
    unshared = np.bincount(uses.row, uses.telling, len(posts))[sides].max(axis=0) - shared
    is_quiet = surprise < _FLOOD
    reports = pairs.titles_that(voice.is_report, posts, is_quiet)
    # Posts that are dated by the day alone are hours apart, for all we know.
    is_dated = features.times[pairs.later] % DAY == 0
    hours = np.maximum(pairs.gap / HOUR, 5 * is_dated)
    clues = {
        "base": np.ones(len(places)),
        "hours": np.log(hours + 2),
        "days": hours / 24,
        "telling_words": shared,
        "own_words": np.sqrt(np.maximum(unshared, 0)),
        "cosine": pairs.dot(features.titles, features.titles),
        "lift": most(uses.lift),
        "any_burst": np.log1p(surprise),
        "name": most(uses.name_share * (uses.surprise >= _BURST)),
        "breaking": np.sqrt(most(uses.onset)) * np.exp(-hours / 4),
        "other_happenings": features.happenings[sides].all(axis=0) & ~pairs.same_happening,
        "quiet": is_quiet,
        "reports": reports,
        "own_works": pairs.own_works,
        "commentary": pairs.titles_that(voice.is_commentary, posts, everywhere),
        # The weights are for titles' embeddings, and an article's are far from those.
        "meaning": np.where(pairs.with_text == 0, pairs.meaning, np.nan),
    }
    is_lone = np.bincount(pair, uses.telling[word] > 0, len(places)) < 2
    is_lone &= ~pairs.same_happening & ~pairs.same_image
    plain = np.bincount(pair, (uses.telling * (uses.name_share < 0.5))[word], len(places))
    is_subject = (reports == 0) & (plain < _LEAST_PLAIN) & (clues["cosine"] < _NAMESAKES)
    # To one that is always in the news, several things happen in a day.
    is_subject |= is_lone & (most(features.words.usual_rate[features.titles.indices]) > _FAMILIAR)
    # Words that an affair has made common say little, and so does one name, however long.
    still_holds = ((most(uses.surprise) < _FLOOD) & ~is_lone) | (clues["cosine"] >= _ALIKE)
    return Weighed(places, surprise, still_holds, is_subject & is_quiet, clues)


def _worth_weighing(strength: np.ndarray, pairs: Pairs, uses: _Uses) -> np.ndarray:
    pair, word = pairs.shared_title_words(pairs.gap <= REACH)
    share_a_burst = _largest(uses.surprise[word], pair, len(strength)) >= _BURST
    return np.flatnonzero(share_a_burst | ((strength >= _LEAST_STRENGTH) & (pairs.gap <= _NEAR)))


def _uses(features: Features) -> _Uses:
    titles, times, words = features.titles, features.times, features.words
    row = np.repeat(np.arange(len(times)), np.diff(titles.indptr))
    term = titles.indices.astype(np.int64)
    # Sorted by term and then by time, a term's uses in any span are a run.
    order = np.argsort(term, kind="stable")
    moments = (term << 34 | times[row] - times[0])[order]
    # Two articles, each posted to two sites, are two uses and no flood.
    page = np.where(features.pages[row] > 0, features.pages[row], -1 - row)
    is_first = np.zeros(len(term), bool)
    is_first[np.unique((term << 32) + page, return_index=True)[1]] = True
    firsts = moments[is_first[order]]

    def within(start: int, end: int) -> tuple[np.ndarray, np.ndarray]:
        """The word's uses, and all posts, in a span around each use."""
        found = np.empty(len(term))
        found[order] = _between(firsts, moments + start, moments + end)
        return found, _between(times, times + start, times + end)[row]

    in_week, week_posts = within(-4 * DAY, 4 * DAY)
    usual = words.usual_rate[term]
    other_posts = len(times) - week_posts + _BACKGROUND_POSTS
    rate = (np.bincount(term, is_first)[term] - in_week + _BACKGROUND_POSTS * usual) / other_posts
    # Of a busy feed only a few days may be at hand, and a word that they all use is no news.
    thinning = np.minimum(8 * _POSTS_A_DAY / week_posts, 1)
    rate += (in_week / week_posts - rate) * (1 - thinning) * _BACKGROUND_POSTS / other_posts
    rate = np.maximum(rate, _LEAST_RATE)
    today, posts_today = within(-DAY, DAY)
    today = np.maximum(today, 1)
    expected = np.minimum(rate * np.maximum(posts_today, 2 * _POSTS_A_DAY), today)
    now, before = within(-6 * HOUR, 6 * HOUR)[0], within(-3 * DAY, -6 * HOUR)[0]
    # A busier feed has more posts of each happening.
    others = (in_week - 1) * thinning
    rarity = np.minimum(-np.log(usual) / _RAREST, 1)
    rarity *= ~np.isin(row << 32 | term, _rests_of_names(words))
    return _Uses(
        row=row,
        surprise=today * np.log(today / expected) - today + expected,
        lift=np.log(np.maximum((today - 0.5) / (expected + 0.5), 1)),
        onset=np.log(np.maximum((now - 0.7) / (before / 5.5 + expected / 4 + 0.3), 1)),
        telling=rarity / np.sqrt(np.maximum(others, 1)),
        name_share=words.name_share[term],
    )


def _rests_of_names(words: Words) -> np.ndarray:
    """Post and term of each word that continues a name: "Acme Savings Bank" counts once.

    A version is no part of the name, since it tells one release from the next.
    """
    is_name = (words.name_share[words.term] > 0.5) & (words.shape != reading.VERSION)
    goes_on = words.in_title & words.follows & is_name & np.roll(is_name, 1)
    return words.post[goes_on].astype(np.int64) << 32 | words.term[goes_on]


def _largest(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    largest = np.zeros(count)
    np.maximum.at(largest, groups, values)
    return largest


def _between(ordered: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.searchsorted(ordered, ends, "right") - np.searchsorted(ordered, starts)


@cache
def _shipped_weights() -> Weights:
    return json.loads(FILE.read_text(encoding="utf-8"))

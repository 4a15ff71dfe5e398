"""Titles that share a word which is suddenly everywhere.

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

from techtrends.analysis.stories import voice
from techtrends.analysis.stories.candidates import REACH
from techtrends.analysis.stories.features import Features, Post
from techtrends.analysis.stories.pairs import Pairs
from techtrends.analysis.stories.words import Words
from techtrends.times import DAY

# A weight for each clue, for pairs with embeddings and for pairs without.
FILE = Path(__file__).with_name("bursts.json")
HOUR = DAY // 24
# In surprise, the log of a likelihood ratio. An unknown word in two of a day's titles is a faint
# burst, and in four a flood, where it says little of which happening a post reports.
LEAST_SURPRISE, _FAINT, FLOOD = 5, 7, 14
# The chance at which two posts are joined in a faint burst, and in a flood. The first is often a
# coincidence, and shows a stranger in a story; in a flood a wrong post is at least of the affair.
_ENOUGH = 0.85, 0.25
# Titles as alike as this are one report, whatever else is written on the subject.
_ALIKE = 0.9
# The weights were fitted on a feed of about this many posts a day.
_POSTS_A_DAY = 150
_BACKGROUND_POSTS = 1500
_LEAST_RATE = 1e-4
_FAMILIAR_RATE = 2e-4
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


class Bursting(NamedTuple):
    """The pairs that share a bursting word, and a value of each clue for each of them."""

    places: np.ndarray
    surprise: np.ndarray
    clues: dict[str, np.ndarray]


def reweighed(
    strength: np.ndarray, posts: Sequence[Post], pairs: Pairs, weights: Weights | None
) -> tuple[np.ndarray, np.ndarray]:
    """The strengths of titles with what bursts say of them, and which pairs are in a flood."""
    places, surprise, clues = find(posts, pairs)
    with_meaning, without = (
        sum(weight * clues[clue] for clue, weight in table.items())
        for table in weights or _shipped_weights()
    )
    chance = expit(np.where(np.isnan(clues["meaning"]), without, with_meaning))
    enough = np.interp(np.log(surprise), np.log([_FAINT, FLOOD]), _ENOUGH)
    still_holds = (surprise < FLOOD) | (clues["cosine"] >= _ALIKE)
    strength, in_flood = strength.copy(), np.zeros(len(strength), bool)
    in_flood[places] = surprise >= FLOOD
    strength[places] = np.maximum(chance / enough, strength[places] * still_holds)
    return strength, in_flood


def find(posts: Sequence[Post], all_pairs: Pairs) -> Bursting:
    features, uses = all_pairs.features, _uses(all_pairs.features)
    pair, word = all_pairs.shared_title_words(all_pairs.gap <= REACH)
    surprise = _largest(uses.surprise[word], pair, len(all_pairs.gap))
    # One word alone is only a subject, if it is always in the news or a title merely talks of it.
    # Then it ties only posts of the same hours of a flood.
    is_burst = surprise >= LEAST_SURPRISE
    is_alone = is_burst & (np.bincount(pair, minlength=len(surprise)) == 1)
    usual_rates = features.words.usual_rate[features.titles.indices[word]]
    is_subject = is_alone & (_largest(usual_rates, pair, len(surprise)) > _FAMILIAR_RATE)
    is_subject |= all_pairs.titles_that(voice.is_commentary, posts, is_alone) > 0
    is_breaking = (all_pairs.gap <= 2 * HOUR) & (surprise >= FLOOD)
    places = np.flatnonzero(is_burst & (is_breaking | ~is_subject))
    # A flood has lesser bursts of its own, and its posts need not all name its subject.
    in_flood = _largest(uses.surprise, uses.row, len(posts)) >= FLOOD
    sides = in_flood[all_pairs.earlier], in_flood[all_pairs.later]
    # One chance word, such as "widespread", does not make a stranger a part of it.
    of_flood = np.where(is_alone, np.all(sides, axis=0), np.any(sides, axis=0))
    surprise = np.maximum(surprise, FLOOD * of_flood)[places]
    pairs = Pairs(features, all_pairs.earlier[places], all_pairs.later[places])
    everywhere = np.ones(len(places), bool)
    pair, word = pairs.shared_title_words(everywhere)

    def most(values: np.ndarray) -> np.ndarray:
        return _largest(values[word], pair, len(places))

    # Posts that are dated by the day alone are hours apart, for all we know.
    is_dated = features.times[pairs.later] % DAY == 0
    hours = np.maximum(pairs.gap / HOUR, 8 * is_dated)
    kinds = features.happenings
    clues = {
        "base": np.ones(len(places)),
        "hours": np.log(hours + 2),
        "days": hours / 24,
        "telling_words": np.bincount(pair, uses.telling[word], len(places)),
        "cosine": pairs.dot(features.titles, features.titles),
        "lift": most(uses.lift),
        "faint": np.log(np.maximum(FLOOD / surprise, 1)),
        "name": most(uses.name_share * (uses.surprise >= LEAST_SURPRISE)),
        "breaking": np.sqrt(most(uses.onset)) * np.exp(-hours / 4),
        "same_happening": pairs.same_happening,
        "other_happenings": (kinds[pairs.earlier] * kinds[pairs.later] > 0) & ~pairs.same_happening,
        "own_names": pairs.have_own_names(everywhere),
        "own_works": pairs.own_works,
        "commentary": pairs.titles_that(voice.is_commentary, posts, everywhere),
        # The weights are for titles' embeddings, and an article's are far from those.
        "meaning": np.where(pairs.with_text == 0, pairs.meaning, np.nan),
    }
    return Bursting(places, surprise, clues)


def _uses(features: Features) -> _Uses:
    titles, times, words = features.titles, features.times, features.words
    row = np.repeat(np.arange(len(times)), np.diff(titles.indptr))
    term = titles.indices.astype(np.int64)
    # Sorted by term and then by time, a term's uses in any span are a run.
    order = np.argsort(term, kind="stable")
    moments = (term << 34 | times[row] - times[0])[order]

    def within(start: int, end: int) -> tuple[np.ndarray, np.ndarray]:
        """The word's uses, and all posts, in a span around each use."""
        found = np.empty(len(term))
        found[order] = _between(moments, start, end)
        return found, _between(times, start, end)[row]

    in_week, week_posts = within(-4 * DAY, 4 * DAY)
    usual = words.usual_rate[term]
    other_posts = len(times) - week_posts + _BACKGROUND_POSTS
    rate = (np.bincount(term)[term] - in_week + _BACKGROUND_POSTS * usual) / other_posts
    # Of a busy feed only a few days may be at hand, and a word that they all use is no news.
    thinning = np.minimum(8 * _POSTS_A_DAY / week_posts, 1)
    rate += (in_week / week_posts - rate) * (1 - thinning) * _BACKGROUND_POSTS / other_posts
    rate = np.maximum(rate, _LEAST_RATE)
    today, posts_today = within(-DAY, DAY)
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
    """Post and term of each word that continues a name: "Acme Savings Bank" counts once."""
    is_name = words.name_share[words.term] > 0.5
    goes_on = words.in_title & words.follows & is_name & np.roll(is_name, 1)
    return words.post[goes_on].astype(np.int64) << 32 | words.term[goes_on]


def _largest(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    largest = np.zeros(count)
    np.maximum.at(largest, groups, values)
    return largest


def _between(ordered: np.ndarray, start: int, end: int) -> np.ndarray:
    after = np.searchsorted(ordered, ordered + end, "right")
    return after - np.searchsorted(ordered, ordered + start)


@cache
def _shipped_weights() -> Weights:
    return json.loads(FILE.read_text(encoding="utf-8"))

"""The days in which a term is in far more stories than it was in the weeks before."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from techtrends.analysis.sagas.uses import Uses, count_between
from techtrends.times import DAY

# What is usual for a term is learned from these days before, but for the last few.
HISTORY = 56 * DAY
_LEAD_UP = 2 * DAY
# The shipped rates count for as much as a history of so many stories, and no term is unheard of.
_PRIOR_STORIES = 1500
_PRIOR_USES = 0.3
# A burst begins with this many uses in so long, and ends at a pause or when it grows old.
_LEAST_USES = 3
_ONSET = 3 * DAY
LONGEST_PAUSE = 5 * DAY
LONGEST = 28 * DAY
_LEAST_SURPRISE = 6.0
# The rate of a typical burst, as a multiple of the usual one.
_RISE = 7.0
_WEEK = 7 * DAY
_SHORT_HISTORY = 2 * _WEEK


@dataclass(eq=False)
class Burst:
    term: int
    # Of the headlines, in order.
    places: np.ndarray
    stories: set[int]
    # The share of stories that usually have the term, and how many that would have made.
    usual_rate: float
    expected: float

    @property
    def rise(self) -> float:
        return len(self.places) / self.expected

    @property
    def surprise(self) -> float:
        return float(surprise(len(self.places), self.expected))

    def without(self, stories: set[int], uses: Uses) -> "Burst":
        rest = self.stories - stories
        is_left = [story in rest for story in uses.stories[self.places].tolist()]
        return replace(self, places=self.places[is_left], stories=rest)


def surprise(count: Any, expected: Any) -> Any:
    """The log-likelihood ratio of a Poisson count, or of many; 0 for no more than expected."""
    ratio = np.maximum(count / expected, 1)
    return expected * (ratio * np.log(ratio) - ratio + 1)


def bursts(uses: Uses) -> Iterator[Burst]:
    """The usual rate is fixed at a burst's onset, so that a long affair does not hide itself."""
    frequent = np.bincount(uses.term)[uses.term] >= _LEAST_USES
    term, place = uses.term[frequent], uses.place[frequent]
    # Ordered like the uses, so that one search finds a term's uses in a period.
    keys = term << 40 | uses.times[place] - uses.times[0] + HISTORY
    end = 0
    for row, rate in _onsets(uses, term, place, keys):
        if row < end:
            continue
        places = place[row : keys.searchsorted(keys[row] + LONGEST)]
        times = uses.times[places]
        if uses.begun(times[0] - _SHORT_HISTORY - _WEEK, times[0] - _SHORT_HISTORY) == 0:
            own = slice(*term.searchsorted([term[row], term[row] + 1]))
            rate = max(rate, _quietest_rate(uses, uses.times[place[own]], times[0]) / 2)
        first, last = _densest(times, uses.beginnings.searchsorted(times) * rate)
        end = row + last + 1
        if len(places := places[first : last + 1]) >= _LEAST_USES:
            # However close the stories came, they had a day to come in.
            chances = int(uses.begun(times[first], max(times[last], times[first] + DAY)))
            stories = set(uses.stories[places].tolist())
            yield Burst(int(term[row]), places, stories, rate, rate * max(chances, len(places)))


def _onsets(
    uses: Uses, term: np.ndarray, place: np.ndarray, keys: np.ndarray
) -> Iterator[tuple[int, float]]:
    """The rows of the uses after which many more follow than usual, each with the usual rate."""
    soon = keys.searchsorted(keys + _ONSET) - np.arange(len(keys))
    rows = np.flatnonzero(soon >= _LEAST_USES)
    soon, term, place, times = soon[rows], term[rows], place[rows], uses.times
    before = count_between(keys, keys[rows] - HISTORY, keys[rows] - _LEAD_UP)
    history = uses.begun(times - HISTORY, times - _LEAD_UP)[place]
    prior = _PRIOR_USES + _PRIOR_STORIES * uses.terms.usual_rate[term]
    rates = (before + prior) / (history + _PRIOR_STORIES)
    # In a thin feed that would outweigh a word's steady use, which is then the least rate.
    rates = np.maximum(rates, (before - np.sqrt(before)) / np.maximum(history, 1))
    expected = rates * np.maximum(uses.begun(times, times + _ONSET)[place], soon)
    begins = (surprise(soon, expected) >= _LEAST_SURPRISE) & (soon >= _RISE / 2 * expected)
    return zip(rows[begins].tolist(), rates[begins].tolist(), strict=True)


def _densest(times: np.ndarray, expected: np.ndarray) -> tuple[int, int]:
    """The first and last use of the run that is likeliest at the rate of a burst.

    `expected` is a running total of the uses that the usual rate would bring.
    """
    pauses = np.flatnonzero(np.diff(times) > LONGEST_PAUSE)
    count = pauses[0] + 1 if len(pauses) else len(times)
    likelihood = np.arange(count) * np.log(_RISE) - expected[:count] * (_RISE - 1)
    last = int(np.argmax(likelihood - np.minimum.accumulate(likelihood)))
    return int(np.argmin(likelihood[: last + 1])), last


def _quietest_rate(uses: Uses, times: np.ndarray, onset: int) -> float:
    """Where the posts begin there is no history, but a term that never falls quiet is no news."""
    first = uses.times[uses.times.searchsorted(onset - _SHORT_HISTORY)]
    weeks = np.arange(first, min(first + HISTORY, uses.times[-1]) - _WEEK, _WEEK)
    stories = uses.begun(weeks, weeks + _WEEK)
    whole = 2 * stories > stories.max(initial=0)
    if whole.sum() < 3:
        return 0.0
    return float((count_between(times, weeks, weeks + _WEEK)[whole] / stories[whole]).min())

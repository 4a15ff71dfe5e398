"""Tests whether a term is in more of a window's comments, where no thread may count for much."""

from typing import NamedTuple

import numpy as np
from scipy.special import betainc

from techtrends.analysis.terms.count_test import strength
from techtrends.analysis.terms.trials import LEAST_RATIO

LARGEST_THREADS = 40
# The most comments that a thread counts for: as evidence of a rise, and towards its size.
_AS_EVIDENCE, AS_SIZE = 2, 8
# The variance of a steady term's rate from window to window, as a multiple of its square.
_DISPERSION = 0.02


class Mentions(NamedTuple):
    """A term's comments in a period."""

    comments: int
    # How many of them are in each of the `LARGEST_THREADS` with most, in falling order.
    largest: np.ndarray

    @property
    def rest_at_most(self) -> int:
        """What any other thread has at most."""
        return int(self.largest[-1]) if len(self.largest) == LARGEST_THREADS else 0

    def capped(self, most: int) -> float:
        return float(self.comments - np.maximum(self.largest - most, 0).sum())

    def variance(self, most: int) -> float:
        """Of the capped count, if threads come at random."""
        rest = (self.comments - self.largest.sum()) * (1 + self.rest_at_most) / 2
        return float((np.minimum(self.largest, most) ** 2).sum() + rest)


class Verdict(NamedTuple):
    p_value: float
    # Grows with both the size and the steepness of the rise.
    strength: float
    # What the baseline predicts, as a part of what was seen.
    expected: float


def judge_rise(now: Mentions, before: Mentions, ratio: float) -> Verdict:
    """`ratio` is the size of the baseline, in windows. The test is `count_test`'s."""
    # A common term has many threads above any low cap, and only the largest are known.
    most = max(_AS_EVIDENCE, now.rest_at_most, before.rest_at_most)
    seen, known = now.capped(most), before.capped(most)
    size, usual = now.capped(max(most, AS_SIZE)), before.capped(max(most, AS_SIZE))
    if not seen or size < LEAST_RATIO * usual / ratio:
        return Verdict(1, 0, 1)
    worth = (seen + known) / (now.variance(most) + before.variance(most))
    # Jeffreys's half a count, since a whole one would hide most terms that are new.
    prior = known * worth + 0.5
    mean, shape = prior / ratio, 1 / (1 / prior + _DISPERSION)
    p_value = betainc(seen * worth, shape, mean / (mean + shape))
    return Verdict(float(p_value), float(strength(size, usual, ratio)), known / ratio / seen)

"""Tests whether terms are in more of a window's links than its baseline predicts."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import betainc

from techtrends.analysis.false_discoveries import adjusted
from techtrends.analysis.terms.titles import Titles

# A term that has had one great burst before must still be able to rise again.
_MOST_DISPERSION = 0.3
_LEAST_MEAN_FOR_POOLING = 3
_COMMON_LINKS = 60


class Comparison(NamedTuple):
    """Weights per post that give the window and the baseline the same mix of populations."""

    window: np.ndarray
    baseline: np.ndarray
    # 0 for the window, then 1, 2, ... for earlier periods of the same length.
    period: np.ndarray
    # When the window starts.
    start: int

    @property
    def ratio(self) -> float:
        """The size of the baseline, in windows."""
        return float(self.baseline.sum() / self.window.sum()) if self.window.any() else 0.0


class Significance(NamedTuple):
    # In the window and the baseline together.
    links: np.ndarray
    p_value: np.ndarray
    # The p-value if all of the term's links were in the window.
    least_p_value: np.ndarray
    # Grows with both the size and the steepness of a rise.
    strength: np.ndarray


def compare(titles: Titles, groups: np.ndarray, start: int, length: int) -> Comparison:
    """Weighs the posts from `start` on against those before, leaving out group -1.

    A link counts once per period. A group that is over-represented on one side is weighted
    down there, so one that began or ended between the two counts for nothing.
    """
    period = np.maximum(0, (start - 1 - titles.time) // length + 1) * (groups >= 0)
    inside = period == 0
    _, population = np.unique(groups, return_inverse=True)

    def sizes(posts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.bincount(population, posts & inside), np.bincount(population, posts & ~inside)

    now, before = sizes(groups >= 0)
    # A shared link goes to the population with the most to compare, so that the coming and going
    # of another does not change what that one is credited with.
    overlap = np.minimum(now, before)[population]
    order = np.lexsort((population, -overlap))
    order = order[overlap[order] > 0]
    _, firsts = np.unique((titles.link * (period.max(initial=0) + 1) + period)[order], True)
    counted = np.zeros(len(titles), bool)
    counted[order[firsts]] = True

    now, before = sizes(counted)
    both = (now > 0) & (before > 0)
    if not both.any():
        return Comparison(np.zeros(len(titles)), np.zeros(len(titles)), period, start)
    ratio = max(
        np.unique(before[both] / now[both]),
        key=lambda ratio: np.minimum(now, before / ratio).sum() * np.log1p(ratio),
    )
    matched = np.minimum(now, before / ratio)
    return Comparison(
        (counted & inside) * (matched / np.maximum(now, 1))[population],
        (counted & ~inside) * (matched * ratio / np.maximum(before, 1))[population],
        period,
        start,
    )


def weigh(posts: sparse.csr_array, comparison: Comparison) -> Significance:
    """Negative binomial tails for each row of `posts`.

    Without dispersion this is the exact test of two Poisson counts.
    """
    seen, before = posts @ comparison.window, posts @ comparison.baseline
    ratio = comparison.ratio
    mean = (before + 1) / ratio
    shape = 1 / (1 / (before + 1) + _dispersion(posts, comparison))
    p_value = np.where(seen > 0, betainc(np.maximum(seen, 1e-9), shape, mean / (mean + shape)), 1.0)
    least_p_value = (1 + ratio) ** -(seen + before)
    return Significance(seen + before, p_value, least_p_value, strength(seen, before, ratio))


def strength(seen: Any, before: Any, ratio: float, drawn: float = 1.0) -> Any:
    """The log likelihood ratio of counts, or arrays of them, in a sample of the share `drawn`."""
    expected = (before + 0.5 * drawn) / ratio
    return seen * np.log(np.maximum(seen / expected, 1)) - np.maximum(seen - expected, 0)


def _dispersion(posts: sparse.csr_array, comparison: Comparison) -> np.ndarray:
    """How much each term's rate varied between the baseline's periods, as a squared CV."""
    sizes = np.bincount(comparison.period, comparison.baseline)
    periods = np.count_nonzero(sizes)
    if periods < 2:
        return np.zeros(posts.shape[0])
    cells = np.arange(len(comparison.period)), comparison.period
    counts = (posts @ sparse.csr_array((comparison.baseline, cells))).toarray()[:, sizes > 0]
    shares = sizes[sizes > 0] / sizes.sum()
    totals = np.maximum(counts.sum(axis=1), 1e-9)
    chi_square = (counts**2 / shares).sum(axis=1) / totals - totals
    own = (chi_square - (periods - 1)) / (totals * (1 - (shares**2).sum()))
    # A dozen periods say little about one term, so none is taken as steadier than the median.
    measurable = own[totals >= _LEAST_MEAN_FOR_POOLING * periods]
    pooled = max(0.0, float(np.median(measurable))) if len(measurable) else 0.0
    return np.maximum(np.minimum(own, _MOST_DISPERSION), pooled)


def q_values(evidence: Significance, rate: float) -> np.ndarray:
    """False discovery rates, for common and for rare terms apart.

    Pooled, the many rare terms would set a bar that no well-known name could clear.
    """
    is_common = evidence.links >= _COMMON_LINKS
    q_value = np.ones(len(is_common))
    for members in (is_common, ~is_common):
        q_value[members] = _adjust(evidence.p_value[members], evidence.least_p_value[members], rate)
    return q_value


def _adjust(p_value: np.ndarray, least_p_value: np.ndarray, rate: float) -> np.ndarray:
    """Benjamini and Hochberg's adjustment, without terms too rare ever to pass (Tarone's rule)."""
    divisors = np.arange(1, len(p_value) + 2)
    divisor = divisors[np.searchsorted(np.sort(least_p_value), rate / divisors) <= divisors][0]
    tested = np.flatnonzero(least_p_value < rate / divisor)
    q_value = np.ones(len(p_value))
    q_value[tested] = adjusted(p_value[tested], len(tested))
    return q_value

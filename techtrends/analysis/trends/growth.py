"""The trend of a series of counts, with an interval that allows for the series' own noise."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from techtrends.analysis.trends.buckets import Interval
from techtrends.analysis.trends.statistics import student

# A shorter stretch since the last break gives way to a longer one before it.
_LONG_ENOUGH_DAYS = 180
_LEAST_DAYS_FOR_WEEKS = 42
LEAST_PERIODS = 4
# With fewer posts, or fewer periods that have any, a trend gets no interval.
_LEAST_POSTS, _LEAST_PERIODS_WITH_POSTS = 10, 3
# Nor does one over strata that hardly run side by side.
_LEAST_OVERLAP = 0.05
# A period counts as at most this many standard deviations above the trend.
_BURST = 2.7
# Beyond these bounds, what looks like noise is a rise or fall that no straight line fits.
_MOST_NOISE, _MOST_PERSISTENCE = 1.0, 0.7
# Bursts end sooner than the likeness of neighbouring periods would foretell.
_FADING = 0.7
_LARGE_CHANGE = 3
# Keeps the slope finite where all of a word's posts lie at one end.
_PENALTY = np.diag([0, 0.003])
_MOST_ROUNDS, _TINY = 50, 1e-9


class Trend(NamedTuple):
    # The shares in the first and the last window, moved to agree with `change` at the same mean.
    before: float
    after: float
    # Relative, so 0.1 is a rise of 10%. None where there are too few posts to tell.
    change: float | None = None
    low: float | None = None
    high: float | None = None


def latest_stretch(usable_days: np.ndarray, break_days: Sequence[int]) -> np.ndarray:
    """Of these days, the latest long run that has no break in it, or else the longest."""
    stretches = np.split(usable_days, np.searchsorted(usable_days, sorted(break_days)))
    return max(reversed(stretches), key=lambda days: min(len(days), _LONG_ENOUGH_DAYS))


def period_for(days: int) -> tuple[Interval, int]:
    """The period that a trend over so many days is fitted to, and how many make a year."""
    if days >= _LONG_ENOUGH_DAYS:
        return "month", 12
    return ("week", 52) if days >= _LEAST_DAYS_FOR_WEEKS else ("day", 365)


def exposures(
    totals: np.ndarray, by_stratum: np.ndarray, by_period: np.ndarray
) -> tuple[np.ndarray, float]:
    """Each period's posts, weighted by how often their strata match: a changing mix cancels out.

    `totals` has a row for each stratum. The strata's rates and the periods' levels are fitted in
    turn to the two sums of the matches, so that neither takes what belongs to the other. Also gives
    the part of the spread in time that lies within strata: all of it where they run side by side.
    """
    if not by_stratum.any():
        return totals.sum(axis=0), 1
    sizes = totals.sum(axis=1)
    rates = by_stratum / sizes
    for _ in range(_MOST_ROUNDS):
        levels = by_period / np.maximum(rates @ totals, _TINY)
        earlier, rates = rates, by_stratum / np.maximum(totals @ levels, _TINY)
        if np.abs(rates - earlier).max() <= 1e-6 * rates.max():
            break
    weighted = rates @ totals
    times = np.arange(len(weighted)) - np.arange(len(weighted)) @ weighted / weighted.sum()
    between = rates @ ((totals @ times) ** 2 / sizes) / max(weighted @ times**2, _TINY)
    return weighted * sizes.sum() / weighted.sum(), float(1 - between)


def trend(
    counts: np.ndarray, sizes: np.ndarray, times: np.ndarray, window: int, overlap: float = 1
) -> Trend:
    """The change in counts / sizes from the first `window` periods to the last, along one line."""
    ends = [slice(window), slice(-window, None)]
    early, late = (float(counts[end].sum() / sizes[end].sum()) for end in ends)
    is_scarce = counts.sum() < _LEAST_POSTS or np.count_nonzero(counts) < _LEAST_PERIODS_WITH_POSTS
    if is_scarce or overlap < _LEAST_OVERLAP or not early + late:
        return Trend(early, late)
    times = (times - times.mean()) / (times[-1] - times[0])
    slope, margin, without_bursts = _fit(counts, sizes, times)
    margin /= np.sqrt(overlap)

    def shown(matches: np.ndarray) -> float:
        first, last = (np.log(max(matches[end].sum(), 0.5) / sizes[end].sum()) for end in ends)
        return (last - first) * np.sign(slope)

    steepness, large, calm = max(abs(slope), _TINY), np.log(_LARGE_CHANGE), shown(without_bursts)
    distance = times[ends[1]].mean() - times[ends[0]].mean()
    # A hump tilts the line, though the two windows may differ the other way.
    if calm < 0:
        margin = max(margin, steepness - calm / distance)
    # A line falls short of a rise that levels off, and overshoots the ends of a step. So a large
    # change is what the two windows show themselves.
    if steepness > margin and calm > max(large, (steepness + margin) * distance):
        distance = calm / steepness
    distance = min(distance, max(shown(counts), large) / steepness)
    changes = np.expm1(np.array([slope, slope - margin, slope + margin]) * distance)
    before = (early + late) / float(2 + changes[0])
    # Adding 0 turns -0.0 into 0.0.
    return Trend(before, early + late - before, *(changes.round(6) + 0).tolist())


def _fit(
    counts: np.ndarray, sizes: np.ndarray, times: np.ndarray
) -> tuple[float, float, np.ndarray]:
    """A negative binomial regression: the log share's slope, its margin and the capped counts."""
    design = np.column_stack([np.ones(len(times)), times])
    line = np.array([np.log(counts.sum() / sizes.sum()), 0])
    capped = counts
    for _ in range(_MOST_ROUNDS):
        expected = np.maximum(sizes * np.exp(design @ line), _TINY)
        noise = _noise(capped, expected)
        damping = 1 / (1 + noise * expected)
        capped = np.minimum(counts, expected + _BURST * np.sqrt(1 + expected / damping))
        inverse = np.linalg.inv(design.T * (expected * damping) @ design + _PENALTY)
        step = inverse @ (design.T @ ((capped - expected) * damping) - _PENALTY @ line)
        line += step / max(1, longest := np.abs(step).max())
        if longest < 1e-3:
            break
    influence = design @ inverse[1] * damping
    return line[1], _margin(capped, expected, noise, influence), capped


def _noise(counts: np.ndarray, expected: np.ndarray) -> float:
    """The variance beyond Poisson's, as a multiple of the squared mean."""
    weights = 1 / (expected + expected.mean()) ** 2
    squares = (counts - expected) ** 2 * len(counts) / (len(counts) - 2)
    return min(max(0, weights @ (squares - expected) / (weights @ expected**2)), _MOST_NOISE)


def _margin(counts: np.ndarray, expected: np.ndarray, noise: float, influence: np.ndarray) -> float:
    """Half the slope's 95% interval, where a post more in a period moves it by `influence`."""
    size, freedom = len(counts), len(counts) - 2
    errors, variances = counts - expected, expected + noise * expected**2
    residuals = errors / np.sqrt(variances)
    squares = residuals @ residuals
    # The second is larger where the periods that weigh most are those that fit worst.
    if_independent = max(
        influence**2 @ variances * max(1, squares / freedom),
        influence**2 @ errors**2 * size / freedom,
    )
    # Residuals about a fitted line look less alike than they are, the more so the fewer they are.
    likeness = residuals[1:] @ residuals[:-1] / max(squares, _TINY)
    likeness += (3 + 3 * max(likeness, 0)) / size
    # Only the noise beyond Poisson's carries over from one period to the next.
    lasting = np.mean(1 - expected / variances)
    persistence = min(max(likeness, 0) / max(lasting, _TINY), _MOST_PERSISTENCE)
    inflation = 1 + 2 * lasting * persistence / (1 - _FADING * persistence)
    return student(max(freedom / inflation, 2), 0.025) * float(np.sqrt(if_independent * inflation))

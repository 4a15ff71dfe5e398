"""The periods of a series that stand out by more than its own noise explains."""

from bisect import bisect_left

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from techtrends.analysis.trends.statistics import student

_NEIGHBOURS = 8
_LEAST_COUNT, _LEAST_RATIO = 5, 1.5
_MOST_SPIKES = 5
_LEAST_SUMMIT_COUNT, _SUMMIT_RATIO, _MOST_SUMMITS = 10, 4, 3
# The chance that a series with no spike is given one, at most.
_FALSE_ALARMS = 0.07
_LEAST_FREEDOM = 24
# Variances beyond Poisson's to choose from, as multiples of the squared mean.
_NOISES = np.geomspace(0.001, 1, 25)
# A normal deviate that is capped at 2 has this mean square.
_CAP, _CAPPED_SQUARE = 2, 0.92


def spikes(count: np.ndarray, total: np.ndarray) -> list[tuple[int, float]]:
    """The buckets that stand out most from those around them, each with its expected count."""
    filled = np.flatnonzero(total)
    if len(filled) < 3:
        return []
    count, total = count[filled], total[filled]
    expected = usual_shares(count / total) * total
    excess = _standardised(count, expected)
    is_spike = _tops_its_neighbours(excess)
    is_spike &= excess >= student(max(2 * len(count), _LEAST_FREEDOM), _FALSE_ALARMS / len(count))
    is_spike &= (count >= _LEAST_COUNT) & (count >= _LEAST_RATIO * expected)
    largest = sorted(np.flatnonzero(is_spike), key=lambda place: -excess[place])[:_MOST_SPIKES]
    return [(int(filled[place]), float(expected[place])) for place in largest]


def summits(count: np.ndarray, total: np.ndarray) -> list[tuple[int, float]]:
    """The few buckets that tower over a chart, whether or not its noise could explain them."""
    filled = np.flatnonzero(total)
    if len(filled) < 3:
        return []
    count, total = count[filled], total[filled]
    usual = usual_shares(count / total)
    height = np.where(count >= _LEAST_SUMMIT_COUNT, count / total, 0)
    towers = _tops_its_neighbours(height) & (height > 0)
    towers &= (height >= _SUMMIT_RATIO * usual) & (height >= height.max() / 2)
    highest = sorted(np.flatnonzero(towers), key=lambda place: -height[place])[:_MOST_SUMMITS]
    return [(int(filled[place]), float(usual[place] * total[place])) for place in highest]


def is_only_a_step(place: int, count: np.ndarray, total: np.ndarray, era: np.ndarray) -> bool:
    """Whether a spike stands out only beside buckets of another `era`, beyond a break."""
    filled = np.flatnonzero(total)
    at = int(np.searchsorted(filled, place))
    around = np.setdiff1d(filled[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1], place)
    alike = around[era[around] == era[place]]
    if len(alike) in (0, len(around)):
        return False
    return bool(
        count[place] / total[place] < _LEAST_RATIO * count[alike].sum() / total[alike].sum()
    )


def usual_shares(shares: np.ndarray) -> np.ndarray:
    """The mean of the middle half of the shares around each."""
    around = sliding_window_view(np.pad(shares, _NEIGHBOURS, "reflect"), 2 * _NEIGHBOURS + 1)
    return np.sort(around)[:, _NEIGHBOURS // 2 : -(_NEIGHBOURS // 2)].mean(axis=1)


def _tops_its_neighbours(values: np.ndarray) -> np.ndarray:
    """Of equal ones in a row, the last does."""
    sides = np.pad(values, 1, constant_values=-np.inf)
    return (values >= sides[:-2]) & (values > sides[2:])


def _standardised(count: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Excesses in standard deviations, under the least noise that explains the series."""

    def excess(noise: float) -> np.ndarray:
        # Anscombe's transform makes negative binomial counts nearly normal, with a variance of 1.
        seen, usual = np.arcsinh(np.sqrt(noise * (np.array([count, expected]) + 3 / 8)))
        return 2 * (seen - usual) / np.sqrt(noise)

    def explains(noise: float) -> bool:
        return bool(np.minimum(excess(noise) ** 2, _CAP**2).mean() <= _CAPPED_SQUARE)

    return excess(_NOISES[bisect_left(_NOISES[:-1], True, key=explains)])

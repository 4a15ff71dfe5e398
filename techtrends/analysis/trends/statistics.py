"""Intervals, spikes and growth of a series of counts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

_Z = 1.959964
_NEIGHBOURS = 6
_LEAST_SPIKE_COUNT, _LEAST_SPIKE_RATIO, _LEAST_SPIKE_Z = 5, 1.5, 4
_MOST_SPIKES = 5
# A shorter stretch since the last break gives way to a longer one before it.
_LONG_ENOUGH_DAYS = 180


def wilson(count: np.ndarray, total: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The share and its 95% interval; NaN where the total is 0."""
    size = np.where(total > 0, total, np.nan)
    share = count / size
    centre = count + _Z**2 / 2
    reach = _Z * np.sqrt(count * (1 - share) + _Z**2 / 4)
    low, high = (centre - reach) / (size + _Z**2), (centre + reach) / (size + _Z**2)
    return share, np.clip(low, 0, share), np.clip(high, share, 1)


def spikes(count: np.ndarray, total: np.ndarray) -> list[tuple[int, float]]:
    """The buckets that stand out most from those around them, each with its expected count."""
    filled = np.flatnonzero(total)
    if len(filled) < 3:
        return []
    count, total = count[filled], total[filled]
    around = sliding_window_view(np.pad(count / total, _NEIGHBOURS, "reflect"), 2 * _NEIGHBOURS + 1)
    expected = np.sort(around)[:, _NEIGHBOURS] * total
    excess = (count - expected) / np.sqrt(expected + 1)
    # Real counts vary more than Poisson's; the series shows how much more.
    excess /= max(1, 1.48 * np.sort(np.abs(excess))[len(excess) // 2])
    sides = np.pad(excess, 1, constant_values=-np.inf)
    is_spike = (excess >= _LEAST_SPIKE_Z) & (excess >= sides[:-2]) & (excess > sides[2:])
    is_spike &= (count >= _LEAST_SPIKE_COUNT) & (count >= _LEAST_SPIKE_RATIO * expected)
    largest = sorted(np.flatnonzero(is_spike), key=lambda place: -excess[place])[:_MOST_SPIKES]
    return [(int(filled[place]), float(expected[place])) for place in largest]


def growth_windows(
    edges: np.ndarray, usable: np.ndarray, break_days: Sequence[int]
) -> tuple[tuple[int, int], tuple[int, int]] | None:
    """The first and last year, or halves, of the latest stretch of buckets with no break in it.

    Each window is a first and a last day.
    """
    at_start = np.searchsorted(break_days, edges[:-1], side="right")
    at_end = np.searchsorted(break_days, edges[1:], side="left")
    usable = usable & (at_start == at_end)
    stretches = [np.flatnonzero(usable & (at_start == n)) for n in np.unique(at_start[usable])]
    comparable = [found for found in reversed(stretches) if len(found) >= 2]
    if not comparable:
        return None
    lengths = np.diff(edges)
    best = max(comparable, key=lambda found: min(lengths[found].sum(), _LONG_ENOUGH_DAYS))
    in_a_year = round(365 / (edges[1] - edges[0]))
    size = min(len(best) // 2, 12 if 11 <= in_a_year <= 13 else in_a_year)
    early, late = best[:size], best[-size:]
    return (
        (int(edges[early[0]]), int(edges[early[-1] + 1]) - 1),
        (int(edges[late[0]]), int(edges[late[-1] + 1]) - 1),
    )


class Change(NamedTuple):
    share_before: float
    share_after: float
    # Relative, so 0.1 is a rise of 10%. None where a share of 0 leaves it undefined.
    change: float | None
    low: float | None
    high: float | None


def stratified_change(
    counts: Sequence[Mapping[int, int]], totals: Sequence[Mapping[int, int]]
) -> Change | None:
    """Compare two windows' shares within each stratum, at weights that both windows share.

    This is the Mantel-Haenszel risk ratio, with the interval of Greenland and Robins.
    """
    strata = [stratum for stratum in totals[0] if stratum in totals[1]]
    if not strata:
        return None
    a, b, n, m = np.array([[side.get(s, 0) for s in strata] for side in (*counts, *totals)], float)
    weight = n * m / (n + m)
    before, after = float(weight @ (a / n)), float(weight @ (b / m))
    shares = before / float(weight.sum()), after / float(weight.sum())
    if not before or not after:
        return Change(*shares, -1.0 if before else None, None, None)
    variance = np.sum((n * m * (a + b) - a * b * (n + m)) / (n + m) ** 2) / (before * after)
    ratio, reach = after / before, float(np.exp(_Z * np.sqrt(variance)))
    return Change(*shares, ratio - 1, ratio / reach - 1, ratio * reach - 1)

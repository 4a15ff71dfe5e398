"""Whether the last day of a series is a spike, when that day may not be over."""

import numpy as np

from techtrends.analysis.trends.spikes import spikes
from techtrends.analysis.trends.threads import GroupedCounts

# The days that are looked at, and the fewest earlier ones that must have been collected.
DAYS, _LEAST_DAYS = 56, 7
_LEAST_RATIO = 1.5


def usual_if_spike(counts: np.ndarray, totals: np.ndarray) -> float | None:
    """The count that a whole day usually has. Items in threads have a column for each group."""
    if counts.ndim == 1:
        count, total, find = counts, totals, lambda: spikes(counts, totals)
    else:
        grouped = GroupedCounts(counts, totals)
        count, total, find = grouped.count, grouped.total, grouped.spikes
    earlier = total[:-1][total[:-1] > 0]
    if len(earlier) < _LEAST_DAYS or (expected := dict(find()).get(len(count) - 1)) is None:
        return None
    # A day is tested again after each update, and its first hours may be unlike the rest.
    usual = float(expected / total[-1] * max(total[-1], np.median(earlier)))
    return usual if count[-1] >= _LEAST_RATIO * usual else None

"""Whether the last day of a series is a spike, when that day may not be over."""

import numpy as np

from techtrends.analysis.trends.spikes import spikes, usual_shares
from techtrends.analysis.trends.threads import GroupedCounts

# The days that are looked at, and the fewest earlier ones that must have been collected.
DAYS, _LEAST_DAYS = 56, 7
_LEAST_RATIO = 1.5


def usual_if_spike(counts: np.ndarray, totals: np.ndarray) -> float | None:
    """The count that a whole day usually has. Items in threads have a column for each group."""
    count, total = (each.reshape(len(each), -1).sum(axis=1) for each in (counts, totals))
    earlier = total[:-1][total[:-1] > 0]
    if len(earlier) < _LEAST_DAYS or not total[-1]:
        return None
    # A day is tested again after each update, and its first hours may be unlike the rest.
    share = usual_shares(count[total > 0] / total[total > 0])[-1]
    usual = float(share * max(total[-1], np.median(earlier)))
    if count[-1] < _LEAST_RATIO * usual:
        return None
    found = spikes(count, total) if counts.ndim == 1 else GroupedCounts(counts, totals).spikes()
    return usual if len(count) - 1 in dict(found) else None

"""Comparing each day's volume of a feed with its usual volume."""

from collections.abc import Mapping
from statistics import median
from typing import Literal, NamedTuple

Verdict = Literal["ok", "low", "high", "unknown"]

DAYS_REPORTED = 14
_DAYS_COMPARED = 14
# After this long a silence, a feed is taken to have been retired.
_DAYS_REMEMBERED = 28
DAYS_NEEDED = DAYS_REPORTED + _DAYS_REMEMBERED + _DAYS_COMPARED
_FEWEST_DAYS = 3
# Below this many rows a day, chance alone empties a day.
_SMALLEST_USUAL = 20
_LOW, _HIGH = 0.2, 10


class Day(NamedTuple):
    day: int
    rows: int
    usual: float | None
    verdict: Verdict


def judge(volumes: Mapping[int, int], day: int) -> Day:
    rows = volumes.get(day, 0)
    # Silence never becomes the usual: the comparison ends on the last day that had rows.
    last = max((d for d in volumes if day - _DAYS_REMEMBERED <= d < day), default=None)
    if last is None:
        return Day(day, rows, None, "unknown")
    days = range(max(min(volumes), last - _DAYS_COMPARED + 1), last + 1)
    counts = [volumes.get(d, 0) for d in days]
    usual = median(counts)
    if len(days) < _FEWEST_DAYS or usual < _SMALLEST_USUAL:
        return Day(day, rows, usual, "unknown")
    # An office's Sunday is quiet every week.
    same_weekday = [volumes.get(d, 0) for d in days if (day - d) % 7 == 0]
    if rows < _LOW * min([usual, *same_weekday]):
        return Day(day, rows, usual, "low")
    # Measured from the peak, so that a site that has grown is flagged only on the first day.
    return Day(day, rows, usual, "high" if rows > _HIGH * max(counts) else "ok")


def fault(volumes: Mapping[int, int], today: int) -> Day | None:
    """The day that shows the feed to be broken now, if it is."""
    yesterday, so_far = judge(volumes, today - 1), judge(volumes, today)
    if so_far.verdict == "high":
        return so_far
    recovered = so_far.rows >= _LOW * (yesterday.usual or 0)
    if yesterday.verdict == "high" or (yesterday.verdict == "low" and not recovered):
        return yesterday
    return None

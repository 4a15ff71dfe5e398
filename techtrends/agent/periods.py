"""Calendar periods: how fine they may be, what they are called, and what is wrong with some."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import Any

from techtrends.agent.briefs import some
from techtrends.analysis.trends.buckets import Interval
from techtrends.answers.extent import DataExtent

MOST_PERIODS = 31
_WELL_COLLECTED = 0.95


def fitting(extent: DataExtent, choices: Sequence[Interval]) -> Interval:
    """`choices` begin with the finest."""
    chosen = choices[-1]
    for finer in reversed(choices[:-1]):
        if not 0 < extent.periods(finer) <= MOST_PERIODS:
            break
        chosen = finer
    return chosen


def name_of(start: date, interval: Interval) -> str:
    if interval == "quarter":
        return f"{start.year}-Q{(start.month + 2) // 3}"
    return str(start)[: {"year": 4, "month": 7}.get(interval)]


def flaws(points: Sequence[Any], interval: Interval, most: int = 3) -> Iterator[str]:
    """Of the points of a chart or of hiring, which have `start`, `partial` and `coverage`."""
    tests: dict[str, Callable[[Any], bool]] = {
        "Not collected, so unknown and not zero": lambda point: not point.coverage,
        "Gaps, so compare shares, not counts": lambda point: 0 < point.coverage < _WELL_COLLECTED,
        "Partial periods": lambda point: point.partial and point.coverage > 0,
    }
    for flaw, test in tests.items():
        runs = [
            [name_of(p.start, interval) for p in run] for has, run in groupby(points, test) if has
        ]
        if runs:
            names = [f"{run[0]} to {run[-1]}" if run[1:] else run[0] for run in runs]
            yield f"{flaw}: {some(names, most)}."

"""How a query's share has changed, and the breaks that limit where that can be measured."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, TypeVar

import numpy as np
from tantivy import Query

from techtrends.analysis.trends import growth
from techtrends.analysis.trends.coverage import Break
from techtrends.index.charts import Chart
from techtrends.index.compile import all_of
from techtrends.index.frame import Frame
from techtrends.index.kinds import posts_of
from techtrends.times import date_of

F = TypeVar("F", bound=Frame[Any])

# A kind of post makes a break in a series whose share it moves by this factor.
_NOTICEABLE = 1.1
_LEAST_MATCHES_OF_A_KIND = 5
_SAME_BREAK_DAYS = 14


@dataclass
class GrowthWindow:
    start: date
    end: date
    count: int
    total: int
    # As the trend has it, so it may differ from count / total.
    share: float


@dataclass
class Growth:
    # after.share / before.share - 1, and its 95% interval. None with too few matches to tell.
    change: float | None
    low: float | None
    high: float | None
    before: GrowthWindow
    after: GrowthWindow


class Measured(NamedTuple):
    """The periods of a stretch: their matches, and their items weighted as `exposures` does."""

    counts: np.ndarray
    sizes: np.ndarray
    # Takes the places of the usable periods, and how many of them make a window.
    fit: Callable[[np.ndarray, int], growth.Trend]


def kind_breaks(chart: Chart, query: Query) -> list[Break]:
    """Job advertisements entering the data are a break for `hiring`, and none for `chatgpt`."""
    first, last = chart.range
    breaks: list[Break] = []
    for turn in chart.kind_turns:
        # Kinds overlap, and may come or go with another break.
        if any(abs(turn.day - known.day) <= _SAME_BREAK_DAYS for known in chart.breaks + breaks):
            continue
        side = (turn.day, last) if turn.began else (first, turn.day - 1)
        of_kind = chart.count(all_of([query, posts_of(turn.kind, turn.source)]), side)
        if of_kind < _LEAST_MATCHES_OF_A_KIND and 1 - turn.share > 1 / _NOTICEABLE:
            continue
        if not (matches := chart.count(query, side)):
            continue
        # The series' share without the kind, over its share with it.
        ratio = (1 - of_kind / matches) / (1 - turn.share * chart.part_from(turn.source, side))
        if not 1 / _NOTICEABLE < ratio < _NOTICEABLE:
            cause = f"{turn.kind} {'appeared' if turn.began else 'vanished'}"
            breaks.append(Break(turn.day, turn.source, cause))
    return breaks


def measure_posts(query: Query, stretch: Chart) -> Measured:
    counts, by_stratum, totals = stretch.by_stratum(query)
    sizes, overlap = growth.exposures(totals, by_stratum, counts)

    def fit(usable: np.ndarray, window: int) -> growth.Trend:
        return growth.trend(counts[usable], sizes[usable], usable, window, overlap)

    return Measured(counts, sizes, fit)


def growth_of(
    chart: F, measure: Callable[[F], Measured], own_breaks: Sequence[Break] = ()
) -> Growth | None:
    """The same whatever interval `chart` draws: it is fitted to periods of its own."""
    break_days = [change.day for change in (*chart.breaks, *own_breaks)]
    days = growth.latest_stretch(chart.collected_days, break_days)
    if len(days) < growth.LEAST_PERIODS:
        return None
    period, in_a_year = growth.period_for(days[-1] - days[0] + 1)
    stretch = chart.redrawn(period, int(days[0]), int(days[-1]))
    counts, sizes, fit = measure(stretch)
    usable = np.flatnonzero(~stretch.partial & stretch.well_covered & (sizes > 0))
    if len(usable) < growth.LEAST_PERIODS:
        return None
    length = min(len(usable) // 2, in_a_year)
    trend = fit(usable, length)

    def window(places: np.ndarray, share: float) -> GrowthWindow:
        start, end = stretch.edges[[places[0], places[-1] + 1]].tolist()
        count, total = int(counts[places].sum()), int(stretch.total[places].sum())
        return GrowthWindow(date_of(start), date_of(end - 1), count, total, share)

    before, after = window(usable[:length], trend.before), window(usable[-length:], trend.after)
    return Growth(trend.change, trend.low, trend.high, before, after)

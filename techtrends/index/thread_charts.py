"""A query's comments over time, counted by groups of threads."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from techtrends.analysis.trends import growth
from techtrends.analysis.trends.buckets import Buckets, Interval, sums_between
from techtrends.analysis.trends.spikes import summits
from techtrends.analysis.trends.threads import GroupedCounts
from techtrends.index.comments.matches import CommentMatches
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.frame import Frame, Point
from techtrends.index.growth import Measured
from techtrends.index.query import Node

# Growth is fitted to months, so one pass of the index serves both.
_COUNTED_BY: dict[Interval, Interval] = {"quarter": "month", "year": "month"}


class ThreadChart(Frame[CommentShelf]):
    @cached_property
    def total_by_group(self) -> np.ndarray:
        by_day = self.shelf.census.totals(self.scope).by_day_and_group
        return self.buckets.sums(by_day, *self.range)


class ThreadLine:
    """One query on one chart."""

    def __init__(self, chart: ThreadChart, node: Node) -> None:
        self._chart, self._node = chart, node
        interval = _COUNTED_BY.get(chart.interval, chart.interval)
        buckets = Buckets.covering(interval, *chart.range)
        self._edges = buckets.edges
        self._counts = chart.shelf.matching(node, chart.scope).by_group(buckets)
        self._grouped = self._regrouped(chart)

    def points(self) -> list[Point]:
        counts = self._grouped.count
        return self._chart.points(counts, self._grouped.shares(), np.zeros(len(counts)))

    def spikes(self) -> list[tuple[int, float]]:
        """The buckets that stand out even without their largest thread, and their usual counts."""
        is_usable = self._chart.well_covered[:, None]
        grouped = self._grouped
        found = GroupedCounts(grouped.counts * is_usable, grouped.totals * is_usable).spikes()
        return self._chart.without_steps(found, grouped.count)

    def peaks(self) -> list[tuple[int, float]]:
        """Those that stand out at all, or that a reader will ask about."""
        chart, count = self._chart, self._grouped.count
        towering = chart.without_steps(summits(count, chart.usable_total), count)
        return list(dict(towering + chart.peaks(count)).items())

    def matches_in(self, place: int) -> CommentMatches:
        chart = self._chart
        first, end = (
            chart.edges[place : place + 2].clip(chart.range[0], chart.range[1] + 1).tolist()
        )
        return chart.shelf.matching(
            self._node, replace(chart.scope, first_day=first, last_day=end - 1)
        )

    def measure(self, stretch: ThreadChart) -> Measured:
        if np.isin(stretch.edges, self._edges).all():
            grouped = self._regrouped(stretch)
        else:
            grouped = ThreadLine(stretch, self._node)._grouped
        sizes, overlap = stretch.total, 1.0
        if len(stretch.sources) > 1:
            parts = [stretch.of_source(name) for name in stretch.sources]
            by_source = [stretch.shelf.matching(self._node, part.scope).total for part in parts]
            # Periods that the stretch cuts were counted whole.
            scale = grouped.count.sum() / max(sum(by_source), 1)
            totals = np.array([part.total for part in parts])
            sizes, overlap = growth.exposures(totals, np.array(by_source) * scale, grouped.count)

        def fit(usable: np.ndarray, window: int) -> growth.Trend:
            return grouped[usable].trend(sizes[usable], usable, window, overlap)

        return Measured(grouped.count, sizes, fit)

    def _regrouped(self, chart: ThreadChart) -> GroupedCounts:
        bounds = np.searchsorted(self._edges, chart.edges).clip(max=len(self._counts))
        return GroupedCounts(sums_between(self._counts, bounds), chart.total_by_group)

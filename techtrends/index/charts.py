"""A query's counts over time, with everything needed to read them rightly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from tantivy import Query

from techtrends.analysis.trends import statistics
from techtrends.analysis.trends.buckets import Buckets, Interval
from techtrends.analysis.trends.coverage import Present
from techtrends.index.inverted import ID_MASK
from techtrends.index.scope import Scope
from techtrends.index.shelf import Shelf
from techtrends.times import DAY, date_of

# tantivy's limit on the buckets of one aggregation is 65,000, and growth's has five ranges.
_MOST_STRATA = 12_000
# Growth and spikes leave out buckets of which less was collected.
_WELL_COVERED = 0.7
_BUSY_DAY = 20


@dataclass
class Point:
    start: date
    end: date
    count: int
    total: int
    share: float | None
    low: float | None
    high: float | None
    popularity: float
    partial: bool
    coverage: float


@dataclass
class GrowthWindow:
    start: date
    end: date
    count: int
    total: int
    # At the same weights of sources in both windows, so it may differ from count / total.
    share: float


@dataclass
class Growth:
    change: float | None
    low: float | None
    high: float | None
    before: GrowthWindow
    after: GrowthWindow


class Histogram(NamedTuple):
    """For each bucket: the matches, the sum of their popularity, and the most popular one's id."""

    counts: np.ndarray
    popularity: np.ndarray
    top_posts: np.ndarray


class Chart:
    """The buckets and denominators that the series of one scope share."""

    def __init__(self, shelf: Shelf, interval: Interval, scope: Scope, present: Present) -> None:
        """`scope` must name its first and last day; see `with_dates`."""
        assert scope.first_day is not None and scope.last_day is not None
        self._shelf = shelf
        self._range = first, last = scope.first_day, scope.last_day
        self._buckets = Buckets.covering(interval, first, last)
        self._totals = shelf.census.totals(scope)
        self._with_text = scope.with_text
        self._coverage = shelf.census.coverage(scope.sources, present)
        self.total = self._buckets.sums(self._totals.by_day, first, last)
        # Whether the range leaves out posts of its first or last bucket.
        by_day, edges = self._totals.by_day, self._buckets.edges
        self._is_cut = by_day[max(edges[0], 0) : first].any() or by_day[last + 1 : edges[-1]].any()
        self.breaks = [change for change in self._coverage.breaks if first < change.day <= last]

    @cached_property
    def coverage(self) -> np.ndarray:
        """Of the days asked for in each bucket, the part that was collected."""
        counts, recorded, collected = (
            self._buckets.sums(by_day, *self._range)
            for by_day in (self._coverage.counts, self._coverage.recorded, self._coverage.collected)
        )
        days = np.diff(self._buckets.edges.clip(self._range[0], self._range[1] + 1))
        # A file with no post in a whole bucket is no evidence that it was quiet.
        is_known = self.total > 0 if self._with_text else counts + recorded > 0
        return np.where(is_known, collected / days, 0).round(4)

    @cached_property
    def partial(self) -> np.ndarray:
        """Buckets that are cut short: by the range, by the ends of the data, or by the present."""
        first, last = self._range
        starts, ends = self._buckets.edges[:-1], self._buckets.edges[1:] - 1
        data_first, data_last = self._whole_days()
        return (
            (starts < first)
            | (ends > last)
            | ((starts < data_first) & ((self.total > 0) | (data_first <= ends)))
            | ((data_last < ends) & ((self.total > 0) | (starts <= data_last)))
            | (ends >= self._shelf.as_of // DAY)
        )

    def _whole_days(self) -> tuple[int, int]:
        """The first and last day of the data, less one that has far fewer posts than usual."""
        counts = self._totals.by_day if self._with_text else self._coverage.counts
        days = np.flatnonzero(counts)
        if not len(days):
            return self._range
        first, last = (days[0], days[-1]) if self._with_text else self._coverage.span or self._range
        ends = counts[[days[0], days[-1]]]
        usual = np.array([np.sort(counts[week])[len(week) // 2] for week in (days[:7], days[-7:])])
        is_cut = (usual >= _BUSY_DAY) & (ends < usual / 2)
        return int(first + is_cut[0]), int(last - is_cut[1])

    def spikes(self, histogram: Histogram) -> list[tuple[int, float]]:
        # Where one source is missing, the others' share would pass for a spike.
        return statistics.spikes(histogram.counts, self.total * (self.coverage >= _WELL_COVERED))

    def histogram(self, query: Query, popularity: bool = True) -> Histogram:
        """`query` should hold no dates: tantivy scans every post for them, and this does not."""
        unit, width, origin, _ = self._buckets
        size = self._buckets.size
        steps = {"field": unit, "interval": width, "offset": origin % width, "min_doc_count": 1}
        bounds = {"hard_bounds": {"min": origin, "max": origin + size * width - 1}}
        request: dict[str, Any] = {"histogram": steps | bounds}
        if popularity:
            request["aggs"] = {
                "sum": {"sum": {"field": "popularity"}},
                "top": {"max": {"field": "by_popularity"}},
            }
        if self._is_cut:
            [found] = self._within([self._range], query, request)
        else:
            found = self._shelf.searcher.aggregate(query, {"all": request})["all"]["buckets"]
        places = (np.array([bucket["key"] for bucket in found], int) - origin) // width
        counts, sums, top_posts = np.zeros(size, int), np.zeros(size), np.zeros(size, int)
        counts[places] = [bucket["doc_count"] for bucket in found]
        if popularity:
            sums[places] = [bucket["sum"]["value"] for bucket in found]
            top_posts[places] = [int(bucket["top"]["value"]) & ID_MASK for bucket in found]
        return Histogram(counts, sums, top_posts)

    def points(self, histogram: Histogram) -> list[Point]:
        counts, popularity, _ = histogram
        edges = self._buckets.edges.astype("datetime64[D]")
        shares = (
            np.where(self.total > 0, values, None)  # type: ignore[call-overload]
            for values in statistics.wilson(counts, self.total)
        )
        columns = (
            *(edges[:-1], edges[1:] - 1, counts, self.total, *shares),
            *(popularity.round(4), self.partial, self.coverage),
        )
        return list(map(Point, *(column.tolist() for column in columns)))

    def growth(self, query: Query) -> Growth | None:
        usable = ~self.partial & (self.coverage >= _WELL_COVERED) & (self.total > 0)
        windows = statistics.growth_windows(
            self._buckets.edges, usable, [change.day for change in self.breaks]
        )
        if windows is None:
            return None
        request = {"terms": {"field": "stratum", "size": _MOST_STRATA}}
        counts = [
            {int(bucket["key"]): bucket["doc_count"] for bucket in buckets}
            for buckets in self._within(windows, query, request)
        ]
        totals = [self._totals.by_stratum(*days) for days in windows]
        found = statistics.stratified_change(counts, totals)
        if found is None:
            return None
        before, after = (
            GrowthWindow(
                date_of(start), date_of(end), sum(count.values()), sum(total.values()), share
            )
            for (start, end), count, total, share in zip(
                windows, counts, totals, found[:2], strict=True
            )
        )
        return Growth(found.change, found.low, found.high, before, after)

    def _within(
        self, windows: Sequence[tuple[int, int]], query: Query, request: dict[str, Any]
    ) -> list[list[dict[str, Any]]]:
        """The buckets of an aggregation, for each window of first and last day."""
        ranges = [{"from": first, "to": last + 1} for first, last in windows]
        by_day = {"range": {"field": "day", "ranges": ranges}, "aggs": {"inner": request}}
        found = self._shelf.searcher.aggregate(query, {"days": by_day})["days"]["buckets"]
        by_start = {window.get("from"): window["inner"]["buckets"] for window in found}
        return [by_start[first] for first, _ in windows]


def with_dates(shelf: Shelf, scope: Scope, present: Present) -> Scope | None:
    """The scope with its open ends closed; None if that leaves no days."""
    span = shelf.census.coverage(scope.sources, present).default_range or (None, None)
    first = span[0] if scope.first_day is None else scope.first_day
    last = span[1] if scope.last_day is None else scope.last_day
    if first is None or last is None or first > last:
        return None
    return replace(scope, first_day=first, last_day=last)

"""A query's counts over time, with everything needed to read them rightly."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from tantivy import Query

from techtrends.analysis.trends import statistics
from techtrends.analysis.trends.buckets import Buckets, Interval
from techtrends.analysis.trends.coverage import Present
from techtrends.analysis.trends.spikes import spikes
from techtrends.index.inverted import ID_MASK
from techtrends.index.kinds import KindTurn
from techtrends.index.scope import Scope
from techtrends.index.shelf import Shelf
from techtrends.times import DAY

# tantivy's limit on the buckets of one aggregation is 65,000, and a window makes three ranges.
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
        self._shelf, self.scope, self._present = shelf, scope, present
        self.range = first, last = scope.first_day, scope.last_day
        self._buckets = Buckets.covering(interval, first, last)
        self.edges = self._buckets.edges
        self._totals = shelf.census.totals(scope)
        self._with_text = scope.with_text
        self._coverage = shelf.census.coverage(scope.sources, present)
        self.total = self._buckets.sums(self._totals.by_day, first, last)
        # Whether the range leaves out posts of its first or last bucket.
        by_day, edges = self._totals.by_day, self.edges
        self._is_cut = by_day[max(edges[0], 0) : first].any() or by_day[last + 1 : edges[-1]].any()
        self.breaks = [change for change in self._coverage.breaks if first < change.day <= last]

    def redrawn(self, interval: Interval, first_day: int, last_day: int) -> "Chart":
        scope = replace(self.scope, first_day=first_day, last_day=last_day)
        return Chart(self._shelf, interval, scope, self._present)

    @cached_property
    def sources(self) -> list[str]:
        """Those in scope that have posts in the range."""
        census, (first, last) = self._shelf.census, self.range
        return [
            name
            for name in census.source_names
            if name in (self.scope.sources or [name])
            and census.source(name).counts[first : last + 1].any()
        ]

    @cached_property
    def kind_turns(self) -> list[KindTurn]:
        return [
            turn
            for name in self.sources
            for turn in self._shelf.census.kind_turns(name, self._shelf.searcher)
            if self.range[0] < turn.day <= self.range[1]
        ]

    def part_from(self, source: str, window: tuple[int, int]) -> float:
        """One source's part of the posts from a first to a last day."""
        days = slice(window[0], window[1] + 1)
        own = self._shelf.census.source(source).counts[days].sum()
        return float(own / max(self._coverage.counts[days].sum(), 1))

    @cached_property
    def collected_days(self) -> np.ndarray:
        """From the range's first post to its last."""
        first, last = self.range
        filled = first + np.flatnonzero(self._totals.by_day[first : last + 1])
        days = np.arange(filled[0], filled[-1] + 1) if len(filled) else filled
        return days[self._coverage.collected[days] > 0]

    @property
    def well_covered(self) -> np.ndarray:
        return self.coverage >= _WELL_COVERED

    @cached_property
    def coverage(self) -> np.ndarray:
        """Of the days asked for in each bucket, the part that was collected."""
        counts, recorded, collected = (
            self._buckets.sums(by_day, *self.range)
            for by_day in (self._coverage.counts, self._coverage.recorded, self._coverage.collected)
        )
        days = np.diff(self.edges.clip(self.range[0], self.range[1] + 1))
        # A file with no post in a whole bucket is no evidence that it was quiet.
        is_known = self.total > 0 if self._with_text else counts + recorded > 0
        return np.where(is_known, collected / days, 0).round(4)

    @cached_property
    def partial(self) -> np.ndarray:
        """Buckets that are cut short: by the range, by the ends of the data, or by the present."""
        first, last = self.range
        starts, ends = self.edges[:-1], self.edges[1:] - 1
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
            return self.range
        first, last = (days[0], days[-1]) if self._with_text else self._coverage.span or self.range
        ends = counts[[days[0], days[-1]]]
        usual = np.array([np.sort(counts[week])[len(week) // 2] for week in (days[:7], days[-7:])])
        is_cut = (usual >= _BUSY_DAY) & (ends < usual / 2)
        return int(first + is_cut[0]), int(last - is_cut[1])

    def spikes(self, histogram: Histogram) -> list[tuple[int, float]]:
        # Where one source is missing, the others' share would pass for a spike.
        return spikes(histogram.counts, self.total * self.well_covered)

    def histogram(self, query: Query, popularity: bool = True) -> Histogram:
        """`query` should hold no dates: tantivy scans every post for them, and this does not."""
        request = self._by_bucket()
        if popularity:
            request["aggs"] = {
                "sum": {"sum": {"field": "popularity"}},
                "top": {"max": {"field": "by_popularity"}},
            }
        if self._is_cut:
            found = self._within(self.range, query, all=request)["all"]["buckets"]
        else:
            found = self._shelf.searcher.aggregate(query, {"all": request})["all"]["buckets"]
        places, size = self._places(found), self._buckets.size
        counts, sums, top_posts = np.zeros(size, int), np.zeros(size), np.zeros(size, int)
        counts[places] = [bucket["doc_count"] for bucket in found]
        if popularity:
            sums[places] = [bucket["sum"]["value"] for bucket in found]
            top_posts[places] = [int(bucket["top"]["value"]) & ID_MASK for bucket in found]
        return Histogram(counts, sums, top_posts)

    def points(self, histogram: Histogram) -> list[Point]:
        counts, popularity, _ = histogram
        edges = self.edges.astype("datetime64[D]")
        shares = (
            np.where(self.total > 0, values, None)  # type: ignore[call-overload]
            for values in statistics.wilson(counts, self.total)
        )
        columns = (
            *(edges[:-1], edges[1:] - 1, counts, self.total, *shares),
            *(popularity.round(4), self.partial, self.coverage),
        )
        return list(map(Point, *(column.tolist() for column in columns)))

    def count(self, query: Query, window: tuple[int, int]) -> int:
        return self._within(window, query)["doc_count"]

    def by_stratum(self, query: Query) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The matches in each bucket and in each stratum, and all posts by stratum and bucket."""
        strata, totals = self._totals.by_stratum(self.edges.clip(self.range[0], self.range[1] + 1))
        each = {"terms": {"field": "stratum", "size": _MOST_STRATA}}
        found = self._within(self.range, query, periods=self._by_bucket(), strata=each)
        periods, counts = found["periods"]["buckets"], np.zeros(self._buckets.size)
        counts[self._places(periods)] = [bucket["doc_count"] for bucket in periods]
        matches = {int(each["key"]): each["doc_count"] for each in found["strata"]["buckets"]}
        return counts, np.array([matches.get(stratum, 0) for stratum in strata.tolist()]), totals

    def _by_bucket(self) -> dict[str, Any]:
        unit, width, origin, _ = self._buckets
        steps = {"field": unit, "interval": width, "offset": origin % width, "min_doc_count": 1}
        bounds = {"min": origin, "max": origin + self._buckets.size * width - 1}
        return {"histogram": steps | {"hard_bounds": bounds}}

    def _places(self, found: list[dict[str, Any]]) -> np.ndarray:
        keys = np.array([bucket["key"] for bucket in found], int)
        return (keys - self._buckets.origin) // self._buckets.width

    def _within(self, window: tuple[int, int], query: Query, **inner: Any) -> dict[str, Any]:
        """The count and the inner aggregations of the matches from a first to a last day."""
        ranges = [{"from": window[0], "to": window[1] + 1}]
        by_day = {"range": {"field": "day", "ranges": ranges}, "aggs": inner}
        found = self._shelf.searcher.aggregate(query, {"days": by_day})["days"]["buckets"]
        return next(days for days in found if days.get("from") == window[0])


def with_dates(shelf: Shelf, scope: Scope, present: Present) -> Scope | None:
    """The scope with its open ends closed; None if that leaves no days."""
    span = shelf.census.coverage(scope.sources, present).default_range or (None, None)
    first = span[0] if scope.first_day is None else scope.first_day
    last = span[1] if scope.last_day is None else scope.last_day
    if first is None or last is None or first > last:
        return None
    return replace(scope, first_day=first, last_day=last)

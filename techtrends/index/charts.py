"""A query's posts over time."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from tantivy import Query

from techtrends.index.frame import Frame
from techtrends.index.inverted import ID_MASK
from techtrends.index.kinds import KindTurn
from techtrends.index.shelf import Shelf

# tantivy's limit on the buckets of one aggregation is 65,000, and a window makes three ranges.
_MOST_STRATA = 12_000


class Histogram(NamedTuple):
    """For each bucket: the matches, the sum of their popularity, and the most popular one's id."""

    counts: np.ndarray
    popularity: np.ndarray
    top_posts: np.ndarray


class Chart(Frame[Shelf]):
    """Of posts."""

    @cached_property
    def kind_turns(self) -> list[KindTurn]:
        return [
            turn
            for name in self.sources
            for turn in self.shelf.census.kind_turns(name, self.shelf.searcher)
            if self.range[0] < turn.day <= self.range[1]
        ]

    def part_from(self, source: str, window: tuple[int, int]) -> float:
        """One source's part of the posts from a first to a last day."""
        days = slice(window[0], window[1] + 1)
        own = self.shelf.census.source(source).counts[days].sum()
        return float(own / max(self._coverage.counts[days].sum(), 1))

    def histogram(self, query: Query, popularity: bool = True) -> Histogram:
        """`query` should hold no dates: tantivy scans every post for them, and this does not."""
        request = self._by_bucket()
        if popularity:
            request["aggs"] = {
                "sum": {"sum": {"field": "popularity"}},
                "top": {"max": {"field": "by_popularity"}},
            }
        by_day, (first, last), edges = self._by_day, self.range, self.edges
        # Whether the range leaves out posts of its first or last bucket.
        if by_day[max(edges[0], 0) : first].any() or by_day[last + 1 : edges[-1]].any():
            found = self._within(self.range, query, all=request)["all"]["buckets"]
        else:
            found = self.shelf.searcher.aggregate(query, {"all": request})["all"]["buckets"]
        places, size = self._places(found), self.buckets.size
        counts, sums, top_posts = np.zeros(size, int), np.zeros(size), np.zeros(size, int)
        counts[places] = [bucket["doc_count"] for bucket in found]
        if popularity:
            sums[places] = [bucket["sum"]["value"] for bucket in found]
            top_posts[places] = [int(bucket["top"]["value"]) & ID_MASK for bucket in found]
        return Histogram(counts, sums, top_posts)

    def count(self, query: Query, window: tuple[int, int]) -> int:
        return self._within(window, query)["doc_count"]

    def by_stratum(self, query: Query) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The matches in each bucket and in each stratum, and all posts by stratum and bucket."""
        strata, totals = self.shelf.census.totals(self.scope).by_stratum(
            self.edges.clip(self.range[0], self.range[1] + 1)
        )
        each = {"terms": {"field": "stratum", "size": _MOST_STRATA}}
        found = self._within(self.range, query, periods=self._by_bucket(), strata=each)
        periods, counts = found["periods"]["buckets"], np.zeros(self.buckets.size)
        counts[self._places(periods)] = [bucket["doc_count"] for bucket in periods]
        matches = {int(each["key"]): each["doc_count"] for each in found["strata"]["buckets"]}
        return counts, np.array([matches.get(stratum, 0) for stratum in strata.tolist()]), totals

    def _by_bucket(self) -> dict[str, Any]:
        unit, width, origin, _ = self.buckets
        steps = {"field": unit, "interval": width, "offset": origin % width, "min_doc_count": 1}
        bounds = {"min": origin, "max": origin + self.buckets.size * width - 1}
        return {"histogram": steps | {"hard_bounds": bounds}}

    def _places(self, found: list[dict[str, Any]]) -> np.ndarray:
        keys = np.array([bucket["key"] for bucket in found], int)
        return (keys - self.buckets.origin) // self.buckets.width

    def _within(self, window: tuple[int, int], query: Query, **inner: Any) -> dict[str, Any]:
        """The count and the inner aggregations of the matches from a first to a last day."""
        ranges = [{"from": window[0], "to": window[1] + 1}]
        by_day = {"range": {"field": "day", "ranges": ranges}, "aggs": inner}
        found = self.shelf.searcher.aggregate(query, {"days": by_day})["days"]["buckets"]
        return next(days for days in found if days.get("from") == window[0])

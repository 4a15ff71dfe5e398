"""How many items a shelf holds by day and source: the denominators of every chart."""

import threading
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np
from tantivy import Searcher

from techtrends.analysis.trends.coverage import Coverage, Present, SourceCoverage
from techtrends.analysis.trends.pace import Pace, pace_of
from techtrends.analysis.trends.selection import kind_turns
from techtrends.index.columns import Columns
from techtrends.index.kinds import KINDS, KindTurn, posts_of
from techtrends.index.manifest import ShelfRecord
from techtrends.index.scope import Scope
from techtrends.times import DAY

_STRATUM_BITS = 32
_SCANNING = threading.Lock()

T = TypeVar("T")


def _kept(scan: Callable[..., T], count: int) -> Callable[..., T]:
    """A scan takes memory for every item, so threads take turns, and none repeats another's."""
    once = lru_cache(count)(scan)

    @lru_cache(count)
    def in_turn(*arguments: object) -> T:
        with _SCANNING:
            return once(*arguments)

    return in_turn


class Totals:
    def __init__(self, days: np.ndarray, strata: np.ndarray, size: int) -> None:
        self.by_day = np.bincount(days, minlength=size)
        keys, self._counts = np.unique(days << _STRATUM_BITS | strata, return_counts=True)
        self._days = keys >> _STRATUM_BITS
        self._strata, self._places = np.unique(keys % 2**_STRATUM_BITS, return_inverse=True)

    def by_stratum(self, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The strata that have items between these days, and a row for each with its counts."""
        bounds, width = np.searchsorted(self._days, edges), len(edges) - 1
        rows = slice(bounds[0], bounds[-1])
        cells = self._places[rows] * width + np.repeat(np.arange(width), np.diff(bounds))
        table = np.bincount(cells, self._counts[rows], len(self._strata) * width).reshape(-1, width)
        filled = table.any(axis=1)
        return self._strata[filled], table[filled]


class Census:
    """Each table is made when first asked for and then kept, as a snapshot never changes."""

    def __init__(self, columns: Columns, record: ShelfRecord, as_of: int) -> None:
        self._columns, self._record, self._as_of = columns, record, as_of
        self.span = _kept(self._span, 64)
        self._totals = _kept(self._count, 32)
        self.coverage = lru_cache(32)(self._combine)
        self.pace = _kept(self._pace, 64)
        self.source = _kept(self._cover, 64)
        self.kind_turns = lru_cache(64)(self._find_turns)

    def totals(self, scope: Scope) -> Totals:
        return self._totals(scope.undated())

    @cached_property
    def source_names(self) -> list[str]:
        """Those that have posts, largest first."""
        sizes = self.source_sizes
        return sorted(sizes, key=lambda name: -sizes[name])

    @cached_property
    def source_sizes(self) -> dict[str, int]:
        sizes = np.bincount(self._columns.source + 1)[1:].tolist()
        return {name: size for name, size in zip(self._record.sources, sizes, strict=False) if size}

    @cached_property
    def _size(self) -> int:
        return max(int(self._columns.time.max()), self._as_of) // DAY + 1

    def _span(self, scope: Scope) -> tuple[int, int] | None:
        """The first and last day that have an item in scope."""
        times = self._columns.time[scope.mask(self._columns, self._record.sources)]
        return (int(times.min()) // DAY, int(times.max()) // DAY) if len(times) else None

    def _count(self, scope: Scope) -> Totals:
        held = scope.mask(self._columns, self._record.sources)
        days = self._columns.time[held].astype(np.int64) // DAY
        return Totals(days, self._columns.strata(held), self._size)

    def _cover(self, name: str) -> SourceCoverage:
        own = self._columns.source == self._record.sources.index(name)
        days = (self._columns.time[own] // DAY).astype(np.int32)
        periods = [period for period in self._record.periods if period.source.lower() == name]
        return SourceCoverage.of(name, days, self._columns.channel[own], periods, self._size)

    def _find_turns(self, name: str, searcher: Searcher) -> list[KindTurn]:
        request = {"days": {"histogram": {"field": "day", "interval": 1, "min_doc_count": 1}}}
        counts, turns = self.source(name).counts, []
        for kind in KINDS:
            of_kind = np.zeros(len(counts), int)
            for bucket in searcher.aggregate(posts_of(kind, name), request)["days"]["buckets"]:
                of_kind[int(bucket["key"])] = bucket["doc_count"]
            for day, began, share in kind_turns(of_kind, counts):
                turns.append(KindTurn(day, name, kind, began, share))
        return turns

    def _combine(self, sources: tuple[str, ...], present: Present) -> Coverage:
        names = [name for name in self.source_names if not sources or name in sources]
        return Coverage([self.source(name) for name in names], self._size, present)

    def _pace(self, name: str, today: int) -> Pace:
        times = self._columns.time[self._columns.source == self._record.sources.index(name)]
        return pace_of(times[times < (today + 1) * DAY])

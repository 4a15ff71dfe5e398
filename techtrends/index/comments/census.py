"""How many comments there are by day, source and group: the denominators of their charts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from techtrends.analysis.trends.coverage import Coverage, Present, SourceCoverage
from techtrends.index.comments.part import Part
from techtrends.index.comments.schema import GROUPS
from techtrends.index.scope import Scope
from techtrends.model import Period
from techtrends.times import DAY


class GroupTotals(NamedTuple):
    by_day: np.ndarray
    by_day_and_group: np.ndarray


class CommentCensus:
    """The days of `gaps` have comments that are not indexed, so they count as not collected."""

    def __init__(
        self,
        parts: Sequence[Part],
        gaps: Sequence[tuple[int, int]],
        periods: Sequence[Period],
        as_of: int,
    ) -> None:
        self._periods = periods
        self._names = sorted({name for part in parts for name in part.contents.sources})
        ends = [as_of // DAY, *(part.record.days[1] for part in parts), *(gap[1] for gap in gaps)]
        self._is_indexed = np.ones(max(ends) + 1, bool)
        for first, last in gaps:
            self._is_indexed[first : last + 1] = False
        rows = np.concatenate([np.zeros((0, 3), np.int32), *map(self._rows_of, parts)])
        self._source, self._cell, self._count = rows[self._is_indexed[rows[:, 1] // GROUPS]].T
        sizes = np.bincount(rows[:, 0], rows[:, 2], len(self._names)).astype(int).tolist()
        self.source_sizes = {name: n for name, n in zip(self._names, sizes, strict=True) if n}
        # Those that have comments, largest first.
        self.source_names = sorted(self.source_sizes, key=lambda name: -self.source_sizes[name])
        self._totals = lru_cache(8)(self._add_up)
        self.coverage = lru_cache(32)(self._combine)
        self.source = lru_cache(64)(self._cover)

    def totals(self, scope: Scope) -> GroupTotals:
        """Over all days, whichever the scope names."""
        return self._totals(scope.sources)

    def span(self, scope: Scope) -> tuple[int, int] | None:
        """The first and last day that have a comment in scope."""
        first = max(scope.first_day or 0, 0)
        end = None if scope.last_day is None else max(scope.last_day + 1, 0)
        days = first + np.flatnonzero(self.totals(scope).by_day[first:end])
        return (int(days[0]), int(days[-1])) if len(days) else None

    def _rows_of(self, part: Part) -> np.ndarray:
        rows = part.census.copy()
        rows[:, 0] = np.searchsorted(self._names, part.contents.sources)[rows[:, 0]]
        return rows

    def _add_up(self, sources: tuple[str, ...]) -> GroupTotals:
        chosen = np.array([not sources or name in sources for name in self._names], bool)
        counts, size = self._count * chosen[self._source], len(self._is_indexed) * GROUPS
        table = np.bincount(self._cell, counts, size).astype(np.int64).reshape(-1, GROUPS)
        return GroupTotals(table.sum(axis=1), table)

    def _cover(self, name: str) -> SourceCoverage:
        periods = [period for period in self._periods if period.source.lower() == name]
        whole = SourceCoverage.from_counts(name, self._totals((name,)).by_day, periods)
        known = self._is_indexed
        return replace(whole, recorded=whole.recorded * known, collected=whole.collected * known)

    def _combine(self, sources: tuple[str, ...], present: Present) -> Coverage:
        names = [name for name in self.source_names if not sources or name in sources]
        return Coverage([self.source(name) for name in names], len(self._is_indexed), present)

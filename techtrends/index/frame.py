"""What a chart of any shelf is drawn on: buckets, denominators, and what was collected."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Generic, Self, TypeVar

import numpy as np

from techtrends.analysis.trends.buckets import Buckets, Interval
from techtrends.analysis.trends.coverage import Present
from techtrends.analysis.trends.spikes import is_only_a_step, spikes
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.scope import Scope
from techtrends.index.shelf import Shelf
from techtrends.times import DAY

AnyShelf = Shelf | CommentShelf
S = TypeVar("S", bound=AnyShelf)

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


class Frame(Generic[S]):
    """The buckets and denominators that the series of one scope share."""

    def __init__(self, shelf: S, interval: Interval, scope: Scope, present: Present) -> None:
        """`scope` must name its first and last day; see `with_dates`."""
        assert scope.first_day is not None and scope.last_day is not None
        self.shelf, self.interval, self.scope, self._present = shelf, interval, scope, present
        self.range = first, last = scope.first_day, scope.last_day
        self.buckets = Buckets.covering(interval, first, last)
        self.edges = self.buckets.edges
        self._by_day = shelf.census.totals(scope).by_day
        self._with_text = scope.with_text
        self._coverage = shelf.census.coverage(scope.sources, present)
        is_sampled = self.buckets.sums(self._coverage.counts, first, last) > 0
        self.total = self.buckets.sums(self._by_day, first, last) * is_sampled
        self.breaks = [change for change in self._coverage.breaks if first < change.day <= last]

    def redrawn(self, interval: Interval, first_day: int, last_day: int) -> Self:
        scope = replace(self.scope, first_day=first_day, last_day=last_day)
        return type(self)(self.shelf, interval, scope, self._present)

    def of_source(self, name: str) -> Self:
        scope = replace(self.scope, sources=(name,))
        return type(self)(self.shelf, self.interval, scope, self._present)

    def on(self, shelf: S) -> Self:
        if shelf is self.shelf:
            return self
        return type(self)(shelf, self.interval, self.scope, self._present)

    @cached_property
    def sources(self) -> list[str]:
        """Those in scope that have items in the range."""
        census, (first, last) = self.shelf.census, self.range
        return [
            name
            for name in self.scope.sources_among(census.source_names)
            if census.source(name).counts[first : last + 1].any()
        ]

    @cached_property
    def collected_days(self) -> np.ndarray:
        """From the range's first item to its last."""
        first, last = self.range
        filled = first + np.flatnonzero(self._by_day[first : last + 1])
        days = np.arange(filled[0], filled[-1] + 1) if len(filled) else filled
        return days[self._coverage.collected[days] > 0]

    @property
    def well_covered(self) -> np.ndarray:
        return self.coverage >= _WELL_COVERED

    @cached_property
    def usable_total(self) -> np.ndarray:
        """Where one source is missing, the others' share would pass for a spike."""
        return self.total * self.well_covered

    def peaks(self, counts: np.ndarray) -> list[tuple[int, float]]:
        """The buckets whose counts stand out, each with its usual count."""
        return self.without_steps(spikes(counts, self.usable_total), counts)

    def without_steps(
        self, found: list[tuple[int, float]], counts: np.ndarray
    ) -> list[tuple[int, float]]:
        """Of spikes and their usual counts, those that no change of what is collected explains."""
        eras = np.searchsorted([change.day for change in self.breaks], self.edges[1:])
        totals = self.usable_total
        return [spike for spike in found if not is_only_a_step(spike[0], counts, totals, eras)]

    @cached_property
    def coverage(self) -> np.ndarray:
        """Of the days asked for in each bucket, the part that was collected."""
        counts, recorded, collected = (
            self.buckets.sums(by_day, *self.range)
            for by_day in (self._coverage.counts, self._coverage.recorded, self._coverage.collected)
        )
        days = np.diff(self.edges.clip(self.range[0], self.range[1] + 1))
        # A file with no item in a whole bucket is no evidence that it was quiet.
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
            | (ends >= self.shelf.as_of // DAY)
        )

    def _whole_days(self) -> tuple[int, int]:
        """The first and last day of the data, less one that has far fewer items than usual."""
        counts = self._by_day if self._with_text else self._coverage.counts
        days = np.flatnonzero(counts)
        if not len(days):
            return self.range
        first, last = (days[0], days[-1]) if self._with_text else self._coverage.span or self.range
        ends = counts[[days[0], days[-1]]]
        usual = np.array([np.sort(counts[week])[len(week) // 2] for week in (days[:7], days[-7:])])
        is_cut = (usual >= _BUSY_DAY) & (ends < usual / 2)
        return int(first + is_cut[0]), int(last - is_cut[1])

    def points(
        self, counts: np.ndarray, shares: Sequence[np.ndarray], popularity: np.ndarray
    ) -> list[Point]:
        """`shares` are followed by the two ends of their intervals."""
        edges = self.edges.astype("datetime64[D]")
        has_items = self.total > 0
        known = (np.where(has_items, each, None) for each in shares)  # type: ignore[call-overload]
        columns = (
            *(edges[:-1], edges[1:] - 1, counts * has_items, self.total, *known),
            *(popularity.round(4) * has_items, self.partial, self.coverage),
        )
        return list(map(Point, *(column.tolist() for column in columns)))


def with_dates(shelf: AnyShelf, scope: Scope, present: Present) -> Scope | None:
    """The scope with its open ends closed; None if that leaves no days."""
    span = shelf.census.coverage(scope.sources, present).default_range or (None, None)
    first = span[0] if scope.first_day is None else scope.first_day
    last = span[1] if scope.last_day is None else scope.last_day
    if first is None or last is None or first > last:
        return None
    return replace(scope, first_day=first, last_day=last)

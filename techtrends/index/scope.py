"""The filters of a request. They scope a chart's denominator as well as its matches."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from tantivy import Query

from techtrends.index.columns import Columns
from techtrends.index.compile import any_of, between, tagged
from techtrends.times import DAY

_WEEK_DAYS = 7
_NO_END = 2**62


@dataclass(frozen=True)
class Scope:
    # Days since 1970, both inclusive.
    first_day: int | None = None
    last_day: int | None = None
    # Lower-case names; none means all.
    sources: tuple[str, ...] = ()
    min_votes: int | None = None
    with_text: bool = False

    def undated(self) -> "Scope":
        return replace(self, first_day=None, last_day=None)

    def seconds(self) -> tuple[int, int]:
        """The window's start, and its end, which is excluded."""
        end = _NO_END if self.last_day is None else (self.last_day + 1) * DAY
        return (self.first_day or 0) * DAY, end

    def sources_among(self, names: Iterable[str]) -> list[str]:
        """Those in scope, as they are written: the store keeps a name's capitals."""
        return [name for name in names if not self.sources or name.lower() in self.sources]

    def newest_week(self, span: tuple[int, int] | None) -> "Scope":
        """A window without an end runs to that of `span`, and one without a start is a week."""
        first, last = self.first_day, self.last_day
        if last is None and span:
            last = max(span[1], first or 0)
        if first is None and last is not None:
            first = max(last - _WEEK_DAYS + 1, 0)
        return replace(self, first_day=first, last_day=last)

    def queries(self) -> list[Query | None]:
        return [
            between("day", self.first_day, self.last_day),
            any_of([tagged(f"source:{name}") for name in self.sources]) if self.sources else None,
            between("votes", self.min_votes, None),
            tagged("has:text") if self.with_text else None,
        ]

    def mask(self, columns: Columns, source_names: list[str]) -> np.ndarray:
        """The same posts as `queries`, as a mask by post id."""
        allowed = columns.source >= 0
        if self.first_day is not None:
            allowed &= columns.time >= self.first_day * DAY
        if self.last_day is not None:
            allowed &= columns.time < (self.last_day + 1) * DAY
        if self.sources:
            codes = [code for code, name in enumerate(source_names) if name in self.sources]
            allowed &= np.isin(columns.source, codes)
        if self.min_votes is not None:
            allowed &= columns.votes >= self.min_votes
        if self.with_text:
            allowed &= columns.has_text
        return allowed

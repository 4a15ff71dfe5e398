"""The first and last days in which terms are sought, in the order that they are tried."""

import numpy as np
from dateutil.relativedelta import relativedelta

from techtrends.analysis.trends.buckets import Buckets
from techtrends.analysis.trends.selection import without_trickles
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.frame import AnyShelf
from techtrends.index.scope import Scope
from techtrends.times import date_of, day_of

_WIDER_DAYS = (30, 90, 365)


def week_and_wider(shelf: AnyShelf, asked: Scope) -> list[tuple[int, int]]:
    """Without dates, a week gives way to longer windows, as far as the data goes."""
    first, last = _week(shelf, asked)
    oldest, _ = shelf.census.span(asked.undated()) or (first, last)
    starts = {max(last - days + 1, oldest) for days in _WIDER_DAYS if asked == asked.undated()}
    return [(start, last) for start in sorted({first, *starts}, reverse=True) if start <= first]


def year_of_months(shelf: AnyShelf, asked: Scope) -> list[tuple[int, int]]:
    """A window without an end runs to the newest month's, and one without a start is a year."""
    _, last = _week(shelf, asked)
    if asked.last_day is None:
        newest = max(last, *shelf.census.span(asked.undated()) or (last,))
        last = int(Buckets.covering("month", newest, newest).edges[-1]) - 1
    year_before = max(day_of(date_of(last + 1) - relativedelta(years=1)), 0)
    return [(year_before if asked.first_day is None else asked.first_day, last)]


def _week(shelf: AnyShelf, asked: Scope) -> tuple[int, int]:
    scope = asked.newest_week(_newest(shelf, asked.undated()) or shelf.census.span(Scope()))
    return scope.first_day or 0, scope.last_day or scope.first_day or 0


def _newest(shelf: AnyShelf, scope: Scope) -> tuple[int, int] | None:
    """The days in scope, less any late replies after the last thread."""
    span = shelf.census.span(scope)
    if span and isinstance(shelf, CommentShelf):
        return span[0], int(np.flatnonzero(without_trickles(shelf.census.totals(scope).by_day))[-1])
    return span

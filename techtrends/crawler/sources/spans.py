"""Paging back through a stretch of time."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from techtrends.crawler.failures import FetchError, Reason
from techtrends.timespans import Span


class Found(NamedTuple):
    """The newest records of a span, each with its time."""

    records: list[tuple[int, Any]]
    has_more: bool


def walk_back(
    ask: Callable[[int, int], Found], start: int, end: int
) -> Iterator[tuple[list[Any], Span]]:
    """Get past a cap on results by sliding the window's end. Each record is given once.

    A capped reply may cut its oldest second short, so that second is left to the next request.
    """
    while start < end:
        found = ask(start, end)
        inside = [(time, record) for time, record in found.records if start <= time < end]
        if not found.has_more:
            reached = start
        elif inside:
            reached = min(min(time for time, _ in inside) + 1, end - 1)
        else:
            raise FetchError(Reason.REFUSED, "the reply holds nothing of the dates asked for")
        yield [record for time, record in inside if time >= reached], (reached, end)
        end = reached

"""Stretches of time, end excluded: which are still to collect, and paging back through one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from techtrends.crawler.failures import FetchError, Reason

Span = tuple[int, int]


def joined(spans: Iterable[Sequence[int]]) -> list[Span]:
    result: list[Span] = []
    for start, end in sorted(map(tuple, spans)):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return result


def missing(done: Iterable[Sequence[int]], start: int, end: int) -> list[Span]:
    """The parts of `start..end` that are not done, newest first."""
    gaps = []
    for done_start, done_end in joined(done):
        gaps.append((start, min(done_start, end)))
        start = max(start, done_end)
    gaps.append((start, end))
    return [(first, last) for first, last in reversed(gaps) if first < last]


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

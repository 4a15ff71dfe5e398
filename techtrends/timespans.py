"""Stretches of time, end excluded."""

from collections.abc import Iterable, Sequence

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

"""Cutting a stream of items into lists."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(items: Iterable[T], count: int) -> Iterator[list[T]]:
    """Lists of `count` items; the last may be shorter."""
    items = iter(items)
    while batch := list(islice(items, count)):
        yield batch


def chunked(
    items: Iterable[T], cost: Callable[[T], int], budget: float, count: int | None = None
) -> Iterator[list[T]]:
    """Lists that end with the item that spends the `budget`, or at `count` items."""
    chunk, spent = [], 0
    for item in items:
        chunk.append(item)
        spent += cost(item)
        if spent >= budget or len(chunk) == count:
            yield chunk
            chunk, spent = [], 0
    if chunk:
        yield chunk

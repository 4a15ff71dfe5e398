"""What a receiver is told, and what came of telling it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal

from techtrends.store.watches.records import NewsKind


@dataclass(frozen=True)
class SpikeFigures:
    # The matches from `start` to `end`, and how many the query's usual share would have made.
    count: int
    expected: float
    start: int
    end: int


@dataclass(frozen=True)
class WatchMessage:
    watch: str
    query: str
    kind: NewsKind | Literal["test"]
    # Posts, comments and jobs as /search writes them, best first.
    results: list[dict[str, Any]]
    # How many other items matched.
    more: int = 0
    spike: SpikeFigures | None = None
    created: int = 0


class Fate(Enum):
    SENT = auto()
    # The receiver refused it, and may yet take it.
    REFUSED = auto()
    # The receiver takes nothing for now, from any watch.
    OUTAGE = auto()
    # It will never take this message.
    REJECTED = auto()
    # It will never take any.
    GONE = auto()


@dataclass(frozen=True)
class Receipt:
    fate: Fate
    # In our own words, so it holds no part of the address.
    error: str | None = None
    # The seconds for which the address must be left alone.
    rest: float = 0

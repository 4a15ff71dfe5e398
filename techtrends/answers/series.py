"""One query's line on a chart: its points, what may be claimed of it, and what may not."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import date
from typing import Generic

from techtrends.analysis.trends.coverage import Break
from techtrends.answers.request import Desk
from techtrends.answers.resolving import resolve
from techtrends.answers.results import Discussion
from techtrends.index.frame import Point
from techtrends.index.growth import F
from techtrends.index.growth import Growth as Growth
from techtrends.index.interpreter import TopicPointer, interpret
from techtrends.index.query import Node
from techtrends.index.search import MatchMode


@dataclass
class ThreadCount:
    # Our id of its post, and that post's title. Both are null while it is unknown.
    post: int | None
    title: str | None
    discussion: str | None
    # Its matches in the bucket.
    count: int


@dataclass
class SagaCount:
    id: int
    title: str
    # Its matches in the bucket.
    count: int


@dataclass
class Spike:
    start: date
    count: int
    expected: float
    # The bucket's most popular match; for comments, the post of the first of `threads`, if known.
    post: Discussion | None
    # For comments: those with the most matches.
    threads: list[ThreadCount] = field(default_factory=list)
    # For posts: the saga that explains it, if one does.
    saga: SagaCount | None = None


@dataclass
class TopicCount:
    """The query with topics in place of the words that name them, and its matches in the range."""

    query: str
    count: int


@dataclass
class Series:
    query: str
    # Set with split=source.
    source: str | None = None
    points: list[Point] = field(default_factory=list)
    growth: Growth | None = None
    spikes: list[Spike] = field(default_factory=list)
    topic: TopicPointer | None = None
    as_topic: TopicCount | None = None
    # For comments: peaks that are no spikes, as a few threads make them.
    long_threads: list[Spike] = field(default_factory=list)
    # For posts, where few match: how many comments do, if they are more.
    in_comments: int | None = None


class Subject(ABC, Generic[F]):
    """A query that is to be charted, on `whole` or on its parts."""

    def __init__(
        self, desk: Desk, noun: str, query: str, node: Node, mode: MatchMode, whole: F
    ) -> None:
        self._desk, self._noun, self._query, self._node, self._mode = desk, noun, query, node, mode
        self._whole = whole
        self._as_topic = self._with_topics() if mode.match == "exact" else None

    def fill(self, series: Series, chart: F) -> list[Break]:
        """Gives the breaks that are this series' alone."""
        if self._as_topic:
            query, node = self._as_topic
            series.as_topic = TopicCount(query, self._count(node, chart))
        return self._draw(series, chart)

    def notices(self, lines: list[Series]) -> list[str]:
        counted = sum(point.count for series in lines for point in series.points)
        as_topic = sum(series.as_topic.count for series in lines if series.as_topic)
        if self._as_topic and as_topic != counted:
            return [
                f"'{self._query}' counts {counted:,} {self._noun} with exactly that spelling;"
                f" `{self._as_topic[0]}` counts {as_topic:,}, under any name and in one sense."
            ]
        return []

    @abstractmethod
    def _draw(self, series: Series, chart: F) -> list[Break]: ...

    @abstractmethod
    def _count(self, node: Node, chart: F) -> int: ...

    def _with_topics(self) -> tuple[str, Node] | None:
        meant = interpret([self._query], self._desk.topics, by_meaning=False)
        if len(meant) != 1 or not meant[0].topics:
            return None
        return meant[0].query, resolve(self._desk, meant[0].query, self._mode).node

"""One query's line on a chart: its points, what may be claimed of it, and what may not."""

from dataclasses import dataclass, field, replace
from datetime import date

import tantivy

from techtrends.analysis.trends.coverage import Break
from techtrends.answers.request import Desk
from techtrends.answers.resolving import resolve
from techtrends.answers.results import Discussion, as_discussion
from techtrends.index.charts import Chart, Histogram, Point
from techtrends.index.compile import all_of
from techtrends.index.growth import Growth as Growth
from techtrends.index.growth import growth_of, kind_breaks
from techtrends.index.interpreter import TopicPointer, interpret
from techtrends.index.query import Node
from techtrends.index.search import MatchMode, to_count
from techtrends.store import documents
from techtrends.times import date_of

# A chart by meaning is trusted where this part of its posts have the words, and where it counts
# this part of the posts that have them.
_LEAST_PRECISION, _LEAST_RECALL = 0.5, 0.2


@dataclass
class Spike:
    start: date
    count: int
    expected: float
    # The bucket's most popular match.
    post: Discussion


@dataclass
class TopicCount:
    """The query with topics in place of the words that name them, and its posts in the range."""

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


class Subject:
    """A query that is to be charted, on `whole` or on its parts."""

    def __init__(self, desk: Desk, query: str, node: Node, mode: MatchMode, whole: Chart) -> None:
        self._desk, self._query, self._node, self._mode = desk, query, node, mode
        self._whole = whole
        self._matches = self._matching(node, mode, whole)
        self._doubt = self._doubted() if mode.match == "meaning" else None
        self._as_topic = self._with_topics() if mode.match == "exact" else None

    def fill(self, series: Series, chart: Chart) -> list[Break]:
        """Gives the breaks that are this series' alone."""
        matches = self._matches
        if chart is not self._whole:
            matches = all_of([matches, *chart.scope.undated().queries()])
        histogram, breaks = chart.histogram(matches), kind_breaks(chart, matches)
        series.points = chart.points(histogram)
        if self._as_topic:
            query, node = self._as_topic
            count = chart.count(self._matching(node, self._mode, chart), chart.range)
            series.as_topic = TopicCount(query, count)
        if not self._doubt:
            series.growth = growth_of(chart, matches, breaks)
            series.spikes = self._spikes(chart, histogram)
        return breaks

    def notices(self, lines: list[Series]) -> list[str]:
        counted = sum(point.count for series in lines for point in series.points)
        as_topic = sum(series.as_topic.count for series in lines if series.as_topic)
        if self._as_topic and as_topic != counted:
            return [
                f"'{self._query}' counts {counted:,} posts with exactly that spelling;"
                f" `{self._as_topic[0]}` counts {as_topic:,}, under any name and in one sense."
            ]
        return [self._doubt] if self._doubt else []

    def _matching(self, node: Node, mode: MatchMode, chart: Chart) -> tantivy.Query:
        return to_count(self._desk.snapshot, node, mode, chart.scope.undated()).query

    def _with_topics(self) -> tuple[str, Node] | None:
        meant = interpret([self._query], self._desk.workspace.topics, by_meaning=False)
        if len(meant) != 1 or not meant[0].topics:
            return None
        return meant[0].query, resolve(self._desk, meant[0].query, self._mode).node

    def _doubted(self) -> str | None:
        """The words are the only check on the model. All dates count, so no range escapes it."""
        worded = self._matching(self._node, replace(self._mode, match="exact"), self._whole)
        queries = (self._matches, worded, all_of([self._matches, worded]))
        by_meaning, exact, both = map(self._desk.snapshot.posts.count, queries)
        if both < _LEAST_PRECISION * by_meaning:
            reason = (
                f"it takes in {by_meaning:,} posts, of which {f'only {both:,}' if both else 'none'}"
                " have its words, so many are likely to be about something else"
            )
        elif both < _LEAST_RECALL * exact:
            reason = f"it misses {exact - both:,} of the {exact:,} posts that have its words"
        else:
            return None
        return (
            f"The chart of '{self._query}' by meaning can't be trusted: over all dates {reason}."
            " No growth or spike is claimed for it; prefer exact matching."
        )

    def _spikes(self, chart: Chart, histogram: Histogram) -> list[Spike]:
        if not (found := chart.spikes(histogram)):
            return []
        tops = [int(histogram.top_posts[place]) for place, _ in found]
        with self._desk.workspace.db.read() as connection:
            posts = {post.id: as_discussion(post) for post in documents.listings(connection, tops)}
        starts, counts = chart.edges.tolist(), histogram.counts.tolist()
        return [
            Spike(date_of(starts[place]), counts[place], round(usual, 1), posts[top])
            for (place, usual), top in zip(found, tops, strict=True)
            if top in posts
        ]

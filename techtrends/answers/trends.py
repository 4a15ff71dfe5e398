"""Trend charts."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date
from typing import Annotated, Any, Literal

import tantivy

from techtrends.analysis.trends.buckets import Interval
from techtrends.answers.interpret import EVERY_SOURCE, InterpretRequest
from techtrends.answers.outages import Gap, gaps_in, notices_of, present_of
from techtrends.answers.parameters import (
    ONE_OR_MORE,
    QUERY_HELP,
    Interpret,
    Matching,
    Queries,
    within_dates,
)
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import resolve, scope_notices
from techtrends.answers.results import Discussion, as_discussion
from techtrends.errors import BadParameter
from techtrends.formats.tables import Table
from techtrends.index.charts import Chart, Growth, Point, with_dates
from techtrends.index.interpreter import InterpretedQuery, TopicPointer
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode, to_count
from techtrends.store import documents
from techtrends.times import IsoTime, date_of, iso_time
from techtrends.workspace import Workspace

# The default `min` of a chart by meaning; docs/methods.md has its measured precision.
DEFAULT_MIN = 0.5
_MOST_POINTS = 200_000
_LEAST_OVERLAP = 0.2


@dataclass
class Spike:
    start: date
    count: int
    expected: float
    # The bucket's most popular match.
    post: Discussion


@dataclass
class Series:
    query: str
    # Set with split=source.
    source: str | None = None
    points: list[Point] = field(default_factory=list)
    growth: Growth | None = None
    spikes: list[Spike] = field(default_factory=list)
    topic: TopicPointer | None = None


@dataclass
class BreakCause:
    date: date
    source: str
    cause: str


@dataclass
class TrendsReply(Reply):
    series: list[Series]
    breaks: list[date]
    break_causes: list[BreakCause]
    gaps: list[Gap]
    interval: Interval
    match: str
    min: float | None
    as_of: IsoTime | None
    notices: list[str]
    interpreted: list[InterpretedQuery] | None = None

    def table(self) -> Table:
        """A row for each series and bucket."""
        pairs = [(series, point) for series in self.series for point in series.points]
        before = [(series.query, series.source) for series, _ in pairs]
        after = [(self._breaks(*pair), self.min, self.as_of) for pair in pairs]
        return (
            Table({"query": str, "source": str}, before)
            .beside(Table.of(Point, (point for _, point in pairs)))
            .beside(Table({"break": str, "min": float | None, "as_of": IsoTime | None}, after))
        )

    def _breaks(self, series: Series, point: Point) -> str:
        return "; ".join(
            f"{change.source}: {change.cause}"
            for change in self.break_causes
            if point.start <= change.date <= point.end and series.source in (None, change.source)
        )


@dataclass(frozen=True)
class TrendsRequest(Matching[TrendsReply]):
    """Chart how often queries match, as a share of all posts."""

    path = "/trends"

    query: Annotated[Queries, about(f"Give several to compare. {QUERY_HELP}"), ONE_OR_MORE]
    _: KW_ONLY
    interval: Annotated[
        Interval | None, about("Calendar buckets in UTC, by default months; weeks begin on Monday.")
    ] = None
    split: Annotated[Literal["source"] | None, about("One series per query and source.")] = None
    interpret: Interpret = False

    def answer(self, desk: Desk) -> TrendsReply:
        mode, scope = self.mode("exact", "title"), self.scope(desk.snapshot)
        if not self.interpret:
            interval = self.interval or "month"
            scope = within_dates(scope, self.query)
            return _chart(desk, self.query, interval, mode, scope, bool(self.split))
        source = self.source or ((EVERY_SOURCE,) if self.split else ())
        given: dict[str, Any] = {"from_": self.from_, "to": self.to, "interval": self.interval}
        meant = InterpretRequest(self.query, match=mode.match, source=source, **given).answer(desk)
        if meant.link:
            raise BadParameter("query", "a link can't be charted; search for it instead.")
        chart = {name: getattr(meant, name) for name in (*given, "source")}
        queries = [each.query for each in meant.queries]
        reply = replace(self, query=queries, interpret=False, **chart).answer(desk)
        reply.interpreted = meant.queries
        if meant.source and not source and len(desk.snapshot.posts.sources) > 1:
            reply.notices.insert(
                0, f"Only {meant.source[0]} is counted; source 'all' adds the rest."
            )
        return reply


def _chart(
    desk: Desk,
    queries: Sequence[str],
    interval: Interval,
    mode: MatchMode,
    scope: Scope,
    split: bool,
) -> TrendsReply:
    workspace, snapshot = desk.workspace, desk.snapshot
    # Counting nearest neighbours would chart a top-k list, so meaning always has a threshold.
    if mode.match == "meaning" and mode.least_similarity is None:
        mode = replace(mode, least_similarity=DEFAULT_MIN)
    scope = replace(scope, with_text=scope.with_text or not mode.titles_only)
    resolved = [resolve(desk, query, mode) for query in queries]
    notices = scope_notices(snapshot, scope) + [n for each in resolved for n in each.notices]
    present = present_of(workspace)
    gaps = gaps_in(snapshot, scope, present)
    reply = TrendsReply(
        series=[],
        breaks=[],
        break_causes=[],
        gaps=gaps,
        interval=interval,
        match=mode.match,
        min=mode.least_similarity,
        as_of=iso_time(snapshot.manifest.as_of) if snapshot.is_published else None,
        notices=list(dict.fromkeys(notices + notices_of(gaps))),
    )
    dated = with_dates(snapshot.posts, scope, present)
    if dated is None:
        reply.series = [Series(q, topic=u.topic) for q, u in zip(queries, resolved, strict=True)]
        return reply

    whole = Chart(snapshot.posts, interval, dated, present)
    reply.break_causes = [BreakCause(date_of(day), *rest) for day, *rest in whole.breaks]
    reply.breaks = sorted({change.date for change in reply.break_causes})
    names = (dated.sources or snapshot.posts.census.source_names) if split else ()
    if len(whole.total) * len(queries) * max(len(names), 1) > _MOST_POINTS:
        raise BadParameter("interval", f"over {_MOST_POINTS:,} points in all.")
    scopes = {name: replace(dated, sources=(name,)) for name in names}
    charts = {
        name: Chart(snapshot.posts, interval, within, present) for name, within in scopes.items()
    }
    for query, meant in zip(queries, resolved, strict=True):
        for name in names or [""]:
            series = Series(query, name or None, topic=meant.topic)
            chart, within = charts.get(name, whole), scopes.get(name, dated)
            matches = to_count(snapshot, meant.node, mode, within.undated())
            _fill(series, workspace, chart, matches.query)
            if not split and matches.leading is not None:
                as_typed = replace(mode, match="exact")
                exact = to_count(snapshot, meant.node, as_typed, within.undated()).total
                both = snapshot.posts.count(matches.leading)
                reply.notices += _doubts(query, matches.total, exact, both)
            reply.series.append(series)
    return reply


def _doubts(query: str, by_meaning: int, exact: int, both: int) -> list[str]:
    if not exact or both >= _LEAST_OVERLAP * max(exact, by_meaning):
        return []
    return [
        f"For '{query}', meaning counts {by_meaning:,} posts over all dates, only {both:,} of them"
        f" among the {exact:,} that have the words. The model knows them poorly; prefer exact"
        " matching."
    ]


def _fill(series: Series, workspace: Workspace, chart: Chart, query: tantivy.Query) -> None:
    histogram = chart.histogram(query)
    series.points, series.growth = chart.points(histogram), chart.growth(query)
    if found := chart.spikes(histogram):
        tops = [int(histogram.top_posts[place]) for place, _ in found]
        with workspace.db.read() as connection:
            posts = {post.id: as_discussion(post) for post in documents.listings(connection, tops)}
        series.spikes = [
            Spike(
                series.points[place].start, series.points[place].count, round(usual, 1), posts[top]
            )
            for (place, usual), top in zip(found, tops, strict=True)
            if top in posts
        ]

"""Trend charts."""

from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date
from typing import Annotated, Any, Literal, NamedTuple

from techtrends.analysis.trends.buckets import Interval
from techtrends.answers.collections import InAnyCollection, Where, shelf_of
from techtrends.answers.interpret import EVERY_SOURCE, InterpretRequest
from techtrends.answers.outages import Gap, gaps_in, notices_of, present_of
from techtrends.answers.parameters import (
    ONE_OR_MORE,
    QUERY_HELP,
    Interpret,
    Queries,
    within_dates,
)
from techtrends.answers.post_series import PostSubject
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import resolve, scope_notices
from techtrends.answers.series import Series, Subject
from techtrends.errors import BadParameter
from techtrends.formats.tables import Table
from techtrends.index.charts import Chart
from techtrends.index.frame import AnyShelf, Frame, Point, with_dates
from techtrends.index.interpreter import InterpretedQuery
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode
from techtrends.times import IsoTime, date_of, iso_time

# The default `min` of a chart by meaning; docs/methods.md has its measured precision.
DEFAULT_MIN = 0.5
_MOST_POINTS = 200_000
_LAST_COLUMNS = {
    "break": str,
    "min": float | None,
    "as_of": IsoTime | None,
    "from": date,
    "to": date,
    "sources": str,
}


@dataclass
class BreakCause:
    date: date
    source: str
    cause: str
    # Set where it is a break for this query alone.
    query: str | None = None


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
    # The days and the sources that were counted.
    from_: date | None = None
    to: date | None = None
    sources: list[str] = field(default_factory=list)
    in_: Where = "title"

    def table(self) -> Table:
        """A row for each series and bucket."""
        pairs = [(series, point) for series in self.series for point in series.points]
        only = self.sources[0] if len(self.sources) == 1 else None
        before = [(series.query, series.source or only) for series, _ in pairs]
        after = [
            (self._breaks(*pair), self.min, self.as_of, *self._counted(*pair)) for pair in pairs
        ]
        return (
            Table({"query": str, "source": str}, before)
            .beside(Table.of(Point, (point for _, point in pairs)))
            .beside(Table(_LAST_COLUMNS, after))
        )

    def _breaks(self, series: Series, point: Point) -> str:
        return "; ".join(
            f"{change.source}: {change.cause}"
            for change in self.break_causes
            if point.start <= change.date <= point.end
            and series.source in (None, change.source)
            and change.query in (None, series.query)
        )

    def _counted(self, series: Series, point: Point) -> tuple[date, date, str]:
        assert self.from_ and self.to
        sources = series.source or "; ".join(self.sources)
        return max(point.start, self.from_), min(point.end, self.to), sources


class _Charting(NamedTuple):
    """All that a chart of one collection does not share with those of the others."""

    noun: str
    shelf: AnyShelf
    scope: Scope
    chart: type[Frame[Any]]
    subject: type[Subject[Any]]
    notices: list[str]


@dataclass(frozen=True)
class TrendsRequest(InAnyCollection[TrendsReply]):
    """Chart how often queries match, as a share of all posts, comments or jobs."""

    path = "/trends"

    query: Annotated[Queries, about(f"Give several to compare. {QUERY_HELP}"), ONE_OR_MORE]
    _: KW_ONLY
    interval: Annotated[
        Interval | None, about("Calendar buckets in UTC, by default months; weeks begin on Monday.")
    ] = None
    split: Annotated[Literal["source"] | None, about("One series per query and source.")] = None
    interpret: Interpret = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.only_counts_exactly()

    def answer(self, desk: Desk) -> TrendsReply:
        if not self.interpret:
            return self._chart(desk)
        source = self.source or ((EVERY_SOURCE,) if self.split else ())
        given: dict[str, Any] = {"from_": self.from_, "to": self.to, "interval": self.interval}
        match = self.mode("exact", "title").match
        asked = InterpretRequest(self.query, match=match, in_=self.in_, source=source, **given)
        meant = asked.answer(desk)
        chart = {name: getattr(meant, name) for name in (*given, "source")}
        queries = [each.query for each in meant.queries]
        reply = replace(self, query=queries, interpret=False, **chart).answer(desk)
        reply.interpreted = meant.queries
        if meant.source and not source and len(shelf_of(desk.snapshot, self.in_).sources) > 1:
            reply.notices.insert(
                0, f"Only {meant.source[0]} is counted; source 'all' adds the rest."
            )
        return reply

    def _charting(self, desk: Desk, mode: MatchMode) -> _Charting:
        snapshot = desk.snapshot
        scope = within_dates(self.scope(snapshot), self.query)
        if collection := self.collection:
            shelf = collection.shelf(snapshot)
            notices = collection.notices(shelf, scope)
            return _Charting(
                collection.noun, shelf, scope, collection.chart, collection.subject, notices
            )
        scope = replace(scope, with_text=scope.with_text or not mode.titles_only)
        notices = scope_notices(snapshot, scope)
        return _Charting("posts", snapshot.posts, scope, Chart, PostSubject, notices)

    def _chart(self, desk: Desk) -> TrendsReply:
        mode, interval = self.mode("exact", "title"), self.interval or "month"
        # Counting nearest neighbours would chart a top-k list, so meaning always has a threshold.
        if mode.match == "meaning" and mode.least_similarity is None:
            mode = replace(mode, least_similarity=DEFAULT_MIN)
        noun, shelf, scope, new_chart, new_subject, notices = self._charting(desk, mode)
        resolved = [(query, resolve(desk, query, mode)) for query in self.query]
        notices += [notice for _, meant in resolved for notice in meant.notices]
        present = present_of(desk.workspace)
        gaps = gaps_in(shelf, scope, present)
        reply = TrendsReply(
            series=[],
            breaks=[],
            break_causes=[],
            gaps=gaps,
            interval=interval,
            match=mode.match,
            min=mode.least_similarity,
            as_of=iso_time(shelf.as_of) if desk.snapshot.is_published and shelf.as_of else None,
            notices=list(dict.fromkeys(notices + notices_of(gaps, noun))),
            in_=self.in_ or "title",
        )
        dated = with_dates(shelf, scope, present)
        if dated is None:
            reply.series = [Series(query, topic=meant.topic) for query, meant in resolved]
            return reply

        whole = new_chart(shelf, interval, dated, present)
        reply.from_, reply.to = map(date_of, whole.range)
        reply.sources = list(dated.sources or whole.sources)
        causes = [BreakCause(date_of(day), source, cause) for day, source, cause in whole.breaks]
        names = (dated.sources or shelf.census.source_names) if self.split else ()
        if len(whole.total) * len(resolved) * max(len(names), 1) > _MOST_POINTS:
            raise BadParameter("interval", f"over {_MOST_POINTS:,} points in all.")
        charts: dict[str | None, Frame[Any]] = {name: whole.of_source(name) for name in names}
        for query, meant in resolved:
            subject, lines = new_subject(desk, noun, query, meant.node, mode, whole), []
            for name, chart in (charts or {None: whole}).items():
                lines.append(Series(query, name, topic=meant.topic))
                own = subject.fill(lines[-1], chart)
                causes += [BreakCause(date_of(day), at, why, query) for day, at, why in own]
            reply.series += lines
            reply.notices += subject.notices(lines)
        reply.break_causes = sorted(causes, key=lambda change: change.date)
        reply.breaks = sorted({change.date for change in causes})
        return reply

"""The rising or popular terms of a window."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated, Literal

import numpy as np
from dateutil.relativedelta import relativedelta
from typing_extensions import TypedDict

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.popular import popular_terms
from techtrends.analysis.terms.report import Term, TermReport, Window
from techtrends.analysis.terms.rising import rising_terms
from techtrends.analysis.terms.study import reach
from techtrends.analysis.trends.buckets import Buckets
from techtrends.analysis.trends.selection import without_trickles
from techtrends.answers.collections import InAnyCollection, Where, noun_of, shelf_of
from techtrends.answers.comment_query import for_comments
from techtrends.answers.comment_terms import CommentStudy
from techtrends.answers.narrowing import Narrowing
from techtrends.answers.outages import gaps_in, notices_of, present_of
from techtrends.answers.parameters import Limit
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import resolve
from techtrends.effort import checkpoint
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.frame import AnyShelf
from techtrends.index.query import EVERYTHING, Field, Node, wanted, wanted_tokens
from techtrends.index.scope import Scope
from techtrends.preprocess.tokens import tokens
from techtrends.store import documents
from techtrends.times import DAY, date_of, day_of

Kind = Literal["rising", "popular"]
_LONG_WINDOW_DAYS = 366
# Without dates, a week gives way to these until there are so many terms, whatever the limit.
_WIDER_DAYS, _FULL_LIST = (30, 90, 365), 8
# A window with so many items is quiet rather than thin, and a wider one would only be slow.
_AMPLE_ITEMS = 20_000

DateRange = TypedDict("DateRange", {"from": date, "to": date})


@dataclass
class Bucket:
    start: date
    total: int


@dataclass
class TermList(Reply):
    kind: Kind
    from_: date
    to: date
    total: int
    baseline: DateRange | None
    note: str | None
    buckets: list[Bucket]
    results: list[Term]
    in_: Where = "title"


@dataclass(frozen=True, kw_only=True)
class TopicsRequest(InAnyCollection[TermList], Narrowing[TermList]):
    """The words and phrases of a window's titles, comments or jobs; by default, of the newest.

    Without dates, the window is the shortest of 7, 30, 90 and 365 days that fills a list
    or holds 20,000 items, and for jobs the newest 12 months.
    With a query, they are what is said with it: the terms of the posts that match it.
    """

    path = "/topics"

    kind: Annotated[Kind, about("Terms that rose, or those in the most posts.")] = "rising"
    limit: Limit = 20

    def __post_init__(self) -> None:
        super().__post_init__()
        self.only_counts_exactly()

    def answer(self, desk: Desk) -> TermList:
        shelf, asked = shelf_of(desk.snapshot, self.in_), self.scope(desk.snapshot)
        scope = asked.newest_week(_newest(shelf, asked.undated()))
        if scope.last_day is None:
            scope = asked.newest_week(shelf.census.span(Scope()))
        first, last = scope.first_day or 0, scope.last_day or scope.first_day or 0
        if self.in_ == "jobs":
            found = self._terms(desk, shelf, asked, *_months_of_jobs(shelf, asked, last))
            return replace(found, results=found.results[: self.limit])
        best = widest = self._terms(desk, shelf, asked, first, last)
        oldest, _ = shelf.census.span(asked.undated()) or (first, last)
        for days in _WIDER_DAYS if asked == asked.undated() else ():
            if len(best.results) >= _FULL_LIST or widest.total >= _AMPLE_ITEMS or first <= oldest:
                break
            first = max(last - days + 1, oldest)
            widest = self._terms(desk, shelf, asked, first, last)
            if len(widest.results) > len(best.results):
                why = f"A week has too few terms, so these are of {last - first + 1} days."
                best = replace(widest, note=f"{why} {widest.note or ''}".strip())
        return replace(best, results=best.results[: self.limit])

    def _terms(self, desk: Desk, shelf: AnyShelf, asked: Scope, first: int, last: int) -> TermList:
        limit = max(self.limit, _FULL_LIST)
        checkpoint(costly=last - first > _LONG_WINDOW_DAYS)
        # Days before the first post or after the last would only stretch the baseline.
        oldest, newest = shelf.census.span(asked.undated()) or (first, last)
        start = max(first, oldest)
        window = Window(start * DAY, (max(start, min(last, newest)) + 1) * DAY)
        if self.collection and isinstance(shelf, CommentShelf):
            node, notices = self._narrowing(desk)
            notices += self.collection.notices(shelf, asked)
            within = for_comments(desk, node)
            knowing = shelf.knowing(within, desk.workspace.topics)
            study = CommentStudy(desk, knowing, within, asked, window, self.collection.talk)
            report = study.report(self.kind, limit + len([*wanted(node)]))
        else:
            studied = replace(asked, first_day=max(reach(window) // DAY, 0), last_day=last)
            ids, node, notices = self.narrowed(desk, studied, "title")
            own = len([*wanted(node)])
            report = _report(desk, self.kind, ids.astype(np.int32), window, limit + own)
        terms = [term for term in report.terms if not _repeats(term, node)][:limit]
        for term in terms if self.query else ():
            term.query = f"{self.query} {term.query}"
        gaps = gaps_in(shelf, asked, present_of(desk.workspace))
        notes = notices + notices_of(gaps, noun_of(self.in_))
        # A notice says better why a window is empty.
        notes += [report.note or ""] if report.total or not notices else []
        return TermList(
            self.kind,
            date_of(first),
            date_of(last),
            report.total,
            _dates(report.baseline) if report.baseline else None,
            " ".join(filter(None, notes)) or None,
            [Bucket(date_of(start // DAY), total) for start, total in report.buckets],
            terms,
            self.in_ or "title",
        )

    def _narrowing(self, desk: Desk) -> tuple[Node, list[str]]:
        if self.query is None:
            return EVERYTHING, []
        resolved = resolve(desk, self.query, self.mode("exact", "title"))
        return resolved.node, resolved.notices


def _newest(shelf: AnyShelf, scope: Scope) -> tuple[int, int] | None:
    """The days in scope, less any late replies after the last thread."""
    span = shelf.census.span(scope)
    if span and isinstance(shelf, CommentShelf):
        return span[0], int(np.flatnonzero(without_trickles(shelf.census.totals(scope).by_day))[-1])
    return span


def _months_of_jobs(shelf: AnyShelf, asked: Scope, last: int) -> tuple[int, int]:
    """A window without an end runs to the newest month's, and one without a start is a year."""
    if asked.last_day is None:
        newest = max(last, *shelf.census.span(asked.undated()) or (last,))
        last = int(Buckets.covering("month", newest, newest).edges[-1]) - 1
    year_before = max(day_of(date_of(last + 1) - relativedelta(years=1)), 0)
    return year_before if asked.first_day is None else asked.first_day, last


def _report(desk: Desk, kind: Kind, ids: np.ndarray, window: Window, limit: int) -> TermReport:
    snapshot, settings = desk.snapshot, desk.workspace.settings.topics
    columns, census = snapshot.posts.columns, snapshot.posts.census
    breaks = [cut for name in census.source_names for cut in census.source(name).changes]
    with desk.workspace.db.read() as connection:
        corpus = Corpus(
            snapshot.posts.titles.vocabulary,
            desk.workspace.topics,
            among=ids,
            time=columns.time,
            link=columns.link,
            titles=partial(snapshot.posts.titles.of, breaks=breaks),
            read=partial(documents.titles, connection),
        )
        if not corpus.between(*window).any():
            return TermReport(0, [], [], note="There are no posts in this window.")
        if kind == "popular":
            return popular_terms(corpus, window, limit=limit)
        rate, links = settings.false_discovery_rate, settings.min_links
        return rising_terms(corpus, window, limit=limit, min_links=links, false_discovery_rate=rate)


def _repeats(term: Term, query: Node) -> bool:
    """Whether a term only says again what was asked for."""
    topics = {part.value for part in wanted(query) if isinstance(part, Field)}
    return term.topic in topics or set(tokens(term.term)) <= set(wanted_tokens(query))


def _dates(window: Window) -> DateRange:
    return {"from": date_of(window.start // DAY), "to": date_of((window.end - 1) // DAY)}

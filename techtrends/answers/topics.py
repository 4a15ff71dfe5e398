"""The rising or popular terms of a window."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated, Literal

import numpy as np
from typing_extensions import TypedDict

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.popular import popular_terms
from techtrends.analysis.terms.report import Term, TermReport, Window
from techtrends.analysis.terms.rising import rising_terms
from techtrends.analysis.terms.study import reach
from techtrends.answers.collections import InAnyCollection, Where, noun_of, shelf_of
from techtrends.answers.comment_query import for_comments
from techtrends.answers.comment_terms import CommentStudy
from techtrends.answers.narrowing import Narrowing
from techtrends.answers.outages import gaps_in, notices_of, present_of
from techtrends.answers.parameters import Limit
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import resolve
from techtrends.answers.term_windows import week_and_wider
from techtrends.effort import checkpoint
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.frame import AnyShelf
from techtrends.index.query import EVERYTHING, Field, Node, wanted, wanted_tokens
from techtrends.index.scope import Scope
from techtrends.preprocess.tokens import tokens
from techtrends.store import documents
from techtrends.times import DAY, date_of

Kind = Literal["rising", "popular"]
_LONG_WINDOW_DAYS = 366
# A window gives way to a wider one until there are so many terms, whatever the limit.
_FULL_LIST = 8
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
        windows = self.collection.term_windows if self.collection else week_and_wider
        narrowest, *wider = windows(shelf, asked)
        best = widest = self._terms(desk, shelf, asked, *narrowest)
        for first, last in wider:
            if len(best.results) >= _FULL_LIST or widest.total >= _AMPLE_ITEMS:
                break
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
        start = min(max(first, oldest), last)
        window = Window(start * DAY, (max(start, min(last, newest)) + 1) * DAY)
        if self.collection and isinstance(shelf, CommentShelf):
            node, notices = self._narrowing(desk)
            notices += self.collection.notices(shelf, asked)
            within = for_comments(desk, node)
            knowing = shelf.knowing(within, desk.topics)
            study = CommentStudy(desk, knowing, within, asked, window, self.collection.talk)
            report = study.report(self.kind, limit + len([*wanted(node)]))
        else:
            studied = replace(asked, first_day=max(reach(window) // DAY, 0), last_day=last)
            ids, node, notices = self.narrowed(desk, studied, "title")
            own = len([*wanted(node)])
            report = _report(desk, self.kind, ids.astype(np.int32), window, limit + own)
        terms = [term for term in report.terms if not _repeats(term, node)][:limit]
        if report.terms and not terms:
            report.note = "Only the query's own words stand out."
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


def _report(desk: Desk, kind: Kind, ids: np.ndarray, window: Window, limit: int) -> TermReport:
    snapshot, settings = desk.snapshot, desk.workspace.settings.topics
    columns, census = snapshot.posts.columns, snapshot.posts.census
    breaks = [cut for name in census.source_names for cut in census.source(name).changes]
    with desk.workspace.db.read() as connection:
        corpus = Corpus(
            snapshot.posts.titles.vocabulary,
            desk.topics,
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

"""Business events: one row for each company, event and story."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, WithJsonSchema

from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.answers.narrowing import Narrowing
from techtrends.answers.parameters import MOST_RESULTS, ONE_OR_MORE, Name, Paged
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.results import discussion_url
from techtrends.effort import checkpoint
from techtrends.index.paging import Cursor, cut_named
from techtrends.index.scope import Scope
from techtrends.store import companies, documents, posts
from techtrends.store.company_news import CompanyEvent, EventFilter, company_events
from techtrends.store.documents import ListedPost
from techtrends.times import IsoTime, iso_time

_PAGE_SIZE = 50


def _kind(typed: str) -> str:
    if typed.lower() not in EVENT_NAMES:
        raise ValueError(f"there are only {', '.join(EVENT_NAMES)}")
    return typed.lower()


Kind = Annotated[
    str, AfterValidator(_kind), WithJsonSchema({"type": "string", "enum": [*EVENT_NAMES]})
]


@dataclass
class EventRow:
    time: IsoTime
    event: str
    company: str | None
    company_name: str
    sentence: str
    confidence: float
    story: int | None
    posts: int
    post: int
    title: str
    url: str | None
    discussion: str | None


@dataclass
class EventList(Reply):
    total: int
    results: list[EventRow]
    next: str | None
    notices: list[str]


@dataclass(frozen=True, kw_only=True)
class EventsRequest(Narrowing[EventList], Paged[EventList]):
    """Business events by company, newest first. CSV has them all, unless `limit` is given."""

    path = "/events"

    company: Annotated[
        Name | None, about("An id or any name of a company, in the base or outside it.")
    ] = None
    event: Annotated[
        Sequence[Kind], about("Kinds of event; repeat it for several."), ONE_OR_MORE
    ] = ()

    def answer(self, desk: Desk) -> EventList:
        scope, notices = self.scope(desk.current), list[str]()
        with desk.workspace.db.read() as connection:
            start = self.place or Cursor(desk.current.name, posts.newest_id(connection))
        wanted = EventFilter(*self.seconds(), self.event, posts=range(start.newest + 1))
        if self.query or scope.undated() != Scope():
            ids, _, notices = self.narrowed(desk, scope, "all")
            wanted = wanted._replace(posts=set(ids[ids <= start.newest].tolist()))
        with desk.workspace.db.read() as connection:
            if typed := (self.company or "").strip():
                known = companies.resolve_company(connection, typed)
                wanted = wanted._replace(company_id=known, company_name=None if known else typed)
            found = company_events(connection, wanted)
            size = self.limit or (len(found) if self.format == "csv" else _PAGE_SIZE)
            checkpoint(costly=size > 5 * MOST_RESULTS)
            page, following = cut_named([str(event.position) for event in found], size, start)
            reports = documents.listings(connection, [event.clearest.post for event in found[page]])
        return EventList(
            len(found), list(map(_row, found[page], reports)), self.next(following), notices
        )


def _row(event: CompanyEvent, post: ListedPost) -> EventRow:
    first, clearest, story, count = event
    return EventRow(
        iso_time(first.time),
        first.event,
        first.company,
        clearest.company_name,
        clearest.sentence,
        round(clearest.confidence, 3),
        story,
        count,
        post.id,
        post.title,
        post.url,
        discussion_url(post),
    )

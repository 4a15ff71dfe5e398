"""Business events: a list of them, and one in full."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from sqlalchemy import Connection

from techtrends.answers.event_filters import EventFilters
from techtrends.answers.event_rows import EventRow, rows_of, table_of
from techtrends.answers.parameters import MOST_RESULTS, AboutMergeable, Id, Paged
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.batches import batched
from techtrends.effort import checkpoint
from techtrends.errors import NotFound
from techtrends.formats.tables import Table
from techtrends.index.paging import Cursor
from techtrends.store import event_records, redirects
from techtrends.store.event_records import Selection

_PAGE_SIZE = 50
_READ_AT_ONCE = 1000


@dataclass
class EventList(Reply):
    total: int
    results: list[EventRow]
    next: str | None
    notices: list[str]
    # Names to ask for, where `company` is no firm's whole name.
    suggestions: list[str] = field(default_factory=list)

    def table(self) -> Table:
        return table_of(self.results)


@dataclass(frozen=True, kw_only=True)
class EventsRequest(EventFilters[EventList], Paged[EventList]):
    """Business events, newest first. CSV has them all, unless `limit` is given."""

    path = "/events"

    group: Annotated[
        Literal["event", "none"] | None,
        about("One row for each event, and not for each firm in it."),
    ] = None
    format: Annotated[
        Literal["json", "csv", "atom"], about("CSV is the rows; Atom has an entry for each event.")
    ] = "json"  # type: ignore[assignment]

    def answer(self, desk: Desk) -> EventList:
        wanted, notices, suggestions = self.selected(desk)
        with desk.workspace.db.read() as connection:
            start = self.place or Cursor(desk.current.name, event_records.newest_id(connection))
            by_party = self.group != "event" and self.format != "atom"
            wanted = wanted._replace(newest=start.newest, by_party=by_party)
            total = event_records.count(connection, wanted)
            size = self.limit or (total if self.format == "csv" else _PAGE_SIZE)
            checkpoint(costly=size > 5 * MOST_RESULTS)
            rows = _page(connection, wanted, size, start)
            following, end = None, start.offset + size
            if end < total:
                seen = event_records.checksum(connection, wanted, end)
                following = start._replace(offset=end, seen=seen)
        return EventList(total, rows, self.next(following), notices, suggestions)


def _page(connection: Connection, wanted: Selection, size: int, start: Cursor) -> list[EventRow]:
    start.check_sum(event_records.checksum(connection, wanted, start.offset))
    rows = []
    for some in batched(event_records.page(connection, wanted, size, start.offset), _READ_AT_ONCE):
        checkpoint()
        rows += rows_of(connection, some)
    return rows


@dataclass
class EventDetails(EventRow, Reply):
    def table(self) -> Table:
        return table_of([self])


@dataclass(frozen=True)
class EventRequest(AboutMergeable[EventDetails]):
    """One event, with every post that reports it."""

    path = "/events/{id}"

    id: Annotated[Id, about("The event's id.", examples=[1])]

    def answer(self, desk: Desk) -> EventDetails:
        with desk.workspace.db.read() as connection:
            record_id = redirects.current_id(connection, "event", self.id)
            if found := rows_of(connection, [(record_id, 0)], all_threads=True):
                return EventDetails(**vars(found[0]))
        raise NotFound(f"There is no event with the id {self.id}.")

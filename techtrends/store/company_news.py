"""What posts say about companies: events grouped by story, and the newest mentions."""

from collections import defaultdict
from collections.abc import Collection, Container, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from techtrends.preprocess.tokens import fold
from techtrends.store.database import as_json
from techtrends.store.stories import story_ids


class EventFilter(NamedTuple):
    # Seconds since 1970, the end excluded.
    start: int
    end: int
    events: Collection[str] = ()
    company_id: str | None = None
    # For a firm outside the base.
    company_name: str | None = None
    # Only what these posts report.
    posts: Container[int] | None = None


class EventReport(NamedTuple):
    """One post's word that an event happened to a company."""

    time: int
    post: int
    event: str
    company: str | None
    company_name: str
    sentence: str
    in_title: bool
    confidence: float

    @property
    def subject(self) -> str:
        return self.company or f" {fold(self.company_name)}"


class CompanyEvent(NamedTuple):
    """All reports of one company, event and story."""

    first: EventReport
    clearest: EventReport
    story: int | None
    posts: int

    @property
    def position(self) -> tuple[int, int, str, str]:
        """Unique, and the order of the list."""
        return self.first.time, self.first.post, self.first.event, self.first.subject


def company_events(connection: Connection, wanted: EventFilter) -> list[CompanyEvent]:
    """Newest first. An event that names no firm is left out."""
    reports = _reports(connection, wanted)
    stories = story_ids(connection, list({report.post for report in reports}))
    groups: dict[tuple[str, str, int], list[EventReport]] = defaultdict(list)
    for report in reports:
        groups[report.subject, report.event, stories.get(report.post, -report.post)].append(report)
    events = [
        CompanyEvent(
            group[0],
            max(group, key=lambda report: (report.confidence, report.in_title)),
            stories.get(group[0].post),
            len({report.post for report in group}),
        )
        for group in groups.values()
    ]
    return sorted(events, key=lambda event: event.position, reverse=True)


def recent_mentions(
    connection: Connection, company_id: str, start: int, end: int, limit: int
) -> Sequence[Any]:
    """Rows of a post's id, title and time, and its mention's other columns; newest first."""
    rows = connection.exec_driver_sql(
        """
        SELECT id, title, time, mention, in_title, start, end, confidence
        FROM mentions CROSS JOIN posts ON id = post_id
        WHERE company_id = ? AND time >= ? AND time < ? ORDER BY time DESC, id DESC LIMIT ?
        """,
        (company_id, start, end, limit),
    )
    return rows.all()


def post_count(connection: Connection, company_id: str) -> int:
    query = "SELECT count(*) FROM mentions WHERE company_id = ?"
    return connection.exec_driver_sql(query, (company_id,)).scalar_one()


def _reports(connection: Connection, wanted: EventFilter) -> list[EventReport]:
    """Oldest first."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT time, post_id, event, companies.id, coalesce(name, company_name) AS shown,
            sentence, in_title, confidence
        FROM events CROSS JOIN posts ON posts.id = post_id
        LEFT JOIN companies ON companies.id = company_id
        WHERE shown IS NOT NULL AND time >= :start AND time < :end
            {"AND event IN (SELECT value FROM json_each(:events))" if wanted.events else ""}
            {"AND company_id = :company_id" if wanted.company_id else ""}
        ORDER BY time, post_id
        """,
        wanted._asdict() | {"events": as_json(wanted.events)},
    )
    reports = list(map(EventReport._make, rows))
    if wanted.company_name is not None:
        reports = [r for r in reports if r.subject == f" {fold(wanted.company_name.strip())}"]
    return reports if wanted.posts is None else [r for r in reports if r.post in wanted.posts]

"""Events as lists show them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from techtrends.analysis.event_records.summing import is_summed
from techtrends.analysis.events.records import Role, Status
from techtrends.answers.results import Discussion, as_discussion, discussion_url
from techtrends.formats.tables import Table
from techtrends.store import event_records
from techtrends.times import IsoTime, iso_time

_MOST_THREADS = 5


@dataclass
class Money:
    value: int
    currency: str

    def __str__(self) -> str:
        return f"{self.currency} {self.value:,}"


@dataclass
class EventParty:
    company: str | None
    company_name: str
    role: Role | None

    def __str__(self) -> str:
        return f"{self.company_name} ({self.role})" if self.role else self.company_name


@dataclass
class EventReport(Discussion):
    sentence: str
    story: int | None


@dataclass
class EventRow:
    """One firm in one event. Where a row is the whole event, that is its first party."""

    # Of the first report.
    time: IsoTime
    event: str
    company: str | None
    company_name: str
    # From `post`, which says it most clearly.
    sentence: str
    confidence: float
    story: int | None
    posts: int
    post: int
    title: str
    url: str | None
    discussion: str | None
    id: int
    role: Role | None
    status: Status | None
    # When the status last moved.
    updated: IsoTime
    amount: Money | None
    headcount: int | None
    # The report that states that figure: `post`, if it does.
    figure_post: int | None
    figure_sentence: str | None
    # Whether the monthly sums count that figure.
    in_sums: bool
    parties: list[EventParty]
    # The most discussed reports; for one event alone, all of them in order of time.
    threads: list[EventReport]

    @property
    def further_evidence(self) -> str | None:
        return None if self.figure_sentence == self.sentence else self.figure_sentence

    @property
    def facts(self) -> list[str]:
        jobs = self.headcount and f"{self.headcount:,} jobs"
        return [str(fact) for fact in (self.status, self.amount, jobs) if fact]


def rows_of(
    connection: Connection, listed: Sequence[Sequence[int]], all_threads: bool = False
) -> list[EventRow]:
    """Takes records' ids, each with a party's place, or with 0 for the whole event."""
    records = event_records.by_ids(connection, {record_id for record_id, _ in listed})
    parties = _by_record(event_records.parties(connection, records))
    reports = _by_record(event_records.reports(connection, records))
    rows = []
    for record_id, place in listed:
        if not (posts := {post.id: post for post in reports[record_id]}):
            continue
        record, party = records[record_id], parties[record_id][max(place - 1, 0)]
        evidence = party if place else record
        post = posts.get(evidence.post_id) or reports[record_id][0]
        busiest = sorted(posts.values(), key=lambda each: -(each.comments or 0))
        threads = posts.values() if all_threads else busiest[:_MOST_THREADS]
        stating = next((each for each in (post, *busiest) if each.states_figure), None)
        row = EventRow(
            time=iso_time(record.time),
            event=record.event,
            company=party.company_id,
            company_name=party.name,
            sentence=evidence.sentence,
            confidence=round(evidence.confidence, 3),
            story=post.story_id,
            posts=record.posts,
            post=post.id,
            title=post.title,
            url=post.url,
            discussion=next(filter(None, map(discussion_url, [post, *busiest])), None),
            id=record_id,
            role=party.role,
            status=record.status,
            updated=iso_time(record.updated),
            amount=Money(record.amount, record.currency) if record.amount else None,
            headcount=record.headcount,
            figure_post=stating and stating.id,
            figure_sentence=stating and stating.sentence,
            in_sums=_is_summed(record, reports[record_id]),
            parties=[EventParty(one.company_id, one.name, one.role) for one in parties[record_id]],
            threads=list(map(_report, threads)),
        )
        rows.append(row)
    return rows


def summed_ids(connection: Connection, records: Sequence[Any]) -> list[int]:
    reports = _by_record(event_records.reports(connection, (record.id for record in records)))
    return [record.id for record in records if _is_summed(record, reports[record.id])]


def _is_summed(record: Any, reports: list[Any]) -> bool:
    said = [(report.sentence, report.states_figure) for report in reports]
    return is_summed(record.event, record.status, said)


def _by_record(rows: Iterable[Any]) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.record_id].append(row)
    return grouped


def _report(post: Any) -> EventReport:
    return EventReport(**vars(as_discussion(post)), sentence=post.sentence, story=post.story_id)


def table_of(rows: Sequence[EventRow]) -> Table:
    columns = {"amount": int | None, "currency": str | None, "parties": str, "threads": str}
    cells = [
        [
            row.amount and row.amount.value,
            row.amount and row.amount.currency,
            "; ".join(map(str, row.parties)),
            " ".join(thread.discussion for thread in row.threads if thread.discussion),
        ]
        for row in rows
    ]
    return Table.of(EventRow, rows).beside(Table(columns, cells))

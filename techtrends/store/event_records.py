"""Reading the records of events: lists, sums, and the posts behind each."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, NamedTuple

import orjson
from sqlalchemy import Connection

from techtrends.analysis.events.names import firm_key
from techtrends.analysis.events.records import CALLED_OFF
from techtrends.store.database import LISTED, as_json

_IN = "IN (SELECT value FROM json_each(:{}))".format
_POST = "source, source_id, channel, title, url, discussion, votes, comments"


class NamedFirm(NamedTuple):
    company: str | None
    name: str
    key: str


class Selection(NamedTuple):
    """Some records, newest first. An empty collection, or None, asks for all."""

    # Seconds since 1970, the end excluded.
    start: int
    end: int
    dated_by: Literal["time", "updated"] = "time"
    events: Collection[str] = ()
    statuses: Collection[str] = ()
    firms: Collection[NamedFirm] | None = None
    # Only what one of these posts reports.
    posts: Collection[int] | None = None
    newest: int = 2**62
    # Whether a row is a party to a record, and not the record.
    by_party: bool = False

    @property
    def rows(self) -> str:
        """What follows FROM."""
        party = f"(company_id {_IN('ids')} OR name_key {_IN('keys')})"
        reported = f"SELECT record_id FROM event_claims WHERE post_id {_IN('posts')}"
        conditions = {
            f"{self.dated_by} >= :start AND {self.dated_by} < :end AND +id <= :newest": True,
            f"event {_IN('events')}": self.events,
            f"status {_IN('statuses')}": self.statuses,
            f"id IN ({reported} AND sentence IS NOT NULL)": self.posts is not None,
            f"id IN (SELECT record_id FROM event_parties WHERE {party})": self.firms is not None,
            party: self.firms is not None and self.by_party,
        }
        parties = "CROSS JOIN event_parties ON record_id = id" if self.by_party else ""
        return f"event_records {parties} WHERE {' AND '.join(filter(conditions.get, conditions))}"

    def ask(self, connection: Connection, query: str, **more: Collection[int]) -> Sequence[Any]:
        firms = self.firms or ()
        lists = {
            "events": self.events,
            "statuses": self.statuses,
            "posts": self.posts or (),
            "ids": [firm.company for firm in firms if firm.company],
            "keys": [firm.key for firm in firms if not firm.company],
            **more,
        }
        given = self._asdict() | {name: as_json(values) for name, values in lists.items()}
        return connection.exec_driver_sql(query, given).all()


def newest_id(connection: Connection) -> int:
    return connection.exec_driver_sql("SELECT max(id) FROM event_records").scalar() or 0


def reporting_posts(connection: Connection) -> list[int]:
    query = "SELECT json_group_array(post_id) FROM event_claims"
    return orjson.loads(connection.exec_driver_sql(query).scalar_one())


def count(connection: Connection, wanted: Selection) -> int:
    if wanted.by_party and wanted.firms is None:
        query = f"SELECT total(parties) FROM {wanted._replace(by_party=False).rows}"
    else:
        query = f"SELECT count(*) FROM {wanted.rows}"
    return int(wanted.ask(connection, query)[0][0])


def _listed(wanted: Selection, limit: int, offset: int = 0) -> str:
    place, then = ("place", ", place") if wanted.by_party else ("0", "")
    return (
        f"SELECT id, {place} AS place FROM {wanted.rows}"
        f" ORDER BY {wanted.dated_by} DESC, id DESC{then} LIMIT {limit} OFFSET {offset}"
    )


def page(connection: Connection, wanted: Selection, limit: int, offset: int) -> Sequence[Any]:
    """Each row's record, and its party's place there."""
    return wanted.ask(connection, _listed(wanted, limit, offset))


def checksum(connection: Connection, wanted: Selection, rows: int) -> int:
    """Of the list's first rows, in any order."""
    mixed = "(id * 40503 + place) % 1000003"
    query = f"SELECT sum(({mixed}) * ({mixed}) % 2147483647) FROM ({_listed(wanted, rows)})"
    return (wanted.ask(connection, query)[0][0] or 0) % 2**32


def by_ids(connection: Connection, record_ids: Iterable[int]) -> dict[int, Any]:
    rows = connection.exec_driver_sql(
        f"SELECT * FROM event_records WHERE id IN {LISTED}", (as_json(record_ids),)
    )
    return {row.id: row for row in rows.all()}


def parties(connection: Connection, record_ids: Iterable[int]) -> Sequence[Any]:
    query = f"SELECT * FROM event_parties WHERE record_id IN {LISTED} ORDER BY record_id, place"
    return connection.exec_driver_sql(query, (as_json(record_ids),)).all()


def reports(connection: Connection, record_ids: Iterable[int]) -> Sequence[Any]:
    """The posts of the records with their sentences and stories, oldest first."""
    return connection.exec_driver_sql(
        f"""
        SELECT record_id, min(part), sentence, id, time, {_POST}, story_id, EXISTS (
            SELECT 1 FROM found_events AS found
            JOIN event_records AS record ON record.id = record_id
            WHERE found.post_id = posts.id AND found.sentence = event_claims.sentence
                AND (found.amount = record.amount OR found.headcount = record.headcount)
        ) AS states_figure
        FROM event_claims CROSS JOIN posts ON id = event_claims.post_id
        LEFT JOIN story_posts ON story_posts.post_id = id
        WHERE record_id IN {LISTED} AND sentence IS NOT NULL
        GROUP BY record_id, id ORDER BY time, id
        """,
        (as_json(record_ids),),
    ).all()


def firms_beginning(connection: Connection, typed: str, limit: int) -> list[NamedFirm]:
    """Parties whose name begins so: that very name first, then those with the most events."""
    key = firm_key(typed)
    rows = connection.exec_driver_sql(
        """
        SELECT company_id, max(name), name_key FROM event_parties
        WHERE name_key >= ?1 AND name_key < ?2 AND ?1 != '' GROUP BY company_id, name_key
        ORDER BY name_key = ?1 DESC, count(*) DESC, name_key LIMIT ?3
        """,
        (key, key + "\U0010ffff", limit),
    )
    return list(map(NamedFirm._make, rows))


def with_figures(connection: Connection, wanted: Selection) -> Sequence[Any]:
    query = f"SELECT id, event, status FROM {wanted.rows} AND coalesce(amount, headcount)"
    return wanted.ask(connection, query)


def sums(connection: Connection, wanted: Selection, summed: Collection[int]) -> Sequence[Any]:
    """By month, kind and currency, newest first. Only the `summed` records add to a figure."""
    stands = f"FILTER (WHERE id {_IN('summed')})"
    return wanted.ask(
        connection,
        f"""
        SELECT strftime('%Y-%m', {wanted.dated_by}, 'unixepoch') AS month, event, currency,
            count(*) AS events, count(*) FILTER (WHERE status IN {CALLED_OFF}) AS called_off,
            total(amount) {stands} AS amount, count(amount) {stands} AS with_amount,
            total(headcount) {stands} AS headcount, count(headcount) {stands} AS with_headcount
        FROM {wanted.rows} GROUP BY 1, 2, 3 ORDER BY 1 DESC, 2, 3
        """,
        summed=summed,
    )

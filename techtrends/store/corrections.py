"""The operator's corrections, the findings still waiting for one, and the weights trained on them.

A correction belongs to a post, whose id outlives rebuilds; the views `mentions` and `events`
lay it over whatever the models find.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from techtrends.store import changes, event_joining
from techtrends.store.schema import collected, names, row_of

Kind = Literal["event", "company"]
_COLUMNS = names(collected.corrections)


class Correction(NamedTuple):
    post_id: int
    kind: Kind
    # An event's name or a company's id.
    name: str
    present: bool
    # The firm that a present event is about; with neither, the model's choice stands.
    company: str | None = None
    company_name: str | None = None


class Finding(NamedTuple):
    """A label with the text it rests on."""

    post_id: int
    kind: Kind
    name: str
    confidence: float
    # An event's sentence, or a company's name as written.
    evidence: str
    about: str | None = None


_FINDINGS = """
    SELECT post_id, 'event' AS kind, event AS name, confidence, sentence,
        group_concat(company_name, ' and ')
    FROM {events} WHERE {where} GROUP BY post_id, event
    UNION ALL
    SELECT post_id, 'company', company_id, confidence, mention, NULL FROM {mentions} WHERE {where}
"""


def save(connection: Connection, corrections: Collection[Correction]) -> None:
    """A later word on the same label replaces the earlier one. Removed posts are skipped."""
    for correction in corrections:
        connection.exec_driver_sql(
            f"INSERT OR REPLACE INTO corrections ({_COLUMNS})"
            " SELECT ?1, ?2, ?3, ?4, ?5, ?6 FROM posts WHERE id = ?1",
            tuple(correction),
        )
    _apply(connection, {correction.post_id for correction in corrections})


def withdraw(connection: Connection, post_id: int) -> int:
    """Give a post back to the models. Returns how many corrections it had."""
    deleted = connection.exec_driver_sql("DELETE FROM corrections WHERE post_id = ?", (post_id,))
    if deleted.rowcount:
        _apply(connection, [post_id])
    return deleted.rowcount


def _apply(connection: Connection, post_ids: Collection[int]) -> None:
    changes.mark_changed(connection, post_ids)
    event_joining.rejoin(connection, post_ids)


def every(connection: Connection) -> list[Correction]:
    rows = connection.exec_driver_sql(f"SELECT {_COLUMNS} FROM corrections ORDER BY 1, 2, 3")
    return [Correction._make(row)._replace(present=bool(row.present)) for row in rows]


def findings_of(connection: Connection, post_id: int) -> list[Finding]:
    """A post's labels as readers see them, corrections included."""
    query = _FINDINGS.format(events="events", mentions="mentions", where="post_id = ?1")
    return list(map(Finding._make, connection.exec_driver_sql(query, (post_id,))))


def least_certain(connection: Connection, kind: Kind, limit: int) -> list[Finding]:
    """The models' labels that nobody has judged, the weakest first."""
    findings = _FINDINGS.format(events="found_events", mentions="found_mentions", where="true")
    rows = connection.exec_driver_sql(
        f"""
        SELECT * FROM ({findings}) WHERE kind = ?
            AND (post_id, kind, name) NOT IN (SELECT post_id, kind, name FROM corrections)
        ORDER BY confidence, post_id DESC LIMIT ?
        """,
        (kind, limit),
    )
    return list(map(Finding._make, rows))


def trained_weights(connection: Connection, kind: Kind = "event") -> bytes | None:
    query = "SELECT weights FROM trained_weights WHERE kind = ?"
    return connection.exec_driver_sql(query, (kind,)).scalar()


def save_weights(connection: Connection, kind: Kind, weights: bytes | None) -> None:
    """None goes back to the shipped weights."""
    connection.exec_driver_sql("DELETE FROM trained_weights WHERE kind = ?", (kind,))
    if weights:
        connection.exec_driver_sql(
            f"INSERT INTO {row_of(collected.trained_weights)}", (kind, weights)
        )

"""The watches themselves, and their addresses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import orjson
from sqlalchemy import Connection

from techtrends.errors import InvalidInput, NotFound
from techtrends.store import changes, comments
from techtrends.store.watches.records import Rule, Watch, WatchCursor


@dataclass(frozen=True)
class StoredAddress:
    id: int
    watch_id: int
    address: str = field(repr=False)
    last_sent: int | None
    failing_since: int | None
    error: str | None
    # Why nothing more is sent to it.
    off: str | None
    # Its letters in the outbox.
    waiting: int


def add(
    connection: Connection, name: str, rule: Rule, addresses: Sequence[str], secret: str, now: int
) -> int:
    """All that is stored already is history to it. Returns its id."""
    if _select(connection, "WHERE name = ? COLLATE NOCASE", name):
        raise InvalidInput(f"There is a watch named '{name}' already; remove it first.")
    end = (
        changes.revision(connection),
        comments.newest_id(connection),
        comments.revision(connection),
    )
    # SQLAlchemy would quote the secret and the addresses in an error.
    cursor = connection.connection.cursor()
    cursor.execute(
        "INSERT INTO watches (name, rule, secret, added, cursor, digest_due)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (
            name,
            _json(rule),
            secret,
            now,
            _json(WatchCursor(*end, end)),
            rule.every and now + rule.every,
        ),
    )
    watch_id = cursor.lastrowid
    query = "INSERT INTO watch_addresses (watch_id, address) VALUES (?, ?)"
    cursor.executemany(query, [(watch_id, address) for address in addresses])
    return watch_id


def remove(connection: Connection, watch_id: int) -> None:
    connection.exec_driver_sql("DELETE FROM watches WHERE id = ?", (watch_id,))


def exist(connection: Connection) -> bool:
    return connection.exec_driver_sql("SELECT 1 FROM watches").first() is not None


def every(connection: Connection) -> list[Watch]:
    return _select(connection, "ORDER BY name")


def named(connection: Connection, name: str) -> Watch:
    for watch in _select(connection, "WHERE name = ? COLLATE NOCASE", name):
        return watch
    # What was typed may be an address, so it is not repeated.
    raise NotFound("There is no watch of that name; `techtrends watch list` shows them.")


def save_progress(connection: Connection, watches: Iterable[Watch]) -> None:
    connection.connection.cursor().executemany(
        "UPDATE watches SET cursor = ?, digest_due = ?, problem = ? WHERE id = ?",
        [(_json(each.cursor), each.digest_due, each.problem, each.id) for each in watches],
    )


def addresses(connection: Connection) -> dict[int, list[StoredAddress]]:
    """By the id of their watch, in the order that they were given."""
    rows = connection.exec_driver_sql(
        """
        SELECT id, watch_id, address, last_sent, failing_since, error, off, coalesce(waiting, 0)
        FROM watch_addresses LEFT JOIN (
            SELECT address_id, count(*) AS waiting FROM outbox INDEXED BY outbox_by_due
            WHERE due IS NOT NULL GROUP BY 1
        ) ON address_id = id ORDER BY id
        """
    )
    found: dict[int, list[StoredAddress]] = {}
    for row in rows:
        found.setdefault(row.watch_id, []).append(StoredAddress(*row))
    return found


def _json(value: object) -> str:
    return orjson.dumps(value, default=list).decode()


def _select(connection: Connection, clause: str, *values: object) -> list[Watch]:
    query = "SELECT id, name, rule, added, cursor, digest_due, restored, problem FROM watches"
    found = []
    for id_, name, rule, added, cursor, *rest in connection.exec_driver_sql(
        f"{query} {clause}", values
    ):
        fields, (*ends, jobs) = orjson.loads(rule), orjson.loads(cursor)
        rule = Rule(**fields | {"places": tuple(fields["places"])})
        found.append(Watch(id_, name, rule, added, WatchCursor._make([*ends, tuple(jobs)]), *rest))
    return found

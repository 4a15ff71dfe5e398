"""What is due, for each address. A letter that is settled stays for a while as a line of the log.

Errors are shown by `status` and `watch log`, so they must hold no part of an address.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import orjson
from sqlalchemy import Connection

from techtrends.store.watches.records import Jump, News, NewsKind
from techtrends.times import DAY

# A letter is `dropped` when all its items have been removed, and `failed` when it is given up.
State = Literal["waiting", "sent", "dropped", "failed"]

LOG_DAYS, LOG_LINES = 90, 200


@dataclass(frozen=True)
class Letter:
    """One message for one address."""

    id: int
    # The same in every attempt.
    message_id: str
    created: int
    attempts: int
    watch_id: int
    watch: str
    address_id: int
    address: str = field(repr=False)
    secret: str = field(repr=False)
    news: News


class LogLine(NamedTuple):
    address_id: int
    message_id: str
    kind: NewsKind
    created: int
    items: int
    state: State
    attempts: int
    due: int | None
    tried: int | None
    # That of the last attempt that failed, also if a later one worked.
    error: str | None


def add(connection: Connection, watch_id: int, news: Iterable[News], now: int) -> None:
    """A letter for each of the watch's addresses that is on, due at once."""
    connection.connection.cursor().executemany(
        "INSERT INTO outbox (address_id, message_id, kind, created, items, state, due, news)"
        " SELECT id, ?1 || id, ?2, ?3, ?4, 'waiting', ?3, ?5 FROM watch_addresses"
        " WHERE watch_id = ?6 AND off IS NULL",
        [
            (f"msg_{secrets.token_hex(12)}", each.kind, now, each.size, _packed(each), watch_id)
            for each in news
        ],
    )


def due(connection: Connection, now: int) -> list[Letter]:
    """Oldest first. One that was last handled under a clock that was ahead is due too."""
    rows = connection.exec_driver_sql(
        """
        SELECT outbox.id, message_id, created, attempts, watch_id, name, address_id, address,
            secret, news
        FROM outbox INDEXED BY outbox_by_due
        JOIN watch_addresses ON watch_addresses.id = address_id
        JOIN watches ON watches.id = watch_id
        WHERE due IS NOT NULL AND (due <= ?1 OR coalesce(tried, created) > ?1 + 3600) ORDER BY 1
        """,
        (now,),
    )
    return [Letter(*row[:-1], _unpacked(row[-1])) for row in rows]  # type: ignore[call-arg]


def next_due(connection: Connection) -> int | None:
    return connection.exec_driver_sql("SELECT min(due) FROM outbox WHERE due IS NOT NULL").scalar()


def sent(connection: Connection, letter: Letter, now: int) -> None:
    _note_attempt(connection, letter, "sent", now, None, None)
    connection.exec_driver_sql(
        "UPDATE watch_addresses SET last_sent = ?, failing_since = NULL, error = NULL WHERE id = ?",
        (now, letter.address_id),
    )


def failed(
    connection: Connection, letter: Letter, now: int, error: str, retry_at: int | None
) -> None:
    """Without `retry_at` it is given up."""
    _note_attempt(connection, letter, "waiting" if retry_at else "failed", now, error, retry_at)
    connection.exec_driver_sql(
        "UPDATE watch_addresses SET failing_since = coalesce(failing_since, ?), error = ?"
        " WHERE id = ?",
        (now, error, letter.address_id),
    )


def postpone(connection: Connection, letter: Letter, until: int) -> None:
    """Without an attempt, as behind a letter that has just failed."""
    query = "UPDATE outbox SET due = ? WHERE id = ? AND due IS NOT NULL"
    connection.exec_driver_sql(query, (until, letter.id))


def drop(connection: Connection, letter: Letter) -> None:
    query = "UPDATE outbox SET state = 'dropped', due = NULL, news = NULL WHERE id = ?"
    connection.exec_driver_sql(query, (letter.id,))


def log(connection: Connection, watch_id: int) -> list[LogLine]:
    """Newest first."""
    rows = connection.exec_driver_sql(
        f"SELECT {', '.join(LogLine._fields)} FROM outbox"
        " WHERE address_id IN (SELECT id FROM watch_addresses WHERE watch_id = ?) ORDER BY id DESC",
        (watch_id,),
    )
    return list(map(LogLine._make, rows))


def trim(connection: Connection, now: int) -> None:
    """Of settled letters, each address keeps the newest `LOG_LINES` of the last `LOG_DAYS`."""
    connection.exec_driver_sql(
        """
        DELETE FROM outbox WHERE id IN (
            SELECT id FROM (
                SELECT id, created, row_number() OVER (PARTITION BY address_id ORDER BY id DESC) n
                FROM outbox WHERE due IS NULL
            ) WHERE n > ? OR created < ?
        )
        """,
        (LOG_LINES, now - LOG_DAYS * DAY),
    )


def _note_attempt(
    connection: Connection,
    letter: Letter,
    state: State,
    now: int,
    error: str | None,
    retry_at: int | None,
) -> None:
    connection.exec_driver_sql(
        "UPDATE outbox SET state = ?1, attempts = attempts + 1, tried = ?2, due = ?3,"
        " error = coalesce(?4, error), news = iif(?3, news, NULL)"
        " WHERE id = ?5 AND due IS NOT NULL",
        (state, now, retry_at, error, letter.id),
    )


def _packed(news: News) -> str:
    return orjson.dumps(news).decode()


def _unpacked(packed: str) -> News:
    fields = orjson.loads(packed)
    return News(**fields | {"jump": fields["jump"] and Jump(**fields["jump"])})

"""What is due, for each address. A letter that is settled stays for a while as a line of the log.

Errors are shown by `status` and `watch log`, so they must hold no part of an address.
"""

import secrets
from collections.abc import Iterable
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from techtrends.store.watches.contents import packed
from techtrends.store.watches.records import News, NewsKind
from techtrends.times import DAY

# A letter is `dropped` when all its items have been removed, and `failed` when it is given up.
State = Literal["waiting", "sent", "dropped", "failed"]

LOG_DAYS, LOG_LINES = 90, 200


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


def new_message_id() -> str:
    return f"msg_{secrets.token_hex(12)}"


def add(connection: Connection, watch_id: int, news: Iterable[News], now: int) -> None:
    """A letter for each of the watch's addresses that is on, due at once."""
    connection.connection.cursor().executemany(
        "INSERT INTO outbox (address_id, message_id, kind, created, items, state, due, news)"
        " SELECT id, ?1 || id, ?2, ?3, ?4, 'waiting', ?3, ?5 FROM watch_addresses"
        " WHERE watch_id = ?6 AND off IS NULL",
        [(new_message_id(), each.kind, now, each.size, packed(each), watch_id) for each in news],
    )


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

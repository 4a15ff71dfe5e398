"""What each watch has told, and what it has gathered for its next digest."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.store.database import LISTED, as_json
from techtrends.store.watches.items import MatchedItem, still_there


class Past(NamedTuple):
    """What a database that is being replaced knows of its watches, each named by its secret."""

    told: list[tuple[int, int | None, str]]
    settled: list[tuple[str, int, int | None, str | None, str]]


def told_among(connection: Connection, watch_id: int, digests: Iterable[int]) -> set[int]:
    query = f"SELECT digest FROM watch_told WHERE watch_id = ? AND digest IN {LISTED}"
    return set(connection.exec_driver_sql(query, (watch_id, as_json(digests))).scalars())


def remember(connection: Connection, rows: Iterable[tuple[int, int, int | None]]) -> None:
    """Each row is a watch's id, a digest, and when that may be forgotten."""
    query = "INSERT OR IGNORE INTO watch_told VALUES (?, ?, ?)"
    connection.connection.cursor().executemany(query, list(rows))


def forget_expired(connection: Connection, now: int) -> None:
    connection.exec_driver_sql("DELETE FROM watch_told WHERE expires < ?", (now,))


def gather(connection: Connection, watch_id: int, mentions: Iterable[MatchedItem]) -> None:
    connection.connection.cursor().executemany(
        "INSERT OR IGNORE INTO watch_gathered VALUES (?, ?, ?)",
        [(watch_id, mention.kind, mention.id) for mention in mentions],
    )


def gathered_counts(connection: Connection) -> dict[int, int]:
    query = "SELECT watch_id, count(*) FROM watch_gathered GROUP BY 1"
    return {row[0]: row[1] for row in connection.exec_driver_sql(query)}


def take_gathered(connection: Connection, watch_id: int) -> list[MatchedItem]:
    """Those that are still there. A comment that has become a job is only that."""
    ids: dict[str, set[int]] = defaultdict(set)
    query = "DELETE FROM watch_gathered WHERE watch_id = ? RETURNING *"
    for _, kind, item_id in connection.exec_driver_sql(query, (watch_id,)).all():
        ids[kind].add(item_id)
    comments = sorted(ids["comments"] - ids["jobs"])
    return still_there(connection, sorted(ids["posts"]), comments, sorted(ids["jobs"]))


def past_in(connection: sqlite3.Connection) -> Past:
    """A watch that still owed something forgets, since what it owed goes with this database."""
    told = """
        SELECT digest, expires, secret FROM watch_told JOIN watches ON id = watch_id
        WHERE id NOT IN (
            SELECT watch_id FROM outbox JOIN watch_addresses ON watch_addresses.id = address_id
            WHERE due IS NOT NULL
        )
    """
    settled = "SELECT state, attempts, tried, error, message_id FROM outbox WHERE due IS NULL"
    return Past(connection.execute(told).fetchall(), connection.execute(settled).fetchall())


def restore(connection: Connection, past: Past, now: int) -> None:
    """In a backup's copy, so that what was told after it was made is not told again."""
    cursor = connection.connection.cursor()
    cursor.execute("UPDATE watches SET restored = ?", (now,))
    cursor.execute("SELECT secret, id FROM watches")
    ids = dict(cursor.fetchall())
    told = ((ids[secret], digest, until) for digest, until, secret in past.told if secret in ids)
    remember(connection, told)
    cursor.execute("SELECT message_id, id FROM outbox WHERE due IS NOT NULL")
    waiting = dict(cursor.fetchall())
    cursor.executemany(
        "UPDATE outbox SET state = ?, attempts = ?, tried = ?, error = ?, due = NULL, news = NULL"
        " WHERE id = ?",
        [(*row, waiting[name]) for *row, name in past.settled if name in waiting],
    )

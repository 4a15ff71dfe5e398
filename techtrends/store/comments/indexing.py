"""What the index asks of the stored comments. A range of ids excludes its first."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from sqlalchemy import Connection

from techtrends.model import Key, StoredComment
from techtrends.store.comments.reading import select
from techtrends.store.comments.rows import LIVE
from techtrends.store.database import LISTED, as_json
from techtrends.times import DAY

# SQLite sorts what it groups, so it is given only so many rows at a time.
_GROUPED = 200_000
_FEW_IDS = 2_000_000


def by_day(connection: Connection, ids: tuple[int, int]) -> Counter[int]:
    """How many live comments of a range of ids each day has."""
    counts: Counter[int] = Counter()
    for after in range(*ids, _GROUPED):
        rows = connection.exec_driver_sql(
            f"SELECT time / {DAY}, count(*) FROM comments WHERE id > ? AND id <= ?"
            f" AND state = {LIVE} GROUP BY 1",
            (after, min(after + _GROUPED, ids[1])),
        )
        for day, count in rows:
            counts[day] += count
    return counts


def within(
    connection: Connection, ids: tuple[int, int], times: tuple[int, int]
) -> Iterator[StoredComment]:
    """The live ones, end excluded.

    A range of time may hold all of history, so a short range of ids is read without that index.
    """
    by_id, by_time = ("", "+") if ids[1] - ids[0] <= _FEW_IDS else ("+", "")
    where = f"{by_id}id > ? AND {by_id}id <= ? AND {by_time}time >= ? AND {by_time}time < ?"
    return select(connection, f"{where} AND state = {LIVE}", *ids, *times)


def count_within(connection: Connection, times: tuple[int, int], most: int) -> int:
    """Of any source and state, so that only an index is read. It stops counting at `most`."""
    query = "SELECT count(*) FROM (SELECT 1 FROM comments WHERE time >= ? AND time < ? LIMIT ?)"
    return connection.exec_driver_sql(query, (*times, most)).scalar_one()


def changes(connection: Connection, after: int) -> np.ndarray:
    """A row for each change since a revision: the comment's id and time, and 1 for a removal.

    One that was given a new time is listed with both.
    """
    cursor = connection.connection.cursor()
    cursor.execute("SELECT comment_id, time, removed FROM comment_changes WHERE id > ?", (after,))
    return np.fromiter(iter(cursor.fetchone, None), np.dtype((np.int64, 3)))


def source_id(connection: Connection, comment_id: int) -> str:
    """Empty if there is no such comment."""
    query = "SELECT source_id FROM comments WHERE id = ?"
    return str(connection.exec_driver_sql(query, (comment_id,)).scalar() or "")


def threads_of(connection: Connection, post_ids: list[int]) -> list[Key]:
    query = f"SELECT source, source_id FROM posts WHERE id IN {LISTED}"
    return [
        (source, name) for source, name in connection.exec_driver_sql(query, (as_json(post_ids),))
    ]

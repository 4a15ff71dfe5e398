"""The posts that wait for clustering, and the posts around them in time.

A changed post is queued. An update places it in a story, and a build settles it.
"""

from collections.abc import Iterable, Mapping
from itertools import chain

import numpy as np
from sqlalchemy import Connection

from techtrends.store.database import LISTED, as_json

# A post's time and id, which order all posts.
Moment = tuple[int, int]


def add(connection: Connection, post_ids: Iterable[int]) -> None:
    ids = (as_json(post_ids),)
    connection.exec_driver_sql(
        f"INSERT OR REPLACE INTO story_queue SELECT id, 0 FROM posts WHERE id IN {LISTED}", ids
    )
    connection.exec_driver_sql(f"DELETE FROM story_readings WHERE post_id IN {LISTED}", ids)


def reopen(connection: Connection, post_ids: Iterable[int]) -> None:
    """Have the next build cluster these posts again."""
    connection.exec_driver_sql(
        f"INSERT OR IGNORE INTO story_queue SELECT id, 1 FROM posts WHERE id IN {LISTED}",
        (as_json(post_ids),),
    )


def mark_placed(connection: Connection, post_ids: Iterable[int]) -> None:
    connection.exec_driver_sql(
        f"UPDATE story_queue SET is_placed = 1 WHERE post_id IN {LISTED}", (as_json(post_ids),)
    )


def settle(connection: Connection, post_ids: Iterable[int]) -> None:
    connection.exec_driver_sql(
        f"DELETE FROM story_queue WHERE post_id IN {LISTED}", (as_json(post_ids),)
    )


def waiting(connection: Connection, placed_too: bool) -> np.ndarray:
    """A row of time and id for each queued post, in order."""
    rows = connection.exec_driver_sql(
        "SELECT time, id FROM story_queue CROSS JOIN posts ON id = post_id"
        " WHERE is_placed <= ? ORDER BY time, id",
        (placed_too,),
    )
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, 2)


def ids_from(
    connection: Connection, first: Moment, last: Moment, limit: int, most_texts: int
) -> list[int]:
    """In order, with both ends included, until one of the limits is reached."""
    rows = connection.exec_driver_sql(
        "SELECT id, coalesce(page_id, body) IS NOT NULL FROM posts"
        " WHERE (time, id) >= (?, ?) AND (time, id) <= (?, ?) ORDER BY time, id LIMIT ?",
        (*first, *last, limit),
    ).all()
    texts = np.cumsum([has_text for _, has_text in rows])
    return [post_id for post_id, _ in rows[: int(np.searchsorted(texts, most_texts)) + 1]]


def ids_before(connection: Connection, moment: Moment, seconds: int, limit: int) -> list[int]:
    """The nearest posts that are at most `seconds` earlier, in order."""
    rows = connection.exec_driver_sql(
        "SELECT id FROM posts WHERE (time, id) < (?, ?) AND time >= ?"
        " ORDER BY time DESC, id DESC LIMIT ?",
        (*moment, moment[0] - seconds, limit),
    )
    return list(rows.scalars())[::-1]


def ids_after(connection: Connection, moment: Moment, seconds: int, limit: int) -> list[int]:
    """The nearest posts that are at most `seconds` later, in order."""
    rows = connection.exec_driver_sql(
        "SELECT id FROM posts WHERE (time, id) > (?, ?) AND time <= ? ORDER BY time, id LIMIT ?",
        (*moment, moment[0] + seconds, limit),
    )
    return list(rows.scalars())


def readings_of(connection: Connection, post_ids: Iterable[int]) -> dict[int, bytes]:
    rows = connection.exec_driver_sql(
        f"SELECT post_id, reading FROM story_readings WHERE post_id IN {LISTED}",
        (as_json(post_ids),),
    )
    return {row[0]: row[1] for row in rows}


def keep_readings(connection: Connection, readings: Mapping[int, bytes], most: int) -> None:
    """Store readings, then drop all but those of the newest `most` posts."""
    connection.exec_driver_sql(
        "INSERT OR REPLACE INTO story_readings SELECT id, ? FROM posts WHERE id = ?",
        [(reading, post_id) for post_id, reading in readings.items()],
    )
    connection.exec_driver_sql(
        "DELETE FROM story_readings WHERE post_id IN (SELECT id FROM story_readings"
        " CROSS JOIN posts ON id = post_id ORDER BY time DESC LIMIT -1 OFFSET ?)",
        (most,),
    )

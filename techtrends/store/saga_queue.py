"""The days whose posts have changed since they were read for sagas.

An update reads such a day and marks it as placed. A build, which has settled its stories by then,
reads it once more.
"""

from collections.abc import Iterable

from sqlalchemy import Connection

from techtrends.store.database import LISTED, as_json
from techtrends.times import DAY


def add(connection: Connection, post_ids: Iterable[int]) -> None:
    connection.exec_driver_sql(
        f"INSERT OR REPLACE INTO saga_queue SELECT DISTINCT time / {DAY}, 0 FROM posts"
        f" WHERE id IN {LISTED}",
        (as_json(post_ids),),
    )


def waiting(connection: Connection, placed_too: bool) -> list[int]:
    query = "SELECT day FROM saga_queue WHERE is_placed <= ? ORDER BY day"
    return list(connection.exec_driver_sql(query, (placed_too,)).scalars())


def mark_placed(connection: Connection, days: range) -> None:
    connection.exec_driver_sql(
        "UPDATE saga_queue SET is_placed = 1 WHERE day >= ? AND day < ?", (days.start, days.stop)
    )


def settle(connection: Connection) -> None:
    """Forget the placed days, but for those on which a post still waits for its story."""
    connection.exec_driver_sql(
        "DELETE FROM saga_queue WHERE is_placed AND day NOT IN"
        f" (SELECT time / {DAY} FROM story_queue CROSS JOIN posts ON id = post_id)"
    )

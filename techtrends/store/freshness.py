"""Whether posts still arrive."""

from sqlalchemy import Connection


def has_post_between(connection: Connection, source: str, after: int, until: int) -> bool:
    rows = connection.exec_driver_sql(
        "SELECT 1 FROM posts INDEXED BY posts_by_time"
        " WHERE time > ? AND time <= ? AND source = ? LIMIT 1",
        (after, until, source),
    )
    return rows.first() is not None

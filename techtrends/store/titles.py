"""Titles alone, for callers that read many and need no page."""

from collections.abc import Sequence

from sqlalchemy import Connection

from techtrends.store.database import LISTED, as_json


def by_ids(connection: Connection, post_ids: Sequence[int]) -> list[str]:
    """Removed posts are left out."""
    rows = connection.exec_driver_sql(
        f"SELECT title FROM posts WHERE id IN {LISTED} ORDER BY id",
        (as_json(post_ids),),
    )
    return list(rows.scalars())

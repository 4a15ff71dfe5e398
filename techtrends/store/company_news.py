"""The posts that mention a company."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection


def recent_mentions(
    connection: Connection, company_id: str, start: int, end: int, limit: int
) -> Sequence[Any]:
    """Rows of a post's id, title and time, and its mention's other columns; newest first."""
    rows = connection.exec_driver_sql(
        """
        SELECT id, title, time, mention, in_title, start, end, confidence
        FROM mentions CROSS JOIN posts ON id = post_id
        WHERE company_id = ? AND time >= ? AND time < ? ORDER BY time DESC, id DESC LIMIT ?
        """,
        (company_id, start, end, limit),
    )
    return rows.all()


def post_count(connection: Connection, company_id: str) -> int:
    query = "SELECT count(*) FROM mentions WHERE company_id = ?"
    return connection.exec_driver_sql(query, (company_id,)).scalar_one()

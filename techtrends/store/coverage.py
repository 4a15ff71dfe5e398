"""Which periods were collected, and how."""

from typing import Literal

from sqlalchemy import Connection

from techtrends.model import Period
from techtrends.store.schema import collected, row_of
from techtrends.timespans import Span

Items = Literal["posts", "comments"]
_TABLES = {"posts": collected.coverage, "comments": collected.comment_coverage}


def record(connection: Connection, period: Period, of: Items = "posts") -> None:
    """Add a period, joined to those it touches.

    Imports stay apart, because each file may have chosen its posts differently.
    """
    source, start, end, method = period
    if end <= start:
        return
    if method != "import":
        touched = connection.exec_driver_sql(
            f"DELETE FROM {_TABLES[of]} WHERE source = ? AND method = ? AND start <= ? AND end >= ?"
            " RETURNING start, end",
            (source, method, end, start),
        )
        for other_start, other_end in touched.all():
            start, end = min(start, other_start), max(end, other_end)
    connection.exec_driver_sql(
        f"INSERT OR IGNORE INTO {row_of(_TABLES[of])}", (source, method, start, end)
    )


def cut_future(
    connection: Connection, source: str, future: int, reached: int, of: Items = "posts"
) -> None:
    """End at `reached` the collected periods that run past `future`."""
    rows = connection.exec_driver_sql(
        f"DELETE FROM {_TABLES[of]} WHERE source = ? AND end > ? AND method != 'import'"
        " RETURNING start, method",
        (source, future),
    )
    for start, method in rows.all():
        record(connection, Period(source, start, reached, method), of)


def complete_spans(connection: Connection, source: str, of: Items) -> list[Span]:
    found = periods(connection, source, of)
    return [(period.start, period.end) for period in found if period.method == "complete"]


def periods(connection: Connection, source: str | None = None, of: Items = "posts") -> list[Period]:
    rows = connection.exec_driver_sql(
        f"SELECT source, start, end, method FROM {_TABLES[of]}"
        " WHERE source = coalesce(?, source) ORDER BY source, start, end",
        (source,),
    )
    return [Period(*row) for row in rows]

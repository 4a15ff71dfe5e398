"""Which periods were collected, and how."""

from sqlalchemy import Connection

from techtrends.model import Period
from techtrends.store.schema import collected, row_of


def record(connection: Connection, period: Period) -> None:
    """Add a period, joined to those it touches.

    Imports stay apart, because each file may have chosen its posts differently.
    """
    source, start, end, method = period
    if end <= start:
        return
    if method != "import":
        touched = connection.exec_driver_sql(
            "DELETE FROM coverage WHERE source = ? AND method = ? AND start <= ? AND end >= ?"
            " RETURNING start, end",
            (source, method, end, start),
        )
        for other_start, other_end in touched.all():
            start, end = min(start, other_start), max(end, other_end)
    connection.exec_driver_sql(
        f"INSERT OR IGNORE INTO {row_of(collected.coverage)}", (source, method, start, end)
    )


def cut_future(connection: Connection, source: str, future: int, reached: int) -> None:
    """End at `reached` the collected periods that run past `future`."""
    rows = connection.exec_driver_sql(
        "DELETE FROM coverage WHERE source = ? AND end > ? AND method != 'import'"
        " RETURNING start, method",
        (source, future),
    )
    for start, method in rows.all():
        record(connection, Period(source, start, reached, method))


def periods(connection: Connection, source: str | None = None) -> list[Period]:
    rows = connection.exec_driver_sql(
        "SELECT source, start, end, method FROM coverage"
        " WHERE source = coalesce(?, source) ORDER BY source, start, end",
        (source,),
    )
    return [Period(*row) for row in rows]

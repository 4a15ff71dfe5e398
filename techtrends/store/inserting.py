"""Adding many rows at once."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Connection

_ROWS_IN_A_STATEMENT = 100


def insert(connection: Connection, table: str, columns: str, rows: Sequence[Sequence[Any]]) -> None:
    """In order, and a third quicker than with a statement for each row.

    A failure ends the whole transaction, so OR FAIL spares SQLite the means to undo one statement.
    """
    cursor = connection.connection.cursor()
    start = f"INSERT OR FAIL INTO {table} ({columns}) VALUES "
    marks, size = f"({'?, ' * columns.count(',')}?)", _ROWS_IN_A_STATEMENT
    if whole := len(rows) // size * size:
        values = [[*chain.from_iterable(rows[at : at + size])] for at in range(0, whole, size)]
        cursor.executemany(start + ", ".join([marks] * size), values)
    cursor.executemany(start + marks, rows[whole:])

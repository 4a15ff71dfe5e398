"""Reading activity in bulk, as arrays."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from techtrends.store.database import as_json

_COLUMNS = {"id": "i8", "visitor": "i4", "item": "i4", "feed": "i4", "time": "i8", "address": "i8"}
_ROWS_AT_ONCE = 200_000


def rows_of(connection: Connection, feeds: Iterable[int], last_row: int) -> NDArray[Any]:
    """A record array of the feeds' rows up to `last_row`, in no particular order."""
    # Parsing a column as one string is several times quicker than making a tuple of every row.
    columns = ", ".join(f"group_concat({name})" for name in _COLUMNS)
    parts = [np.empty(0, dtype=list(_COLUMNS.items()))]
    for feed in feeds:
        start = (-1, 0)
        while True:
            texts = connection.exec_driver_sql(
                f"""
                SELECT {columns} FROM (
                    SELECT * FROM activity WHERE feed = ? AND (time, id) > (?, ?) AND +id <= ?
                    ORDER BY time, id LIMIT {_ROWS_AT_ONCE}
                )
                """,
                (feed, *start, last_row),
            ).one()
            if texts[0] is None:
                break
            arrays = [np.fromstring(text, dtype=np.int64, sep=",") for text in texts]
            part = np.rec.fromarrays(arrays, dtype=parts[0].dtype)
            parts.append(part)
            newest = part["time"].max()
            start = (int(newest), int(part["id"][part["time"] == newest].max()))
    return np.concatenate(parts)


def item_keys(connection: Connection, entity: str) -> dict[int, str]:
    rows = connection.exec_driver_sql("SELECT id, key FROM items WHERE entity = ?", (entity,))
    return dict(rows.all())


def items_seen_before(connection: Connection, entity: str, time: float) -> list[int]:
    rows = connection.exec_driver_sql(
        "SELECT DISTINCT item FROM activity"
        " WHERE feed IN (SELECT id FROM feeds WHERE entity = ?) AND time < ?",
        (entity, time),
    )
    return list(rows.scalars())


def visitors_who(
    connection: Connection, entity: str, action: str, keys: Iterable[str], min_items: int
) -> list[int]:
    """With no `keys`, any item counts."""
    rows = connection.exec_driver_sql(
        """
        SELECT visitor FROM activity JOIN items ON items.id = item
        WHERE feed = (SELECT id FROM feeds WHERE entity = ?1 AND action = ?2)
            AND (?3 = '[]' OR items.key IN (SELECT value FROM json_each(?3)))
        GROUP BY visitor HAVING count(DISTINCT item) >= ?4
        """,
        (entity, action, as_json(keys), min_items),
    )
    return list(rows.scalars())

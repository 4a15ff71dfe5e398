"""Small named JSON values, such as a stage's cursor."""

from typing import Any

import orjson
from sqlalchemy import Connection


def get(connection: Connection, key: str, default: Any = None) -> Any:
    value = connection.exec_driver_sql("SELECT value FROM state WHERE key = ?", (key,)).scalar()
    return default if value is None else orjson.loads(value)


def put(connection: Connection, key: str, value: Any) -> None:
    """A value that is already there writes nothing to the disk."""
    connection.exec_driver_sql(
        "INSERT INTO state VALUES (?, ?)"
        " ON CONFLICT (key) DO UPDATE SET value = excluded.value WHERE value != excluded.value",
        (key, orjson.dumps(value).decode()),
    )

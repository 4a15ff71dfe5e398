"""Small named JSON values. Each is declared once, as a `Key` beside the code that uses it."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

import orjson
from sqlalchemy import Connection

T = TypeVar("T")


@dataclass(frozen=True)
class Key(Generic[T]):
    name: str
    default: T
    # Makes the value from its JSON, for a type that JSON does not have.
    parse: Callable[[Any], T] = lambda value: value

    def of(self, *parts: str) -> Self:
        """One key of a family, whose name has a `{}` for each part."""
        return replace(self, name=self.name.format(*parts))

    def get(self, connection: Connection) -> T:
        query = "SELECT value FROM state WHERE key = ?"
        value = orjson.loads(connection.exec_driver_sql(query, (self.name,)).scalar() or "null")
        return deepcopy(self.default) if value is None else self.parse(value)

    def put(self, connection: Connection, value: T) -> None:
        """A value that is already there writes nothing to the disk."""
        connection.exec_driver_sql(
            "INSERT INTO state VALUES (?, ?) ON CONFLICT (key)"
            " DO UPDATE SET value = excluded.value WHERE value != excluded.value",
            (self.name, orjson.dumps(value, default=list).decode()),
        )

"""Published maps: a key-value table of ranked lists, and what each was built from.

A map has parts, such as its main lists and its popular items, which are replaced together.
"""

from array import array
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection

from techtrends.store.database import LISTED, as_json
from techtrends.store.schema import activity as tables
from techtrends.store.schema import names, row_of
from techtrends.store.state import Key

# The trained weights, if there have been enough follows to train on.
FOLLOW_MODEL = Key[list[float] | None]("follow_model", None)
CLICK_THROUGH = Key[dict[str, Any]]("click_through/{}", {})
# Published like a map, under a name that no block can take.
SIMILAR_COMPANIES = "similar companies"
# A key, the keys listed for it, and their scores as 32-bit floats.
Listed = tuple[str, list[str], bytes]


class Build(NamedTuple):
    time: int
    # The settings it was built with.
    recipe: str
    last_row: int
    imports: int
    erasures: int
    lists: int


def builds(connection: Connection) -> dict[str, Build]:
    rows = connection.exec_driver_sql(f"SELECT {names(tables.builds)} FROM builds")
    return {name: Build(*rest) for name, *rest in rows}


def is_built(connection: Connection, name: str) -> bool:
    found = connection.exec_driver_sql("SELECT 1 FROM builds WHERE map = ?", (name,))
    return found.first() is not None


def publish(
    connection: Connection,
    name: str,
    build: Build,
    parts: Mapping[str, Iterable[Listed]],
    counts: bytes = b"",
) -> None:
    """Readers see the old map until the transaction commits, and then the new one."""
    drop(connection, name)
    connection.exec_driver_sql(f"INSERT INTO {row_of(tables.builds)}", (name, *build))
    connection.exec_driver_sql(f"INSERT INTO {row_of(tables.counts)}", (name, counts))
    for part, lists in parts.items():
        # The driver's own cursor takes a generator, so a map is never held in memory as text.
        connection.connection.cursor().executemany(
            f"INSERT INTO {row_of(tables.lists)}",
            ((name, part, key, orjson.dumps(keys), scores) for key, keys, scores in lists),  # type: ignore[arg-type]
        )


def drop(connection: Connection, name: str) -> None:
    for table in ("builds", "counts", "lists"):
        connection.exec_driver_sql(f"DELETE FROM {table} WHERE map = ?", (name,))


def drop_lists_naming(connection: Connection, keys: Iterable[str]) -> None:
    connection.exec_driver_sql(
        f"""
        WITH named AS MATERIALIZED {LISTED}
        DELETE FROM lists WHERE map != ? AND (key IN named OR EXISTS (
            SELECT 1 FROM json_each(CAST(lists.keys AS TEXT)) WHERE value IN named
        ))
        """,
        (as_json(keys), SIMILAR_COMPANIES),
    )


def counts_of(connection: Connection, name: str) -> bytes:
    found = connection.exec_driver_sql("SELECT arrays FROM counts WHERE map = ?", (name,))
    return found.scalar_one()


def lists_of(
    connection: Connection, name: str, part: str, keys: Iterable[str]
) -> dict[str, tuple[list[str], list[float]]]:
    rows = connection.exec_driver_sql(
        f"SELECT key, keys, scores FROM lists WHERE map = ? AND part = ? AND key IN {LISTED}",
        (name, part, as_json(keys)),
    )
    return {
        key: (orjson.loads(listed), array("f", scores).tolist()) for key, listed, scores in rows
    }

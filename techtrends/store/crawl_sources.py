"""What each source remembers between rounds, and how its rounds went."""

from collections.abc import Iterable, Mapping
from typing import Any

import orjson
from sqlalchemy import Connection

from techtrends.store.state import Key

_UPDATES_ASKED = Key("crawl.updates_asked", 0)
_HEALTH = Key[dict[str, Any]]("health.{}", {})


def recall(connection: Connection, source: str, key: str, default: Any = None) -> Any:
    return Key(f"source.{source}.{key}", default).get(connection)


def remember(connection: Connection, source: str, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        Key[Any](f"source.{source}.{key}", None).put(connection, value)


def ids_after(connection: Connection, source: str, source_id: str, limit: int) -> list[str]:
    rows = connection.exec_driver_sql(
        "SELECT source_id FROM posts WHERE source = ? AND source_id > ? ORDER BY source_id LIMIT ?",
        (source, source_id, limit),
    )
    return list(rows.scalars())


def posts_after(connection: Connection, source: str, time: int, limit: int = -1) -> dict[str, int]:
    """The ids and times of the next posts in order of time."""
    rows = connection.exec_driver_sql(
        "SELECT source_id, time FROM posts INDEXED BY posts_by_time"
        " WHERE source = ? AND time > ? ORDER BY time LIMIT ?",
        (source, time, limit),
    )
    return dict(map(tuple, rows))


def _searched(connection: Connection, source: str) -> dict[str, list[tuple[int, int]]]:
    """The stretches that backfills have finished, under each key that holds some."""
    rows = connection.exec_driver_sql(
        "SELECT key, value FROM state WHERE key GLOB ? OR key GLOB ?",
        (f"source.{source}.searched*", f"source.{source}.archive.*"),
    )
    return {key: orjson.loads(value) for key, value in rows}


def searched_until(connection: Connection, source: str) -> int:
    ends = (end for spans in _searched(connection, source).values() for _, end in spans)
    return max(ends, default=0)


def reopen(connection: Connection, source: str, spans: Iterable[tuple[int, int]]) -> None:
    """Have the next backfill search these stretches again."""
    holes = sorted(spans)
    for key, done in _searched(connection, source).items():
        left = []
        for start, end in done:
            for first, last in holes:
                if first < end and last > start:
                    left.append((start, first))
                    start = last
            left.append((start, end))
        Key[Any](key, None).put(connection, [(start, end) for start, end in left if start < end])


def health(connection: Connection, source: str) -> dict[str, Any]:
    return _HEALTH.of(source).get(connection)


def note_health(connection: Connection, source: str, **facts: Any) -> None:
    _HEALTH.of(source).put(connection, health(connection, source) | facts)


def note_error(
    connection: Connection, source: str, message: str, now: int, task: str = "round"
) -> None:
    """The source counts as failing until the same task succeeds."""
    failing = {*health(connection, source).get("failing", ()), task}
    note_health(
        connection, source, failing=sorted(failing), last_error=message, last_error_time=now
    )


def note_success(connection: Connection, source: str, now: int, task: str = "round") -> None:
    failing = set(health(connection, source).get("failing", ())) - {task}
    note_health(connection, source, failing=sorted(failing), last_success=now)


def ask_for_update(connection: Connection) -> None:
    """Tell a running `up` that there is something to publish."""
    _UPDATES_ASKED.put(connection, updates_asked(connection) + 1)


def updates_asked(connection: Connection) -> int:
    return _UPDATES_ASKED.get(connection)

"""What each source remembers between rounds, and how its rounds went."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from techtrends.store import state


def recall(connection: Connection, source: str, key: str, default: Any = None) -> Any:
    return state.get(connection, f"source.{source}.{key}", default)


def remember(connection: Connection, source: str, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        state.put(connection, f"source.{source}.{key}", value)


def ids_after(connection: Connection, source: str, source_id: str, limit: int) -> list[str]:
    rows = connection.exec_driver_sql(
        "SELECT source_id FROM posts WHERE source = ? AND source_id > ? ORDER BY source_id LIMIT ?",
        (source, source_id, limit),
    )
    return list(rows.scalars())


def health(connection: Connection, source: str) -> dict[str, Any]:
    return state.get(connection, f"health.{source}", {})


def note_health(connection: Connection, source: str, **facts: Any) -> None:
    state.put(connection, f"health.{source}", health(connection, source) | facts)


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
    state.put(connection, "crawl.updates_asked", updates_asked(connection) + 1)


def updates_asked(connection: Connection) -> int:
    return state.get(connection, "crawl.updates_asked", 0)

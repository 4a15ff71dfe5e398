"""Since when `up` has tried to build. A build that is killed or hangs can't say so itself."""

from sqlalchemy import Connection

from techtrends.store import state

_KEY = "schedule.first_attempt"


def unanswered_since(connection: Connection, now: int, last_build: int | None) -> int:
    """`now`, if a build has finished since every attempt."""
    first = state.get(connection, _KEY, 0)
    return first if (last_build or 0) < first < now else now


def note(connection: Connection, now: int, last_build: int | None) -> None:
    state.put(connection, _KEY, unanswered_since(connection, now, last_build))

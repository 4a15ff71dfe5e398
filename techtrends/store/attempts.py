"""Since when `up` has tried to build. A build that is killed or hangs can't say so itself."""

from sqlalchemy import Connection

from techtrends.store.state import Key

_KEY = Key("schedule.first_attempt", 0)


def unanswered_since(connection: Connection, now: int, last_build: int | None) -> int:
    """`now`, if a build has finished since every attempt."""
    first = _KEY.get(connection)
    return first if (last_build or 0) < first < now else now


def note(connection: Connection, now: int, last_build: int | None) -> None:
    _KEY.put(connection, unanswered_since(connection, now, last_build))

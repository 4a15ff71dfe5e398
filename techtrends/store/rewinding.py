"""Taking back the times that a source's rounds recorded while the clock was ahead."""

from sqlalchemy import Connection

from techtrends.store import changes, comments, coverage, crawl_sources, hiding
from techtrends.store.state import Key
from techtrends.times import DAY

_CLOCK = Key[int | None]("clock.{}", None)
# A clock that is out by less does no harm that outlasts the difference.
TOLERANCE_SECONDS = 3600
_END_OF_TIME = 2**62


def latest(connection: Connection, source: str) -> int:
    """The latest time that the clock showed while this source was stored."""
    noted = _CLOCK.of(source).get(connection)
    if noted is not None:
        return noted
    ends = [period.end for period in coverage.periods(connection, source)]
    return max([crawl_sources.health(connection, source).get("last_success", 0), *ends])


def note(connection: Connection, source: str, now: int) -> None:
    _CLOCK.of(source).put(connection, max(now, latest(connection, source)))


def reopen_future(connection: Connection, source: str, now: int) -> None:
    """Have backfills search again from the newest post, if they claim to have passed `now`."""
    if crawl_sources.searched_until(connection, source) > now + TOLERANCE_SECONDS:
        newest = _newest_post(connection, source, _END_OF_TIME)
        # An archive's counts for the last days were not yet settled.
        crawl_sources.reopen(connection, source, [(newest - 2 * DAY, _END_OF_TIME)])


def rewind(connection: Connection, source: str, now: int) -> None:
    """Call this only when others confirm `now`: under a clock that is behind, it would destroy."""
    # The source dated its posts itself, so the newest shows how far collection truly got.
    reached = _newest_post(connection, source, now) + 1
    coverage.cut_future(connection, source, now + 1, reached)
    coverage.cut_future(connection, source, now + 1, reached, of="comments")
    given = {"source": source, "now": now}
    redated = connection.exec_driver_sql(
        "UPDATE posts SET time = :now WHERE source = :source AND time > :now AND last_seen > :now"
        " RETURNING id",
        given,
    )
    changes.mark_changed(connection, redated.scalars().all(), content=True)
    connection.exec_driver_sql(
        "UPDATE posts SET last_seen = :now, first_seen = min(first_seen, :now)"
        " WHERE source = :source AND last_seen > :now",
        given,
    )
    comments.rewind(connection, source, now)
    hiding.rewind(connection, source, now)
    facts = crawl_sources.health(connection, source)
    times = [name for name in ("last_success", "last_error_time") if facts.get(name, 0) > now]
    crawl_sources.note_health(connection, source, **dict.fromkeys(times, now))
    _CLOCK.of(source).put(connection, now)


def _newest_post(connection: Connection, source: str, until: int) -> int:
    query = "SELECT time FROM posts WHERE source = ? AND time <= ? ORDER BY time DESC LIMIT 1"
    return connection.exec_driver_sql(query, (source, until)).scalar() or 0

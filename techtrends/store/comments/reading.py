"""Reading comments. Each reader goes by an index or a counter, and none scans the table."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.model import CommentState, Key, StoredComment
from techtrends.store.comments.rows import DELETED, LIVE, STATES, pack_id, unpack_text
from techtrends.store.database import LISTED, as_json

_LAST = 2**63 - 1
OF_SOURCE = "source = (SELECT id FROM comment_sources WHERE name = ?)"


class Holding(NamedTuple):
    live: int
    # The time of the latest comment.
    newest: int


class Sighting(NamedTuple):
    source_id: str
    time: int
    seen: int | None
    state: CommentState


class Heading(NamedTuple):
    """The post over a thread."""

    id: int
    title: str
    url: str | None


def holdings(connection: Connection) -> dict[str, Holding]:
    rows = connection.exec_driver_sql("SELECT name, live, newest FROM comment_sources ORDER BY 1")
    return {name: Holding(live, newest) for name, live, newest in rows}


def count(connection: Connection) -> int:
    """Of the live ones."""
    return sum(holding.live for holding in holdings(connection).values())


def newest_id(connection: Connection) -> int:
    return connection.exec_driver_sql("SELECT max(id) FROM comments").scalar() or 0


def revision(connection: Connection) -> int:
    """It rises with each change to a stored comment, but not with a new one."""
    return connection.exec_driver_sql("SELECT max(id) FROM comment_changes").scalar() or 0


def after(connection: Connection, comment_id: int, last_id: int = _LAST) -> Iterator[StoredComment]:
    """The live ones in order of id, which is that of arrival."""
    where = f"id > ? AND id <= ? AND state = {LIVE} ORDER BY id"
    return select(connection, where, comment_id, last_id)


def by_ids(connection: Connection, ids: Iterable[int]) -> dict[int, StoredComment]:
    """The live ones among them."""
    found = select(connection, f"id IN {LISTED} AND state = {LIVE}", as_json(ids))
    return {comment.id: comment for comment in found}


def find(
    connection: Connection, source: str, source_ids: Iterable[str]
) -> dict[str, StoredComment]:
    """In any state."""
    where = f"{OF_SOURCE} AND source_id IN {LISTED}"
    found = select(connection, where, source, as_json(map(pack_id, source_ids)))
    return {comment.source_id: comment for comment in found}


def posts_of(connection: Connection, threads: Iterable[Key]) -> dict[Key, Heading]:
    """By `(source, thread)`, for the threads whose post is in view."""
    rows = connection.exec_driver_sql(
        """
        SELECT source, source_id, posts.id, title, url FROM json_each(?) CROSS JOIN posts
            ON source = json_extract(value, '$[0]') AND source_id = json_extract(value, '$[1]')
        """,
        (as_json(set(threads)),),
    )
    return {(source, thread): Heading(*post) for source, thread, *post in rows}


def count_in_thread(connection: Connection, source: str, thread: str) -> int:
    """Of the live ones."""
    query = f"SELECT count(*) FROM comments WHERE {OF_SOURCE} AND thread = ? AND state = {LIVE}"
    return connection.exec_driver_sql(query, (source, pack_id(thread))).scalar_one()


def sightings(
    connection: Connection, source: str, start: int, end: int, limit: int, age: int
) -> list[Sighting]:
    """Those of a period that may yet change, oldest first, if not seen since they were so old."""
    rows = connection.exec_driver_sql(
        "SELECT source_id, time, seen, state FROM comments INDEXED BY comments_by_time"
        f" WHERE {OF_SOURCE} AND time >= ? AND time < ? AND state < {DELETED}"
        " AND coalesce(seen, 0) - time < ? ORDER BY time LIMIT ?",
        (source, start, end, age, limit),
    )
    return [Sighting(str(name), time, seen, STATES[state]) for name, time, seen, state in rows]


def select(connection: Connection, where: str, *values: object) -> Iterator[StoredComment]:
    # SQLAlchemy's own rows would take as long again.
    cursor = connection.connection.cursor()
    cursor.execute("SELECT id, name FROM comment_sources")
    names = dict(cursor.fetchall())
    cursor.execute(
        "SELECT id, source, source_id, time, parent, text, author, thread, state, seen"
        f" FROM comments WHERE {where}",
        values,
    )
    for rows in iter(lambda: cursor.fetchmany(1000), []):
        for comment_id, source, name, time, parent, text, author, thread, state, seen in rows:
            yield StoredComment(
                comment_id,
                names[source],
                str(name),
                time,
                parent and str(parent),
                unpack_text(text),
                author,
                str(thread),
                STATES[state],
                seen,
            )

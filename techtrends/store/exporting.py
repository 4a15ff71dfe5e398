"""Choosing and reading posts and comments for export. A batch is given column by column."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection

from techtrends.model import Key, StoredComment
from techtrends.store import comments
from techtrends.store.comments.reading import OF_SOURCE, select
from techtrends.store.comments.rows import LIVE, pack_id, unpack_text
from techtrends.store.database import LISTED, as_json
from techtrends.store.documents import JOINED
from techtrends.store.pages import unpack
from techtrends.store.posts import FIELDS

Batch = dict[str, Sequence[Any]]

_IDS_AT_ONCE = 50_000


def as_batch(rows: Sequence[Mapping[str, Any]]) -> Batch:
    return {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}


def post_ids(
    connection: Connection, sources: Iterable[str], start: int, end: int
) -> Iterator[np.ndarray]:
    query = f"SELECT id FROM posts WHERE +source IN {LISTED} AND time >= ? AND time < ?"
    return _ids(connection, query, as_json(sources), start, end)


def comment_ids(
    connection: Connection, sources: Iterable[str], start: int, end: int
) -> Iterator[np.ndarray]:
    """In any state."""
    named = f"SELECT id FROM comment_sources WHERE name IN {LISTED}"
    query = f"SELECT id FROM comments WHERE +source IN ({named}) AND time >= ? AND time < ?"
    return _ids(connection, query, as_json(sources), start, end)


def comments_under(connection: Connection, threads: Iterable[Key]) -> Iterator[np.ndarray]:
    """Their ids, in any state."""
    query = f"SELECT id FROM comments WHERE {OF_SOURCE} AND thread IN {LISTED}"
    for source, names in _by_source(threads).items():
        yield from _ids(connection, query, source, names)


def posts_above(connection: Connection, ids: Iterable[int]) -> list[int]:
    """The ids of the posts in whose threads these comments are live."""
    rows = connection.exec_driver_sql(
        "SELECT DISTINCT name, thread FROM comments CROSS JOIN comment_sources"
        f" ON comment_sources.id = source WHERE comments.id IN {LISTED} AND state = {LIVE}",
        (as_json(ids),),
    )
    threads = [(source, str(thread)) for source, thread in rows]
    return [post.id for post in comments.posts_of(connection, threads).values()]


def loans(connection: Connection, ids: Iterable[int]) -> list[tuple[int, int]]:
    """Each of these posts that has borrowed its page, with each post that owns that page."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT posts.id, owner.id FROM posts CROSS JOIN posts AS owner USING (page_id)
        WHERE posts.id IN {LISTED} AND posts.page_is_borrowed AND NOT owner.page_is_borrowed
        """,
        (as_json(ids),),
    )
    return [(borrower, owner) for borrower, owner in rows]


def post_batch(
    connection: Connection, ids: Iterable[int], enriched: bool, without_page: Iterable[int]
) -> Batch:
    """`FIELDS`, the page as it was supplied, and what was made of the link.

    The posts `without_page` still have what was extracted of it.
    """
    batch = _columns(
        connection,
        f"""
        SELECT posts.id, {", ".join(f"posts.{name}" for name in FIELDS)}, pages.text, html,
            {"extractions.text" if enriched else "NULL"} AS extracted, site,
            posts.link_id AS link, duplicate_of
        FROM {JOINED} LEFT JOIN pages ON pages.id = posts.page_id AND posts.id NOT IN {LISTED}
        WHERE posts.id IN {LISTED} ORDER BY posts.id
        """,
        without_page,
        ids,
    )
    return batch | {name: [*map(unpack, batch[name])] for name in ("text", "html")}


def headline_batch(connection: Connection, ids: Iterable[int]) -> Batch:
    query = f"SELECT id, source, title, url, time, comments FROM posts WHERE id IN {LISTED}"
    return _columns(connection, query, ids)


def comment_batch(connection: Connection, ids: Iterable[int]) -> Batch:
    """The live ones. An inferred thread only follows from parents, and may change as more arrive.

    `gone_parents` are the dead or deleted comments right above one, nearest first, which hold its
    place in the tree. A batch lists each of them once.
    """
    batch = _columns(
        connection,
        f"""
        SELECT comments.id, name AS source, CAST(source_id AS TEXT) AS source_id,
            CAST(parent AS TEXT) AS parent, CAST(thread AS TEXT) AS thread,
            NOT is_rooted OR thread = '' AS thread_is_inferred, time, nullif(seen, 0) AS last_seen,
            author, text AS body
        FROM comments CROSS JOIN comment_sources ON comment_sources.id = source
        WHERE comments.id IN {LISTED} AND state = {LIVE} ORDER BY comments.id
        """,
        ids,
    )
    parents = [*zip(batch["source"], batch["parent"], strict=True)]
    own = zip(batch["source"], batch["source_id"], strict=True)
    gone = _gone_above(connection, set(parents), set(own))
    return batch | {
        "body": [*map(unpack_text, batch["body"])],
        "gone_parents": [[*_take_above(key, gone)] if key in gone else () for key in parents],
    }


def job_ids(connection: Connection) -> Iterator[np.ndarray]:
    """Of the jobs that have been read."""
    return _ids(connection, "SELECT comment_id FROM jobs WHERE record IS NOT NULL")


def company_names(connection: Connection) -> dict[str, str]:
    rows = connection.exec_driver_sql("SELECT id, name FROM companies")
    return {company: name for company, name in rows}  # noqa: C416


def _ids(connection: Connection, query: str, *values: object) -> Iterator[np.ndarray]:
    cursor = connection.connection.cursor()
    cursor.execute(query, values)
    while rows := cursor.fetchmany(_IDS_AT_ONCE):
        yield np.array([row[0] for row in rows])


def _columns(connection: Connection, query: str, *id_lists: Iterable[int]) -> Batch:
    cursor = connection.connection.cursor()
    cursor.execute(query, [*map(as_json, id_lists)])
    names = [column[0] for column in cursor.description]
    columns = [*zip(*cursor.fetchall(), strict=True)] or [()] * len(names)
    return dict(zip(names, columns, strict=True))


def _by_source(keys: Iterable[Key]) -> dict[str, str]:
    """Each source's ids, for `LISTED`."""
    names = defaultdict(list)
    for source, name in keys:
        if name:
            names[source].append(pack_id(name))
    return {source: as_json(ids) for source, ids in names.items()}


def _gone_above(
    connection: Connection, parents: set[Key], known: set[Key]
) -> dict[Key, StoredComment]:
    gone: dict[Key, StoredComment] = {}
    where = f"{OF_SOURCE} AND source_id IN {LISTED} AND state != {LIVE}"
    while asked := parents - known:
        known |= asked
        by_source = _by_source(asked).items()
        found = [each for named in by_source for each in select(connection, where, *named)]
        gone |= {(each.source, each.source_id): each for each in found}
        parents = {(each.source, each.parent or "") for each in found}
    return gone


def _take_above(key: Key, gone: dict[Key, StoredComment]) -> Iterator[dict[str, Any]]:
    while parent := gone.pop(key, None):
        place = {"id": parent.source_id, "parent": parent.parent, "time": parent.time}
        yield place | {"last_seen": parent.seen or None, "state": parent.state}
        key = parent.source, parent.parent or ""

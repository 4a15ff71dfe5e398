"""The operator's removal of comments. A removed one keeps only its place in the tree."""

import sqlite3
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.model import Author, Key
from techtrends.store import removals
from techtrends.store.comments import reading
from techtrends.store.comments.rows import (
    AWAITED,
    DELETED,
    HIDDEN,
    LIVE,
    REMOVED,
    Id,
    Packed,
    pack_id,
)
from techtrends.store.database import LISTED, as_json


class Refusals(NamedTuple):
    """What may not be stored of one source."""

    ids: set[Id]
    authors: set[Author]

    @classmethod
    def of(cls, connection: Connection, source: str) -> "Refusals":
        names = removals.named_besides_posts(connection, source)
        authors = {author for author in removals.authors(connection) if author.source == source}
        return cls(set(map(pack_id, names)), authors)

    def covers(self, comment: Packed) -> bool:
        return (
            comment.source_id in self.ids
            or Author.of(comment.source, comment.author) in self.authors
        )


class Search(NamedTuple):
    """The comments of some authors, and how far the store had come when they were found."""

    ids: list[int]
    newest_id: int
    revision: int


def by_authors(
    connection: Connection, authors: Collection[Author], earlier: Search | None = None
) -> Search:
    """It reads every comment, or only those that came or changed since an earlier search.

    An index of authors would have each small import write to pages all over the file.
    """
    ids = list(earlier.ids) if earlier else []
    query = (
        "SELECT id FROM comments NOT INDEXED WHERE author COLLATE NOCASE IN"
        f" {LISTED} AND {reading.OF_SOURCE} AND"
    )
    for source in {author.source for author in authors}:
        names = as_json(name for where, name in authors if where == source)
        after = earlier.newest_id if earlier else 0
        ids += connection.exec_driver_sql(f"{query} id > ?", (names, source, after)).scalars()
        if earlier:
            changed = f"{query} id IN (SELECT comment_id FROM comment_changes WHERE id > ?)"
            ids += connection.exec_driver_sql(changed, (names, source, earlier.revision)).scalars()
    return Search(sorted(set(ids)), reading.newest_id(connection), reading.revision(connection))


def named(connection: Connection, keys: Iterable[Key]) -> list[int]:
    """The ids of the stored comments among these, in any state."""
    return [
        comment.id
        for source, source_id in keys
        for comment in reading.find(connection, source, [source_id]).values()
    ]


def refused(connection: Connection) -> list[int]:
    """The ids of the stored comments that the operator has named."""
    sources = reading.holdings(connection)
    names = {source: removals.named_besides_posts(connection, source) for source in sources}
    return named(connection, ((source, name) for source in names for name in names[source]))


def erase(connection: Connection, ids: Iterable[int]) -> int:
    """Returns how many were live."""
    among, values = f"comments WHERE id IN {LISTED} AND state != {REMOVED}", (as_json(ids),)
    query = f"SELECT count(*), source FROM {among} AND state = {LIVE} GROUP BY source"
    lost = list(map(tuple, connection.exec_driver_sql(query, values)))
    for row in lost:
        connection.exec_driver_sql(
            "UPDATE comment_sources SET live = live - ?1, removed = removed + ?1 WHERE id = ?2", row
        )
    connection.exec_driver_sql(
        f"INSERT INTO comment_changes (comment_id, time, removed) SELECT id, time, 1 FROM {among}",
        values,
    )
    connection.exec_driver_sql(
        f"UPDATE comments SET state = {REMOVED}, author = NULL, text = NULL, seen = NULL"
        f" WHERE id IN {LISTED} AND state != {DELETED}",
        values,
    )
    return sum(count for count, _ in lost)


def lift(connection: Connection, keys: Iterable[Key]) -> list[Key]:
    """Returns those that are comments. As hidden ones, the crawler reads them again."""
    found = {key: ids for key in keys if (ids := named(connection, [key]))}
    connection.exec_driver_sql(
        f"UPDATE comments SET state = {HIDDEN}, seen = {AWAITED}"
        f" WHERE id IN {LISTED} AND state = {REMOVED}",
        (as_json(ids[0] for ids in found.values()),),
    )
    return list(found)


def withdrawn_in(file: sqlite3.Connection) -> list[Packed]:
    """The comments that sources deleted or hid after they were stored, as far as can be read."""
    found: list[Packed] = []
    with suppress(sqlite3.DatabaseError):
        rows = file.execute(
            "SELECT name, source_id, time, parent, NULL, state, seen, NULL, NULL"
            " FROM comments CROSS JOIN comment_sources ON comment_sources.id = source"
            " WHERE comments.id IN (SELECT comment_id FROM comment_changes)"
            f" AND (state = {DELETED} OR state = {HIDDEN} AND seen IS NOT {AWAITED})"
        )
        found += map(Packed._make, rows)
    return found

"""Erasing posts, sites and authors. A tombstone keeps imports and crawls from restoring them."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from techtrends.model import Author, Key, Observation
from techtrends.preprocess.urls import site_of
from techtrends.store import hiding
from techtrends.store.database import LISTED, as_json
from techtrends.store.hiding import AMONG_KEYS, Hidden
from techtrends.store.schema import collected, names

# The operator named the post, its site or its author, or its source deleted it. Schema 0006
# recorded no cause.
Cause = Literal["operator", "site", "author", "source", "unexplained"]

_TOMBSTONES = f"SELECT {names(collected.tombstones)} FROM tombstones"


class Tombstone(NamedTuple):
    source: str
    source_id: str
    cause: Cause = "unexplained"
    # The removed site, where that is the cause.
    site: str | None = None
    post_time: int | None = None
    # The removed author, likewise.
    author: str | None = None


@dataclass
class Record:
    """All that a database withholds."""

    tombstones: list[Tombstone] = field(default_factory=list)
    sites: list[str] = field(default_factory=list)
    authors: list[Author] = field(default_factory=list)
    hidden: list[Hidden] = field(default_factory=list)


class Withheld(NamedTuple):
    """How many stored posts repeating a record took away."""

    by_site: Counter[str]
    by_cause: Counter[Cause]
    hidden: int


def without_removed(
    connection: Connection, observations: Sequence[Observation]
) -> Sequence[Observation]:
    keys = [(seen.source, seen.source_id) for seen in observations]
    buried = {stone[:2] for stone in tombstones_of(connection, keys)}
    endings = tuple(f".{site}" for site in sites(connection))
    people = set(authors(connection))
    return [
        seen
        for key, seen in zip(keys, observations, strict=True)
        if key not in buried
        and not (endings and seen.url and f".{site_of(seen.url)}".endswith(endings))
        and not (people and Author.of(seen.source, seen.author) in people)
    ]


def remove_posts(
    connection: Connection,
    keys: Iterable[Key],
    cause: Cause = "operator",
    site: str | None = None,
    author: str | None = None,
) -> int:
    """Erase posts, stored yet or not. Returns how many were stored, hidden ones included.

    The source's deletion outranks any other cause, and naming a post outranks its site or author.
    """
    keys = list(keys)
    if not keys:
        return 0
    connection.exec_driver_sql(
        """
        INSERT INTO tombstones VALUES
            (?1, ?2, ?3, ?4, (SELECT time FROM posts WHERE source = ?1 AND source_id = ?2), ?5)
        ON CONFLICT DO UPDATE SET cause = ?3, site = ?4, author = ?5
            WHERE ?3 = 'source' OR (?3 = 'operator' AND cause != 'source')
        """,
        [(*key, cause, site, author) for key in keys],
    )
    return hiding.take_out(connection, keys) + len(hiding.forget(connection, keys))


def posts_of_site(connection: Connection, site: str) -> list[Key]:
    """Those that link to the site or its subdomains, hidden ones included."""
    rows = connection.exec_driver_sql(
        """
        SELECT source, source_id FROM links CROSS JOIN posts ON posts.link_id = links.id
        WHERE substr('.' || site, ?1) = ?2
        UNION ALL SELECT source, source_id FROM hidden_posts WHERE substr('.' || site, ?1) = ?2
        """,
        (-len(site) - 1, f".{site}"),
    )
    return [(source, source_id) for source, source_id in rows]


def remove_site(connection: Connection, site: str) -> int:
    """Erase the posts that link to a site or its subdomains, now and in future."""
    connection.exec_driver_sql("INSERT OR IGNORE INTO removed_sites VALUES (?)", (site,))
    return remove_posts(connection, posts_of_site(connection, site), "site", site)


def sites(connection: Connection) -> list[str]:
    return list(connection.exec_driver_sql("SELECT site FROM removed_sites ORDER BY 1").scalars())


def posts_of_author(connection: Connection, author: Author) -> list[Key]:
    """Hidden ones included."""
    query = "SELECT source_id FROM posts NOT INDEXED WHERE source = ? AND author = ? COLLATE NOCASE"
    in_view = connection.exec_driver_sql(query, tuple(author)).scalars()
    return [(author.source, name) for name in (*in_view, *hiding.of_author(connection, author))]


def remove_author(connection: Connection, author: Author) -> int:
    """Erase an author's posts, and refuse their posts and comments in future."""
    connection.exec_driver_sql("INSERT OR IGNORE INTO removed_authors VALUES (?, ?)", tuple(author))
    keys = posts_of_author(connection, author)
    return remove_posts(connection, keys, "author", author=author.name)


def authors(connection: Connection) -> list[Author]:
    return list(map(Author._make, connection.exec_driver_sql("SELECT * FROM removed_authors")))


def named_besides_posts(connection: Connection, source: str) -> list[str]:
    """The ids that the operator removed and no stored post had, which may be those of comments."""
    rows = connection.exec_driver_sql(
        "SELECT source_id FROM tombstones INDEXED BY named_tombstones"
        " WHERE source = ? AND post_time IS NULL AND cause = 'operator'",
        (source,),
    )
    return list(rows.scalars())


def source_names(connection: Connection) -> list[str]:
    """Those that have an author removed, or a post erased or hidden."""
    tables = ("tombstones", "hidden_posts", "removed_authors")
    query = " UNION ".join(f"SELECT DISTINCT source FROM {table}" for table in tables)
    return list(connection.exec_driver_sql(query).scalars())


def tombstones_of(connection: Connection, keys: Iterable[Key]) -> list[Tombstone]:
    query = f"{_TOMBSTONES} WHERE {AMONG_KEYS}"
    return list(map(Tombstone._make, connection.exec_driver_sql(query, (as_json(keys),))))


def liftable(connection: Connection) -> list[Tombstone]:
    """Every tombstone but those of posts that their source deleted."""
    rows = connection.exec_driver_sql(f"{_TOMBSTONES} WHERE cause != 'source'")
    return list(map(Tombstone._make, rows))


def lift(
    connection: Connection,
    keys: Sequence[Key],
    lifted_sites: Sequence[str],
    people: Sequence[Author] = (),
) -> None:
    connection.exec_driver_sql(f"DELETE FROM tombstones WHERE {AMONG_KEYS}", (as_json(keys),))
    connection.exec_driver_sql(
        f"DELETE FROM removed_sites WHERE site IN {LISTED}",
        (as_json(lifted_sites),),
    )
    for author in people:
        query = "DELETE FROM removed_authors WHERE source = ? AND author = ?"
        connection.exec_driver_sql(query, tuple(author))


def record_in(file: sqlite3.Connection) -> Record:
    """As much as can be read of a database of any schema, damaged or not."""
    record = Record()
    with suppress(sqlite3.DatabaseError):
        record.tombstones += (Tombstone(*row) for row in file.execute("SELECT * FROM tombstones"))
    with suppress(sqlite3.DatabaseError):
        record.sites += (site for (site,) in file.execute("SELECT site FROM removed_sites"))
    with suppress(sqlite3.DatabaseError):
        record.authors += map(Author._make, file.execute("SELECT * FROM removed_authors"))
    with suppress(sqlite3.DatabaseError):
        query = "SELECT source, source_id, since FROM hidden_posts WHERE since > 0"
        record.hidden += map(Hidden._make, file.execute(query))
    return record


def repeat(connection: Connection, record: Record) -> Withheld:
    """Withhold here what another database does, such as the one that a backup replaces."""
    by_site = Counter({site: remove_site(connection, site) for site in record.sites})
    by_cause: Counter[Cause] = Counter()
    by_cause["author"] = sum(remove_author(connection, author) for author in record.authors)
    groups: dict[tuple[Cause, str | None, str | None], list[Key]] = {}
    for stone in record.tombstones:
        groups.setdefault((stone.cause, stone.site, stone.author), []).append(stone[:2])
    for (cause, site, author), keys in groups.items():
        if site:
            by_site[site] += remove_posts(connection, keys, cause, site)
        else:
            by_cause[cause] += remove_posts(connection, keys, cause, author=author)
    # A post that this database never held must not be taken for a comment with the same id.
    for stone in record.tombstones:
        if stone.cause == "operator" and stone.post_time is not None:
            connection.exec_driver_sql(
                "UPDATE tombstones SET post_time = ? WHERE source = ? AND source_id = ?",
                (stone.post_time, stone.source, stone.source_id),
            )
    return Withheld(+by_site, +by_cause, hiding.hide(connection, record.hidden))

"""Erasing posts and sites. A tombstone keeps imports and crawls from restoring them."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from techtrends.model import Key, Observation
from techtrends.preprocess.urls import site_of
from techtrends.store import hiding
from techtrends.store.database import LISTED, as_json
from techtrends.store.hiding import AMONG_KEYS, Hidden
from techtrends.store.schema import collected, names

# The operator named the post or its site, or its source deleted it. Schema 0006 recorded no cause.
Cause = Literal["operator", "site", "source", "unexplained"]

_TOMBSTONES = f"SELECT {names(collected.tombstones)} FROM tombstones"


class Tombstone(NamedTuple):
    source: str
    source_id: str
    cause: Cause = "unexplained"
    # The removed site, where that is the cause.
    site: str | None = None
    post_time: int | None = None


@dataclass
class Record:
    """All that a database withholds."""

    tombstones: list[Tombstone] = field(default_factory=list)
    sites: list[str] = field(default_factory=list)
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
    return [
        seen
        for key, seen in zip(keys, observations, strict=True)
        if key not in buried
        and not (endings and seen.url and f".{site_of(seen.url)}".endswith(endings))
    ]


def remove_posts(
    connection: Connection, keys: Iterable[Key], cause: Cause = "operator", site: str | None = None
) -> int:
    """Erase posts, stored yet or not. Returns how many were stored, hidden ones included.

    The source's deletion outranks any other cause, and the naming of a post that of its site.
    """
    keys = list(keys)
    if not keys:
        return 0
    connection.exec_driver_sql(
        """
        INSERT INTO tombstones VALUES
            (?1, ?2, ?3, ?4, (SELECT time FROM posts WHERE source = ?1 AND source_id = ?2))
        ON CONFLICT DO UPDATE SET cause = ?3, site = ?4
            WHERE ?3 = 'source' OR (?3 = 'operator' AND cause != 'source')
        """,
        [(*key, cause, site) for key in keys],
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


def source_names(connection: Connection) -> list[str]:
    """Those that have a post erased or hidden."""
    query = "SELECT DISTINCT source FROM tombstones UNION SELECT DISTINCT source FROM hidden_posts"
    return list(connection.exec_driver_sql(query).scalars())


def tombstones_of(connection: Connection, keys: Iterable[Key]) -> list[Tombstone]:
    query = f"{_TOMBSTONES} WHERE {AMONG_KEYS}"
    return list(map(Tombstone._make, connection.exec_driver_sql(query, (as_json(keys),))))


def liftable(connection: Connection) -> list[Tombstone]:
    """Every tombstone but those of posts that their source deleted."""
    rows = connection.exec_driver_sql(f"{_TOMBSTONES} WHERE cause != 'source'")
    return list(map(Tombstone._make, rows))


def lift(connection: Connection, keys: Sequence[Key], lifted_sites: Sequence[str]) -> None:
    connection.exec_driver_sql(f"DELETE FROM tombstones WHERE {AMONG_KEYS}", (as_json(keys),))
    connection.exec_driver_sql(
        f"DELETE FROM removed_sites WHERE site IN {LISTED}",
        (as_json(lifted_sites),),
    )
    hiding.await_posts(connection, keys)


def record_in(file: sqlite3.Connection) -> Record:
    """As much as can be read of a database of any schema, damaged or not."""
    record = Record()
    with suppress(sqlite3.DatabaseError):
        record.tombstones += (Tombstone(*row) for row in file.execute("SELECT * FROM tombstones"))
    with suppress(sqlite3.DatabaseError):
        record.sites += (site for (site,) in file.execute("SELECT site FROM removed_sites"))
    with suppress(sqlite3.DatabaseError):
        query = "SELECT source, source_id, since FROM hidden_posts WHERE since > 0"
        record.hidden += map(Hidden._make, file.execute(query))
    return record


def repeat(connection: Connection, record: Record) -> Withheld:
    """Withhold here what another database does, such as the one that a backup replaces."""
    by_site = Counter({site: remove_site(connection, site) for site in record.sites})
    groups: dict[tuple[Cause, str | None], list[Key]] = {}
    for stone in record.tombstones:
        groups.setdefault((stone.cause, stone.site), []).append((stone.source, stone.source_id))
    by_cause: Counter[Cause] = Counter()
    for (cause, site), keys in groups.items():
        if site:
            by_site[site] += remove_posts(connection, keys, cause, site)
        else:
            by_cause[cause] += remove_posts(connection, keys, cause)
    return Withheld(+by_site, +by_cause, hiding.hide(connection, record.hidden))

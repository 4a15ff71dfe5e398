"""Erasing posts and sites for good. A tombstone keeps imports and crawls from restoring them."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Row

from techtrends.model import Observation
from techtrends.preprocess.urls import site_of
from techtrends.store import changes, pages
from techtrends.store.database import as_json


def without_removed(
    connection: Connection, observations: Sequence[Observation]
) -> Sequence[Observation]:
    rows = connection.exec_driver_sql(
        "SELECT source, source_id FROM json_each(?) CROSS JOIN tombstones"
        " ON source = json_extract(value, '$[0]') AND source_id = json_extract(value, '$[1]')",
        (as_json((seen.source, seen.source_id) for seen in observations),),
    )
    buried = {tuple(row) for row in rows}
    sites = tuple(connection.exec_driver_sql("SELECT '.' || site FROM removed_sites").scalars())
    return [
        seen
        for seen in observations
        if (seen.source, seen.source_id) not in buried
        and not (sites and seen.url and f".{site_of(seen.url)}".endswith(sites))
    ]


def remove_posts(connection: Connection, keys: Iterable[tuple[str, str]]) -> int:
    """Erase posts by `(source, source_id)`, stored yet or not. Returns how many were stored."""
    rows: list[Row[Any]] = []
    for key in keys:
        connection.exec_driver_sql("INSERT OR IGNORE INTO tombstones VALUES (?, ?)", tuple(key))
        rows += connection.exec_driver_sql(
            "DELETE FROM posts WHERE source = ? AND source_id = ? RETURNING id, link_id, page_id",
            tuple(key),
        ).all()
    if not rows:
        return 0
    changes.mark_changed(connection, [row.id for row in rows], content=True)
    pages.drop_unowned(connection, {row.page_id for row in rows if row.page_id})
    connection.exec_driver_sql(
        """
        DELETE FROM links WHERE id IN (SELECT value FROM json_each(?))
            AND NOT EXISTS (SELECT 1 FROM posts WHERE link_id = links.id)
            AND NOT EXISTS (SELECT 1 FROM pages WHERE link_id = links.id)
        """,
        (as_json(row.link_id for row in rows),),
    )
    return len(rows)


def remove_site(connection: Connection, site: str) -> int:
    """Erase the posts that link to a site or its subdomains, now and in future."""
    connection.exec_driver_sql("INSERT OR IGNORE INTO removed_sites VALUES (?)", (site,))
    keys = connection.exec_driver_sql(
        "SELECT source, source_id FROM links CROSS JOIN posts ON posts.link_id = links.id"
        " WHERE substr('.' || site, ?) = ?",
        (-len(site) - 1, f".{site}"),
    )
    return remove_posts(connection, [(source, source_id) for source, source_id in keys])

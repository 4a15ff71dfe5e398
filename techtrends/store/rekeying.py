"""Moving posts and pages to the links that new URL rules give them."""

from sqlalchemy import Connection

from techtrends.preprocess import urls
from techtrends.store import changes, links, pages
from techtrends.store.database import LISTED, as_json
from techtrends.store.state import Key

_VERSION = Key("links.rules_version", 0)


def is_due(connection: Connection) -> bool:
    return _VERSION.get(connection) != urls.RULES_VERSION


def rekey(connection: Connection, post_ids: list[int]) -> None:
    """Going by each post's own address lets links split as well as merge."""
    rows = connection.exec_driver_sql(
        "SELECT id, url, link_id, page_id, page_is_borrowed FROM posts"
        f" WHERE id IN {LISTED} AND url IS NOT NULL ORDER BY id",
        (as_json(post_ids),),
    ).all()
    link_ids = links.ensure(connection, [row.url for row in rows])
    moved = [row for row in rows if link_ids.get(row.url) != row.link_id]
    for post_id, url, _, page_id, is_borrowed in moved:
        own_page = None if is_borrowed else page_id
        connection.exec_driver_sql(
            "UPDATE posts SET link_id = ?, page_id = ?, page_is_borrowed = 0 WHERE id = ?",
            (link_ids.get(url), own_page, post_id),
        )
        connection.exec_driver_sql(
            "UPDATE pages SET link_id = ? WHERE id = ?", (link_ids.get(url), own_page)
        )
    # A post that stayed behind must not keep a page lent by one that left.
    stranded = connection.exec_driver_sql(
        f"""
        UPDATE posts SET page_id = NULL, page_is_borrowed = 0
        WHERE page_id IN {LISTED} AND page_is_borrowed
            AND link_id IS NOT (SELECT link_id FROM pages WHERE id = page_id)
        RETURNING id
        """,
        (as_json(row.page_id for row in moved),),
    )
    affected = [*stranded.scalars(), *(row.id for row in moved)]
    changes.mark_changed(connection, affected, content=True)
    pages.lend(connection, {link_ids[row.url] for row in moved if row.url in link_ids})


def finish(connection: Connection) -> None:
    connection.exec_driver_sql(
        "DELETE FROM links WHERE NOT EXISTS (SELECT 1 FROM posts WHERE link_id = links.id)"
        " AND NOT EXISTS (SELECT 1 FROM pages WHERE link_id = links.id)"
    )
    _VERSION.put(connection, urls.RULES_VERSION)

"""Pages: what a link held at one time, zipped."""

import hashlib
import zlib
from collections.abc import Collection

from sqlalchemy import Connection

from techtrends.store import changes
from techtrends.store.database import LISTED, as_json
from techtrends.store.schema import collected, row_of

# Pages change, so a post borrows another post's copy only from about the same date.
BORROW_SECONDS = 7 * 86400


def pack(text: str | None) -> bytes | None:
    return None if text is None else zlib.compress(text.encode())


def unpack(packed: bytes | None) -> str | None:
    return None if packed is None else zlib.decompress(packed).decode()


def digest_of(text: str | None, html: str | None) -> bytes:
    return hashlib.blake2b(as_json([text, html]).encode(), digest_size=16).digest()


def add(
    connection: Connection, link_id: int | None, time: int, text: str | None, html: str | None
) -> int:
    """The id of the page with this content, which is stored unless the link already has it."""
    digest = digest_of(text, html)
    known = connection.exec_driver_sql(
        "SELECT id FROM pages WHERE link_id = ? AND digest = ? AND abs(time - ?) <= ?",
        (link_id, digest, time, BORROW_SECONDS),
    ).scalar()
    if known is not None:
        return known
    return connection.exec_driver_sql(
        f"INSERT INTO {row_of(collected.pages)}",
        (link_id, time, digest, pack(text), pack(html)),
    ).lastrowid


def content(connection: Connection, page_id: int) -> tuple[str | None, str | None]:
    """The page's text and HTML, as they were supplied."""
    text, html = connection.exec_driver_sql(
        "SELECT text, html FROM pages WHERE id = ?", (page_id,)
    ).one()
    return unpack(text), unpack(html)


def attach(connection: Connection, page_id: int, post_ids: Collection[int]) -> None:
    """Make a fetched page these posts' own."""
    connection.exec_driver_sql(
        f"UPDATE posts SET page_id = ?, page_is_borrowed = 0 WHERE id IN {LISTED}",
        (page_id, as_json(post_ids)),
    )
    changes.mark_changed(connection, post_ids, content=True)


def lend(connection: Connection, link_ids: Collection[int]) -> None:
    """Give each of these links' posts that has no page of its own the one nearest its date."""
    offers = connection.exec_driver_sql(
        f"""
        SELECT posts.id, posts.page_id, pages.id, min(abs(pages.time - posts.time))
        FROM pages CROSS JOIN posts ON posts.link_id = pages.link_id
        WHERE pages.link_id IN {LISTED}
            AND abs(pages.time - posts.time) <= ?
            AND (posts.page_id IS NULL OR posts.page_is_borrowed)
        GROUP BY posts.id
        """,
        (as_json(link_ids), BORROW_SECONDS),
    )
    loans = [(nearest, post_id) for post_id, held, nearest, _ in offers if nearest != held]
    if loans:
        connection.exec_driver_sql(
            "UPDATE posts SET page_id = ?, page_is_borrowed = 1 WHERE id = ?", loans
        )
        changes.mark_changed(connection, [post_id for _, post_id in loans], content=True)


def drop_unowned(connection: Connection, page_ids: Collection[int]) -> None:
    """Erase those of the pages that are no post's own any more, taking them from borrowers."""
    unowned = as_json(
        connection.exec_driver_sql(
            "SELECT value FROM json_each(?) WHERE NOT EXISTS"
            " (SELECT 1 FROM posts WHERE page_id = value AND NOT page_is_borrowed)",
            (as_json(page_ids),),
        ).scalars()
    )
    borrowers = connection.exec_driver_sql(
        "UPDATE posts SET page_id = NULL, page_is_borrowed = 0"
        f" WHERE page_id IN {LISTED} RETURNING id",
        (unowned,),
    )
    changes.mark_changed(connection, borrowers.scalars().all(), content=True)
    connection.exec_driver_sql(f"DELETE FROM pages WHERE id IN {LISTED}", (unowned,))

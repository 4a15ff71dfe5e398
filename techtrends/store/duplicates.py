"""Which pages are near-copies of which.

A fingerprinted page is an original, a copy of one, or not yet compared. Only originals are in the
band index, so copies form no chains; when an original is erased, its copies are compared again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.preprocess.fingerprints import Text, bands_of
from techtrends.store import changes
from techtrends.store.database import LISTED, as_json

# A band that many pages share comes from boilerplate, and reading them all would be quadratic.
_PAGES_PER_BAND = 8
_PAGE = """
    SELECT pages.id, time, signature
    FROM fingerprints CROSS JOIN pages ON pages.id = page_id AND link_id IS NOT NULL
"""


class LinkedPage(NamedTuple):
    id: int
    time: int
    signature: bytes


def uncompared(connection: Connection, limit: int) -> list[LinkedPage]:
    rows = connection.exec_driver_sql(
        f"{_PAGE} WHERE copy_of IS NULL AND is_original = 0 LIMIT ?", (limit,)
    )
    return list(map(LinkedPage._make, rows))


def candidates(connection: Connection, page: LinkedPage) -> list[LinkedPage]:
    """Originals that share a band with the page."""
    rows = connection.exec_driver_sql(
        f"""
        {_PAGE} WHERE page_id IN (
            SELECT sharing.page_id FROM json_each(?) CROSS JOIN fingerprints AS sharing
            ON sharing.page_id IN (SELECT page_id FROM bands WHERE band = value LIMIT ?)
        )
        """,
        (as_json(bands_of(page.signature)), _PAGES_PER_BAND),
    )
    return list(map(LinkedPage._make, rows))


def text_of(connection: Connection, page: LinkedPage) -> Text:
    row = connection.exec_driver_sql(
        """
        SELECT extractions.text, site, key,
            coalesce((SELECT title FROM posts WHERE page_id = pages.id LIMIT 1), '')
        FROM pages JOIN extractions ON page_id = pages.id JOIN links ON links.id = link_id
        WHERE pages.id = ?
        """,
        (page.id,),
    ).one()
    return Text(*row)


def mark_original(connection: Connection, page: LinkedPage) -> None:
    connection.exec_driver_sql(
        "UPDATE fingerprints SET is_original = 1 WHERE page_id = ?", (page.id,)
    )
    connection.exec_driver_sql(
        "INSERT OR IGNORE INTO bands SELECT value, ? FROM json_each(?)",
        (page.id, as_json(bands_of(page.signature))),
    )


def mark_copy(connection: Connection, page: LinkedPage, original: LinkedPage) -> None:
    """The page's own copies, if it was taken for an original, go with it."""
    connection.exec_driver_sql("DELETE FROM bands WHERE page_id = ?", (page.id,))
    connection.exec_driver_sql(
        "UPDATE fingerprints SET is_original = 0, copy_of = ? WHERE page_id = ? OR copy_of = ?",
        (original.id, page.id, page.id),
    )


def wrong_tags(connection: Connection) -> list[tuple[int | None, int]]:
    """`(duplicate_of, link id)` where the tag is out of date. A link goes by its first page."""
    rows = connection.exec_driver_sql(
        """
        SELECT copy.link_id, original.link_id FROM fingerprints
            CROSS JOIN pages AS copy ON copy.id = page_id
            CROSS JOIN pages AS original ON original.id = copy_of
        WHERE copy_of > 0 AND copy.link_id != original.link_id AND NOT EXISTS (
            SELECT 1 FROM pages AS earlier CROSS JOIN fingerprints ON page_id = earlier.id
            WHERE earlier.link_id = copy.link_id
                AND (earlier.time, earlier.id) < (copy.time, copy.id)
        )
        """
    )
    right = {row[0]: row[1] for row in rows}
    rows = connection.exec_driver_sql(
        "SELECT id, duplicate_of FROM links WHERE duplicate_of IS NOT NULL"
    )
    tagged = {row[0]: row[1] for row in rows}
    return [
        (right.get(link), link) for link in right | tagged if right.get(link) != tagged.get(link)
    ]


def tag_links(connection: Connection, tags: Sequence[tuple[int | None, int]]) -> None:
    connection.exec_driver_sql("UPDATE links SET duplicate_of = ? WHERE id = ?", list(tags))
    holders = connection.exec_driver_sql(
        f"SELECT id FROM posts WHERE link_id IN {LISTED}",
        (as_json(link_id for _, link_id in tags),),
    )
    changes.mark_changed(connection, holders.scalars().all(), content=True)

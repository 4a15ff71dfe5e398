"""What was extracted from each page, and how long its HTML is kept."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from techtrends.store import changes, pages
from techtrends.store.database import LISTED, as_json
from techtrends.store.logs import CURSOR, StageCursor


def reopen(connection: Connection, only_failed: bool) -> int:
    """Make the pages whose HTML is still stored pending again. Returns how many."""
    CURSOR.of("extraction").put(connection, StageCursor())
    return connection.exec_driver_sql(
        "UPDATE extractions SET version = 0"
        " WHERE page_id IN (SELECT id FROM pages WHERE html IS NOT NULL)"
        " AND (failure IS NOT NULL OR NOT ?)",
        (only_failed,),
    ).rowcount


def unread(connection: Connection, version: int, page_ids: Sequence[int]) -> list[dict[str, Any]]:
    """The `id`, `url`, and zipped `text` and `html` of those that this version has yet to read."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT id, pages.text, html,
            (SELECT url FROM posts WHERE posts.page_id = pages.id LIMIT 1) AS url
        FROM pages LEFT JOIN extractions ON extractions.page_id = id
        WHERE id IN {LISTED} AND version IS NOT ?
            AND (pages.text IS NOT NULL OR html IS NOT NULL)
        ORDER BY id
        """,
        (as_json(page_ids), version),
    )
    return [dict(row) for row in rows.mappings()]


def save(connection: Connection, version: int, results: Sequence[dict[str, Any]]) -> None:
    """Results of pages that were erased meanwhile are dropped."""
    changed = []
    for result in results:
        before = connection.exec_driver_sql(
            """
            SELECT html IS NULL AS is_text, title, image, extractions.text, is_good, words
            FROM pages LEFT JOIN extractions ON page_id = id WHERE id = ?
            """,
            (result["id"],),
        ).first()
        if before is None:
            continue
        row = {**result, "version": version}
        if before.is_text and not row["failure"]:
            # These came from HTML that has since expired.
            row |= {"title": before.title, "image": before.image}
        connection.exec_driver_sql(
            """
            INSERT OR REPLACE INTO extractions VALUES (:id, :version, :failure, :title, :image,
                :language, :length, :quality, :is_good, :text, :words)
            """,
            row,
        )
        if row["signature"]:
            connection.exec_driver_sql(
                "INSERT INTO fingerprints (page_id, signature) VALUES (:id, :signature)", row
            )
        now = (row["text"], row["is_good"], row["words"])
        if (before.text, bool(before.is_good), before.words) != now:
            changed.append(row["id"])
    holders = connection.exec_driver_sql(
        f"SELECT id FROM posts WHERE page_id IN {LISTED}",
        (as_json(changed),),
    )
    changes.mark_changed(connection, holders.scalars().all(), content=True)


def expire_html(connection: Connection, before: int, limit: int) -> int:
    """Replace some old pages' HTML by the text extracted from it. Returns how many."""
    rows = connection.exec_driver_sql(
        """
        SELECT extractions.text, id FROM pages CROSS JOIN extractions ON page_id = id
        WHERE html IS NOT NULL AND time < ? LIMIT ?
        """,
        (before, limit),
    ).all()
    if rows:
        connection.exec_driver_sql(
            "UPDATE pages SET html = NULL, text = coalesce(?, text) WHERE id = ?",
            [(pages.pack(text), page_id) for text, page_id in rows],
        )
    return len(rows)


def outcomes(connection: Connection) -> dict[str, int]:
    """How many pages are `good`, `poor`, or failed for each cause."""
    rows = connection.exec_driver_sql(
        "SELECT coalesce(failure, iif(is_good, 'good', 'poor')), count(*) FROM extractions"
        " GROUP BY 1 ORDER BY 2 DESC"
    )
    return {row[0]: row[1] for row in rows}

"""Reading every post for export."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection

from techtrends.store.posts import FIELDS

_BATCH = 200


def batches(connection: Connection, enriched: bool) -> Iterator[Sequence[Any]]:
    """Rows of a post's `FIELDS`, then its id, zipped text and HTML, and what was extracted.

    A borrowed page is left out of the zipped ones, since an import lends it again.
    """
    rows = connection.exec_driver_sql(
        f"""
        SELECT {", ".join(f"posts.{name}" for name in FIELDS)}, posts.id, pages.text, html,
            {"extractions.text" if enriched else "NULL"} AS extracted, posts.link_id, duplicate_of
        FROM posts LEFT JOIN pages ON pages.id = posts.page_id AND NOT page_is_borrowed
        LEFT JOIN links ON links.id = posts.link_id
        LEFT JOIN extractions ON extractions.page_id = posts.page_id AND failure IS NULL
        ORDER BY posts.id
        """
    )
    return rows.partitions(_BATCH)

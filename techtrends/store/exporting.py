"""Reading every post and comment for export."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from techtrends.batches import batched
from techtrends.model import Key, StoredComment
from techtrends.store import comments
from techtrends.store.posts import FIELDS

_BATCH, _COMMENT_BATCH = 200, 5000


class Exported(NamedTuple):
    comment: StoredComment
    # False where its thread only follows from its parents, and may change as more arrive.
    has_named_thread: bool
    # The dead or deleted comments right above it, nearest first, which hold its place in the tree.
    gone_parents: list[StoredComment]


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


def comment_batches(connection: Connection) -> Iterator[list[Exported]]:
    """The live comments, in order of arrival. In a batch, each gone parent is listed once."""
    for batch in batched(comments.after(connection, 0), _COMMENT_BATCH):
        query = "SELECT id FROM comments WHERE id BETWEEN ? AND ? AND is_rooted AND thread != ''"
        rooted = set(connection.exec_driver_sql(query, (batch[0].id, batch[-1].id)).scalars())
        gone = _gone_above(connection, batch)
        yield [Exported(each, each.id in rooted, list(_take_above(each, gone))) for each in batch]


def _gone_above(connection: Connection, batch: list[StoredComment]) -> dict[Key, StoredComment]:
    gone: dict[Key, StoredComment] = {}
    asked = {(comment.source, comment.source_id) for comment in batch}
    while batch:
        parents = defaultdict(list)
        for source, parent in {(each.source, each.parent) for each in batch if each.parent} - asked:
            parents[source].append(parent)
            asked.add((source, parent))
        found = (comments.find(connection, source, ids) for source, ids in parents.items())
        batch = [parent for some in found for parent in some.values() if parent.state != "live"]
        gone |= {(parent.source, parent.source_id): parent for parent in batch}
    return gone


def _take_above(comment: StoredComment, gone: dict[Key, StoredComment]) -> Iterator[StoredComment]:
    while parent := gone.pop((comment.source, comment.parent or ""), None):
        yield (comment := parent)

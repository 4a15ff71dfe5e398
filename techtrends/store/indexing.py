"""Reading posts for the index and for export."""

from collections.abc import Sequence

from sqlalchemy import Connection

from techtrends.model import Counts, Indexable
from techtrends.store.database import as_json
from techtrends.store.documents import JOINED
from techtrends.store.enrichment import labels_of
from techtrends.store.stories import story_ids


def counts(connection: Connection, post_ids: Sequence[int]) -> list[Counts]:
    rows = connection.exec_driver_sql(
        "SELECT id, source, time, votes, comments, front_page_seconds FROM posts"
        " WHERE id IN (SELECT value FROM json_each(?))",
        (as_json(post_ids),),
    )
    return list(map(Counts._make, rows))


def indexables(connection: Connection, post_ids: Sequence[int]) -> list[Indexable]:
    """In order of id. Removed posts are left out."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT posts.id, source, channel, posts.title, time, link_id, site, votes, comments,
            front_page_seconds, coalesce(body, ''), coalesce(extractions.text, ''),
            coalesce(is_good, 1), words
        FROM {JOINED} WHERE posts.id IN (SELECT value FROM json_each(?)) ORDER BY posts.id
        """,
        (as_json(post_ids),),
    ).all()
    story, labels = story_ids(connection, post_ids), labels_of(connection, post_ids)
    return [Indexable._make((*row, story.get(row[0]), labels.get(row[0]))) for row in rows]

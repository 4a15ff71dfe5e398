"""Reading posts for the index and for export."""

from collections.abc import Iterator, Sequence

import numpy as np
from sqlalchemy import Connection

from techtrends.model import Indexable, Reception
from techtrends.store.database import as_json
from techtrends.store.documents import JOINED
from techtrends.store.enrichment import labels_of
from techtrends.store.sagas import saga_ids
from techtrends.store.stories import story_ids

_VECTORS_AT_ONCE = 20_000


def receptions(connection: Connection, post_ids: Sequence[int]) -> list[Reception]:
    rows = connection.exec_driver_sql(
        "SELECT id, source, channel, time, votes, comments, front_page_seconds FROM posts"
        " WHERE id IN (SELECT value FROM json_each(?))",
        (as_json(post_ids),),
    )
    return list(map(Reception._make, rows))


def indexables(connection: Connection, post_ids: Sequence[int]) -> list[Indexable]:
    """In order of id. Removed posts are left out."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT posts.id, source, channel, posts.title, time, link_id, site, votes, comments,
            front_page_seconds, coalesce(body, ''), coalesce(extractions.text, ''),
            coalesce(is_good, 1), words, author
        FROM {JOINED} WHERE posts.id IN (SELECT value FROM json_each(?)) ORDER BY posts.id
        """,
        (as_json(post_ids),),
    ).all()
    story, saga = story_ids(connection, post_ids).get, saga_ids(connection, post_ids).get
    labels = labels_of(connection, post_ids).get
    return [Indexable._make((*row, story(row[0]), saga(row[0]), labels(row[0]))) for row in rows]


def embeddings_since(connection: Connection, after: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Blocks of post ids with their vectors, in order of post."""
    found = connection.exec_driver_sql("SELECT post_id FROM embeddings WHERE id > ?", (after,))
    post_ids = np.sort(np.fromiter(found.scalars(), np.int32))
    for start in range(0, len(post_ids), _VECTORS_AT_ONCE):
        block = post_ids[start : start + _VECTORS_AT_ONCE]
        vectors = connection.exec_driver_sql(
            "SELECT vector FROM embeddings WHERE post_id IN (SELECT value FROM json_each(?))"
            " ORDER BY post_id",
            (as_json(block.tolist()),),
        )
        yield block, np.frombuffer(b"".join(vectors.scalars()), np.int8).reshape(len(block), -1)

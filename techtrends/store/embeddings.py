"""Sentence embeddings, one per post, as signed bytes."""

from collections.abc import Iterable

import numpy as np
from sqlalchemy import Connection

from techtrends.store import tallies
from techtrends.store.database import LISTED, as_json


def save(connection: Connection, rows: list[tuple[int, int, bytes]]) -> None:
    """Store `(post id, digest of its text, vector)`, for posts that still exist."""
    # REPLACE would not set off the trigger that counts the old ones out.
    forget(connection, (post_id for post_id, _, _ in rows))
    connection.exec_driver_sql(
        "INSERT INTO embeddings (post_id, digest, vector) SELECT id, ?, ? FROM posts WHERE id = ?",
        [(digest, vector, post_id) for post_id, digest, vector in rows],
    )


def digests_of(connection: Connection, post_ids: Iterable[int]) -> dict[int, int]:
    rows = connection.exec_driver_sql(
        f"SELECT post_id, digest FROM embeddings WHERE post_id IN {LISTED}",
        (as_json(post_ids),),
    )
    return {row.post_id: row.digest for row in rows}


def vectors_of(connection: Connection, post_ids: Iterable[int]) -> dict[int, np.ndarray]:
    """Unit vectors of those posts that have one."""
    rows = connection.exec_driver_sql(
        f"SELECT post_id, vector FROM embeddings WHERE post_id IN {LISTED}",
        (as_json(post_ids),),
    )
    vectors = {post_id: np.frombuffer(row, np.int8).astype(np.float32) for post_id, row in rows}
    return {post_id: vector / np.linalg.norm(vector) for post_id, vector in vectors.items()}


def forget(connection: Connection, post_ids: Iterable[int]) -> None:
    connection.exec_driver_sql(
        f"DELETE FROM embeddings WHERE post_id IN {LISTED}",
        (as_json(post_ids),),
    )


def forget_all(connection: Connection) -> None:
    connection.exec_driver_sql("DELETE FROM embeddings")


def missing(connection: Connection, limit: int) -> list[int]:
    """Posts without an embedding, newest first."""
    rows = connection.exec_driver_sql(
        "SELECT id FROM posts WHERE NOT EXISTS (SELECT 1 FROM embeddings WHERE post_id = posts.id)"
        " ORDER BY time DESC LIMIT ?",
        (limit,),
    )
    return list(rows.scalars())


def count(connection: Connection) -> int:
    return tallies.size_of(connection, "embeddings")


def cursor(connection: Connection) -> int:
    """Rises with every embedding stored."""
    return connection.exec_driver_sql("SELECT max(id) FROM embeddings").scalar() or 0

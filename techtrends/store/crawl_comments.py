"""Going through stored comments a few at a time, to ask their source about them again."""

from sqlalchemy import Connection

from techtrends.store.comments.reading import OF_SOURCE
from techtrends.store.comments.rows import HIDDEN, LIVE

# A comment's time and id.
Place = tuple[int, int]


def following(
    connection: Connection, source: str, after: Place, limit: int, only_hidden: bool
) -> dict[str, Place]:
    """The source's ids of the next comments in order of time, without the deleted ones."""
    rows = connection.exec_driver_sql(
        "SELECT source_id, time, id FROM comments INDEXED BY comments_by_time"
        f" WHERE {OF_SOURCE} AND (time, id) > (?, ?)"
        " AND state BETWEEN ? AND ? ORDER BY time, id LIMIT ?",
        (source, *after, HIDDEN if only_hidden else LIVE, HIDDEN, limit),
    )
    return {str(source_id): (time, comment_id) for source_id, time, comment_id in rows}

"""A thread's comments in the order in which they are read. It has no recursion."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.model import namesake
from techtrends.store.comments.reading import OF_SOURCE
from techtrends.store.comments.rows import LIVE, Id, pack_id


class Place(NamedTuple):
    id: int
    source_id: str
    depth: int
    # It is live, or a live comment stands under it.
    is_shown: bool


def outline(connection: Connection, source: str, thread: str) -> list[Place]:
    """Each comment before its replies, oldest first. One whose parent is missing has depth 0."""
    top = pack_id(thread)
    cursor = connection.connection.cursor()
    cursor.execute(
        f"SELECT source_id, parent, id, state = {LIVE} FROM comments"
        f" WHERE {OF_SOURCE} AND thread = ? ORDER BY time DESC, source_id DESC",
        (source, top),
    )
    rows = cursor.fetchall()
    names = {namesake(thread) if row[0] == top else row[0]: row[0] for row in rows}
    replies = defaultdict(list)
    for row in rows:
        replies[names.get(row[1])].append(row)

    # The stack gives the comments of a cycle, which no top comment leads to, their turn last.
    pending = [(row, 0) for row in (*rows, *replies[None])]
    walked: dict[Id, tuple[int, int, bool]] = {}
    while pending:
        (name, _, comment_id, is_live), depth = pending.pop()
        if name not in walked:
            walked[name] = (comment_id, depth, is_live)
            pending += [(reply, depth + 1) for reply in replies.get(name, ())]

    places, shown_depth = [], 0
    for name, (comment_id, depth, is_live) in reversed(walked.items()):
        if is_shown := bool(is_live) or depth < shown_depth:
            shown_depth = depth
        places.append(Place(comment_id, str(name), depth, is_shown))
    return places[::-1]

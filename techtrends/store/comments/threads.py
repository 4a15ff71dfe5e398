"""Finding the thread of comments that arrive in any order, most of which name only a parent.

A comment's thread is the one that its source names, or else its parent's. Until more arrives, the
first ancestor that is not a stored comment stands for it: that is the post, if none is missing.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.store.comments.rows import Id, Packed
from techtrends.store.database import LISTED, as_json


class Root(NamedTuple):
    id: Id
    # It is not a missing comment. On Reddit, a post and a comment can have the same id.
    is_rooted: bool


# Of all the comments whose ancestors form a cycle.
_NOWHERE = Root("", True)


def resolve(connection: Connection, source: int, batch: Mapping[Id, Packed]) -> dict[Id, Root]:
    """The thread of each comment of the batch."""
    parents = {comment.parent for comment in batch.values() if comment.thread is None}
    rows = connection.exec_driver_sql(
        "SELECT source_id, thread, is_rooted FROM comments"
        f" WHERE source = ? AND source_id IN {LISTED}",
        (source, as_json(parents - batch.keys())),
    )
    stored = {name: Root(thread, bool(is_rooted)) for name, thread, is_rooted in rows.all()}
    found: dict[Id, Root] = {}
    for name, comment in batch.items():
        if comment.thread is None and comment.parent in found:
            found[name] = found[comment.parent]
            continue
        path = []
        thread = Root(name, False)
        while not thread.is_rooted and (at := thread.id) not in found:
            if at not in batch and at not in stored:
                break
            path.append(at)
            found[at] = _NOWHERE  # which is what a walk that comes round again finds
            thread = _one_step_up(batch[at]) if at in batch else stored[at]
        if not thread.is_rooted:
            thread = found.get(thread.id, thread)
        for passed in path:
            found[passed] = thread
    return found


def adopt(connection: Connection, source: int, arrived: Mapping[Id, Root]) -> None:
    """Give their thread to the stored comments that waited for these ancestors."""
    rows = connection.exec_driver_sql(
        "SELECT id, thread FROM comments INDEXED BY comments_by_thread"
        f" WHERE source = ? AND thread IN {LISTED} AND NOT is_rooted",
        (source, as_json(arrived)),
    )
    _assign(connection, [(*arrived[awaited], comment_id) for comment_id, awaited in rows])


def move(connection: Connection, source: int, old: Id, moved: Mapping[Id, Root]) -> None:
    """Have their replies follow comments that have left a thread, as when two are merged."""
    rows = connection.exec_driver_sql(
        "SELECT id, source_id, parent FROM comments"
        " WHERE source = ? AND thread = ? AND NOT (is_rooted AND parent = thread)",
        (source, old),
    )
    replies = defaultdict(list)
    for comment_id, name, parent in rows:
        if name not in moved:
            replies[parent].append((comment_id, name))
    followers, pending = [], list(moved.items())
    while pending:
        parent, thread = pending.pop()
        for comment_id, name in replies.pop(parent, ()):
            followers.append((*thread, comment_id))
            pending.append((name, thread))
    _assign(connection, followers)


def note_changes(connection: Connection, ids: Iterable[int]) -> None:
    connection.exec_driver_sql(
        "INSERT INTO comment_changes (comment_id, time)"
        f" SELECT id, time FROM comments WHERE id IN {LISTED}",
        (as_json(ids),),
    )


def _one_step_up(comment: Packed) -> Root:
    if comment.thread is not None:
        return Root(comment.thread, True)
    if comment.parent is None or comment.parent == comment.source_id:
        return Root(comment.source_id, True)
    return Root(comment.parent, False)


def _assign(connection: Connection, rows: list[tuple[Id, bool, int]]) -> None:
    if rows:
        query = "UPDATE comments SET thread = ?, is_rooted = ? WHERE id = ?"
        connection.exec_driver_sql(query, rows)
        note_changes(connection, (row[-1] for row in rows))

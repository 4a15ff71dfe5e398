"""Storing what sources and files say about comments."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.model import Comment
from techtrends.store.comments import threads
from techtrends.store.comments.erasing import Refusals
from techtrends.store.comments.reading import OF_SOURCE
from techtrends.store.comments.rows import (
    AWAITED,
    DELETED,
    HIDDEN,
    LIVE,
    REMOVED,
    Id,
    Packed,
    pack,
    unpack_text,
)
from techtrends.store.comments.threads import Root
from techtrends.store.database import LISTED, as_json
from techtrends.store.inserting import insert
from techtrends.store.posts import Saved


class _Known(NamedTuple):
    id: int
    comment: Packed
    thread: Root


def save(connection: Connection, comments: Iterable[Comment], fill_only: bool = False) -> Saved:
    """Add or update comments, in any order. With `fill_only`, what is known of one is kept.

    Each is counted once: as new, updated or unchanged if it ends up live, else as hidden, or as
    removed if it is deleted or the operator removed it.
    """
    return save_packed(connection, pack(comments), fill_only)


def save_packed(connection: Connection, rows: Iterable[Packed], fill_only: bool = False) -> Saved:
    batches: dict[str, dict[Id, Packed]] = defaultdict(dict)
    saved = Saved()
    for row in rows:
        batch = batches[row.source]
        if earlier := batch.get(row.source_id):
            row = merge(earlier, row)
            saved.unchanged += 1
        batch[row.source_id] = row
    for name, batch in batches.items():
        _save_source(connection, name, batch, fill_only, saved)
    return saved


def merge(known: Packed, seen: Packed, fill_only: bool = False) -> Packed:
    """A deletion is final. Otherwise the newer wins, as among posts, and null erases nothing."""
    if known.state == REMOVED:
        # Only a name shows that it is not by a removed author.
        seen_wins = seen.author is not None
    elif known.seen == AWAITED:
        seen_wins = True
    else:
        seen_wins = not fill_only and (seen.seen or 0) >= (known.seen or 0)
    newer, older = (seen, known) if seen_wins else (known, seen)
    parent = newer.parent or older.parent
    # A comment that was given another parent may be in another thread.
    thread = newer.thread or (older.thread if older.parent in (parent, None) else None)
    if DELETED in (known.state, seen.state):
        return newer._replace(parent=parent, thread=thread, state=DELETED, author=None, text=None)
    author = (newer.author or older.author) if newer.state == LIVE else None
    return newer._replace(parent=parent, thread=thread, author=author)


def rewind(connection: Connection, source: str, now: int) -> None:
    """Take back the times that a clock left in the future, which would outrank all later news."""
    query = f"UPDATE comments NOT INDEXED SET seen = ? WHERE seen > ? AND {OF_SOURCE}"
    connection.exec_driver_sql(query, (now, now, source))


def _save_source(
    connection: Connection, name: str, batch: dict[Id, Packed], fill_only: bool, saved: Saved
) -> None:
    connection.exec_driver_sql("INSERT OR IGNORE INTO comment_sources (name) VALUES (?)", (name,))
    query = "SELECT id FROM comment_sources WHERE name = ?"
    source = connection.exec_driver_sql(query, (name,)).scalar_one()
    known = _find(connection, name, source, batch)
    for key, stored in known.items():
        batch[key] = merge(stored.comment, batch[key], fill_only)
    if any(refusals := Refusals.of(connection, name)):
        for key, comment in batch.items():
            if comment.state != DELETED and refusals.covers(comment):
                batch[key] = comment._replace(state=REMOVED, seen=None, author=None, text=None)
    found = threads.resolve(connection, source, batch)
    new = [comment for key, comment in batch.items() if key not in known]
    updated = _update(connection, source, known, batch, found)
    threads.adopt(connection, source, {row.source_id: found[row.source_id] for row in new})
    _insert(connection, source, new, found)

    states = [comment.state for comment in batch.values()]
    live, hidden = states.count(LIVE), states.count(HIDDEN)
    added = sum(comment.state == LIVE for comment in new)
    saved.new += added
    saved.updated += updated
    saved.unchanged += live - added - updated
    saved.hidden += hidden
    saved.removed += len(batch) - live - hidden
    were_live = sum(stored.comment.state == LIVE for stored in known.values())
    connection.exec_driver_sql(
        "UPDATE comment_sources SET live = live + ?1, newest = max(newest, ?2)"
        " WHERE id = ?3 AND (?1 OR newest < ?2)",
        (live - were_live, max(comment.time for comment in batch.values()), source),
    )


def _find(connection: Connection, name: str, source: int, keys: Iterable[Id]) -> dict[Id, _Known]:
    rows = connection.exec_driver_sql(
        "SELECT id, thread, is_rooted, source_id, time, parent,"
        " iif(is_rooted AND parent NOT NULL AND thread != '', thread, NULL),"
        f" state, seen, author, text FROM comments WHERE source = ? AND source_id IN {LISTED}",
        (source, as_json(keys)),
    )
    return {
        row[3]: _Known(row[0], Packed(name, *row[3:]), Root(row[1], bool(row[2]))) for row in rows
    }


def _insert(connection: Connection, source: int, new: list[Packed], found: dict[Id, Root]) -> None:
    columns = "source, source_id, time, parent, thread, is_rooted, state, seen, author, text"
    rows = [(source, *row[1:4], *found[row[1]], *row[5:]) for row in new]
    insert(connection, "comments", columns, rows)


def _update(
    connection: Connection,
    source: int,
    known: dict[Id, _Known],
    batch: dict[Id, Packed],
    found: dict[Id, Root],
) -> int:
    """Returns how many live comments changed."""
    rows, changed, redated = [], [], []
    left: dict[Id, dict[Id, Root]] = defaultdict(dict)
    for key, (comment_id, old, old_thread) in known.items():
        new, thread = batch[key], found[key]
        if new == old and thread == old_thread:
            continue
        rows.append((new.time, new.parent, *thread, *new[5:], comment_id))
        if thread.id != old_thread.id:
            left[old_thread.id][key] = thread
        if thread.id != old_thread.id or _content(new) != _content(old):
            changed.append((comment_id, new.state))
        if new.time != old.time:
            redated.append(comment_id)
    if not rows:
        return 0
    threads.note_changes(connection, redated)
    connection.exec_driver_sql(
        "UPDATE comments SET time = ?, parent = ?, thread = ?, is_rooted = ?, state = ?, seen = ?,"
        " author = ?, text = ? WHERE id = ?",
        rows,
    )
    threads.note_changes(connection, (comment_id for comment_id, _ in changed))
    for old_id, moved in left.items():
        threads.move(connection, source, old_id, moved)
    return sum(state == LIVE for _, state in changed)


def _content(comment: Packed) -> tuple[object, ...]:
    # Two releases of zstd may pack one text differently.
    return comment.time, comment.parent, comment.state, comment.author, unpack_text(comment.text)

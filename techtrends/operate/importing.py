"""Loading the posts and comments of a file into the store."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from techtrends.batches import chunked
from techtrends.formats.export_label import IMPORTED_TABLES
from techtrends.formats.reading import ItemFile
from techtrends.formats.records import BadRow, Skip
from techtrends.formats.rows import Chunk
from techtrends.formats.sites import hackernews
from techtrends.model import Absence, Comment, Observation, Period
from techtrends.operate.file_periods import FilePeriods
from techtrends.pipeline.pool import collect_garbage_rarely, core_count, map_locally
from techtrends.store import comments, coverage, links, posts
from techtrends.store.comments import Packed
from techtrends.store.database import Database
from techtrends.store.state import Key

_IMPORTED = Key("imported.{}", False)
# Other writers wait while these are saved.
_BATCH_POSTS, _BATCH_CHARACTERS = 5000, 4_000_000
# A smaller file is read before other processes have started.
_BYTES_WORTH_SHARING = 20_000_000
# They keep up with the one process that can write.
_READERS = 2


@dataclass
class Outcome:
    stored: Counter[str] = field(default_factory=Counter)
    comments: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    # Stored posts that the file says are deleted or hidden.
    withdrawn: Counter[str] = field(default_factory=Counter)
    # The file is one of an export's other tables, and nothing was read of it.
    is_derived: bool = False


@dataclass
class _Batch:
    """A chunk of the file, with all done to it that needs no database."""

    posts: list[Observation | Absence] = field(default_factory=list)
    identities: links.Identities = field(default_factory=dict)
    # Each is a `Packed`. Plain tuples pass between processes four times as fast.
    comments: list[tuple[Any, ...]] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    bad: list[BadRow] = field(default_factory=list)
    post_periods: FilePeriods = field(default_factory=FilePeriods)
    comment_periods: FilePeriods = field(default_factory=FilePeriods)


def import_file(
    db: Database,
    path: Path,
    report: Callable[[BadRow], None],
    advance: Callable[[int], None] | None = None,
    encoding: str | None = None,
) -> Outcome:
    """Store the good rows and report the bad ones.

    A file that was imported before only fills blanks, so it never undoes what came after it.
    """
    file = ItemFile(path, encoding)
    if file.label and file.label.table not in IMPORTED_TABLES:
        return Outcome(is_derived=True)
    with path.open("rb") as raw:
        marker = f"{hashlib.file_digest(raw, 'sha256').hexdigest()}.{encoding or ''}"
    with db.read() as connection:
        is_repeat = _IMPORTED.of(marker).get(connection)

    collect_garbage_rarely()
    readers = min(_READERS, core_count()) if path.stat().st_size > _BYTES_WORTH_SHARING else 1
    outcome, post_periods, comment_periods = Outcome(), FilePeriods(), FilePeriods()
    is_whole = True
    for batch in map_locally(_batcher, file, file.chunks(advance), readers):
        for row in batch.bad:
            report(row)
            is_whole = False
        _save(db, batch, is_repeat, outcome)
        post_periods.update(batch.post_periods)
        comment_periods.update(batch.comment_periods)
    periods: dict[coverage.Items, Iterable[Period]] = {
        "posts": post_periods.from_first_to_last(),
        "comments": comment_periods.without_empty_months(),
    }
    # An export knows what was collected, which the times of its rows only suggest.
    if file.label and file.label.periods and is_whole:
        periods = {of: file.label.periods for of in periods if of == file.label.table}
    with db.write() as connection:
        for of, found in periods.items():
            for period in found:
                coverage.record(connection, period, of)
        _IMPORTED.of(marker).put(connection, True)
    return outcome


def _batcher(file: ItemFile) -> Callable[[Chunk], _Batch]:
    return partial(_batch, file)


def _batch(file: ItemFile, chunk: Chunk) -> _Batch:
    batch, replies = _Batch(), []
    for item in file.items(chunk):
        if isinstance(item, Comment):
            replies.append(item)
        elif isinstance(item, Observation):
            batch.posts.append(item)
        elif isinstance(item, Skip):
            batch.skipped[item.reason] += 1
            batch.posts += [item.absence] if item.absence else []
        else:
            batch.bad.append(item)
    batch.comments = list(map(tuple, comments.pack(replies)))
    seen = [post for post in batch.posts if isinstance(post, Observation)]
    batch.identities = links.identify(post.url for post in seen if post.url)
    batch.post_periods.add(seen)
    batch.comment_periods.add(reply for reply in replies if reply.state == "live")
    return batch


def _save(db: Database, batch: _Batch, is_repeat: bool, outcome: Outcome) -> None:
    outcome.skipped.update(batch.skipped)
    if batch.comments:
        with db.write() as connection:
            saved = comments.save_packed(connection, map(Packed._make, batch.comments), is_repeat)
        outcome.comments.update(vars(saved))
    for rows in chunked(batch.posts, _characters, _BATCH_CHARACTERS, _BATCH_POSTS):
        seen = [post for post in rows if isinstance(post, Observation)]
        absent = [post for post in rows if isinstance(post, Absence)]
        with db.write() as connection:
            stored = posts.save(connection, seen, is_repeat, identities=batch.identities)
            erased, hidden = posts.withdraw(connection, absent, fill_only=is_repeat)
            _delete_comments(connection, absent)
        outcome.stored.update(vars(stored))
        outcome.withdrawn.update(erased=erased, hidden=hidden)


def _delete_comments(connection: Connection, absences: Iterable[Absence]) -> None:
    """A deleted item of Hacker News may say nothing else, not even that it was a comment."""
    ids = [each.source_id for each in absences if each.is_final and each.source == hackernews.NAME]
    found = comments.find(connection, hackernews.NAME, ids).values()
    comments.save(
        connection,
        [
            Comment(old.source, old.source_id, old.time, None, "", None, state="deleted")
            for old in found
        ],
    )


def _characters(row: Observation | Absence) -> int:
    if isinstance(row, Absence):
        return 0
    return sum(len(text or "") for text in (row.title, row.body, row.text, row.html))

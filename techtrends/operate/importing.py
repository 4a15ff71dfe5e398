"""Loading the posts of a file into the store."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from techtrends.formats.posts import read_posts
from techtrends.formats.records import BadRow, Skip
from techtrends.model import Absence, Observation, Period
from techtrends.store import coverage, posts, state
from techtrends.store.database import Database

# Other writers wait while a batch is saved, and the whole batch is in memory.
_BATCH_POSTS = 5000
_BATCH_CHARACTERS = 4_000_000


@dataclass
class Outcome:
    stored: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    # Stored posts that the file says are deleted or hidden.
    withdrawn: Counter[str] = field(default_factory=Counter)
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)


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
    with path.open("rb") as file:
        marker = f"imported.{hashlib.file_digest(file, 'sha256').hexdigest()}.{encoding or ''}"
    with db.read() as connection:
        is_repeat = state.get(connection, marker, False)

    outcome = Outcome()
    for batch in _batches(_posts_among(read_posts(path, encoding, advance), outcome, report)):
        seen = [post for post in batch if isinstance(post, Observation)]
        absent = [post for post in batch if isinstance(post, Absence)]
        with db.write() as connection:
            outcome.stored.update(vars(posts.save(connection, seen, fill_only=is_repeat)))
            erased, hidden = posts.withdraw(connection, absent, fill_only=is_repeat)
        outcome.withdrawn.update(erased=erased, hidden=hidden)
    with db.write() as connection:
        for source, (first, last) in outcome.spans.items():
            coverage.record(connection, Period(source, first, last + 1, "import"))
        state.put(connection, marker, True)
    return outcome


def _posts_among(
    rows: Iterable[Observation | Skip | BadRow], outcome: Outcome, report: Callable[[BadRow], None]
) -> Iterator[Observation | Absence]:
    for row in rows:
        if isinstance(row, Observation):
            first, last = outcome.spans.get(row.source, (row.time, row.time))
            outcome.spans[row.source] = (min(first, row.time), max(last, row.time))
            yield row
        elif isinstance(row, Skip):
            outcome.skipped[row.reason] += 1
            if row.absence:
                yield row.absence
        else:
            report(row)


def _batches(rows: Iterable[Observation | Absence]) -> Iterator[list[Observation | Absence]]:
    batch, size = [], 0
    for post in rows:
        batch.append(post)
        if isinstance(post, Observation):
            size += sum(len(text or "") for text in (post.title, post.body, post.text, post.html))
        if len(batch) == _BATCH_POSTS or size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

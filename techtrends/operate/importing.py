"""Loading the posts of a file into the store."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from techtrends.batches import chunked
from techtrends.formats.posts import read_posts
from techtrends.formats.records import BadRow, Skip
from techtrends.model import Absence, Observation, Period
from techtrends.store import coverage, posts
from techtrends.store.database import Database
from techtrends.store.state import Key

_IMPORTED = Key("imported.{}", False)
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
        marker = f"{hashlib.file_digest(file, 'sha256').hexdigest()}.{encoding or ''}"
    with db.read() as connection:
        is_repeat = _IMPORTED.of(marker).get(connection)

    outcome = Outcome()
    rows = _posts_among(read_posts(path, encoding, advance), outcome, report)
    for batch in chunked(rows, _characters, _BATCH_CHARACTERS, _BATCH_POSTS):
        seen = [post for post in batch if isinstance(post, Observation)]
        absent = [post for post in batch if isinstance(post, Absence)]
        with db.write() as connection:
            outcome.stored.update(vars(posts.save(connection, seen, fill_only=is_repeat)))
            erased, hidden = posts.withdraw(connection, absent, fill_only=is_repeat)
        outcome.withdrawn.update(erased=erased, hidden=hidden)
    with db.write() as connection:
        for source, (first, last) in outcome.spans.items():
            coverage.record(connection, Period(source, first, last + 1, "import"))
        _IMPORTED.of(marker).put(connection, True)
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


def _characters(row: Observation | Absence) -> int:
    if isinstance(row, Absence):
        return 0
    return sum(len(text or "") for text in (row.title, row.body, row.text, row.html))

"""The first stage: links under the current rules, pages extracted, and near-copies tagged."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection

from techtrends.pipeline.run import Run
from techtrends.preprocess.fingerprints import agreement, are_copies
from techtrends.preprocess.words import WORDS_VERSION
from techtrends.store import clock, duplicates, extractions, rekeying
from techtrends.times import DAY

# Raise this when extraction, its verdicts or fingerprints change, so that pages are read again.
EXTRACTION_VERSION = 1

_CHUNK_PAGES = 100
_CHUNK_BYTES = 600_000
_PER_TRANSACTION = 250
_POSTS_PER_TRANSACTION = 5000
_CANDIDATES_READ = 3


def run(run: Run) -> None:
    _rekey_links(run)
    _extract(run)
    _tag_duplicates(run)
    _expire_html(run)


def _rekey_links(run: Run) -> None:
    with run.db.read() as connection:
        if not rekeying.is_due(connection):
            return
    last: int | None = 0
    while last is not None:
        with run.db.write() as connection:
            last = rekeying.rekey(connection, last, _POSTS_PER_TRANSACTION)
            if last is None:
                rekeying.finish(connection)


def _extract(run: Run) -> None:
    version = 1000 * EXTRACTION_VERSION + WORDS_VERSION
    with run.db.read() as connection:
        pending = extractions.pending(connection, version)
    if not pending:
        return
    from techtrends.pipeline.page_reader import PageReader

    seconds = run.settings.pages.extraction_seconds
    with run.progress("Reading pages", len(pending)) as advance:
        for results in run.map(PageReader, seconds, _chunks(run, pending)):
            with run.db.write() as connection:
                extractions.save(connection, version, results)
            advance(len(results))
    with run.db.write() as connection:
        extractions.settle(connection, version, pending[-1][0])


def _chunks(run: Run, pending: list[tuple[int, int]]) -> Iterator[list[dict[str, Any]]]:
    page_ids, total = [], 0
    for page_id, size in pending:
        page_ids.append(page_id)
        total += size
        if len(page_ids) == _CHUNK_PAGES or total > _CHUNK_BYTES or page_id == pending[-1][0]:
            with run.db.read() as connection:
                chunk = extractions.sources(connection, page_ids)
            yield chunk
            page_ids, total = [], 0


def _tag_duplicates(run: Run) -> None:
    while True:
        with run.db.write() as connection:
            batch = duplicates.uncompared(connection, _PER_TRANSACTION)
            for page in batch:
                _compare(connection, page)
        if len(batch) < _PER_TRANSACTION:
            break
    with run.db.write() as connection:
        if tags := duplicates.wrong_tags(connection):
            duplicates.tag_links(connection, tags)


def _compare(connection: Connection, page: duplicates.Page) -> None:
    """The earlier of two copies is the original, whichever of them arrived first."""
    match = _closest_copy(connection, page)
    if match and (match.time, match.id) < (page.time, page.id):
        duplicates.mark_copy(connection, page, match)
        return
    duplicates.mark_original(connection, page)
    if match:
        duplicates.mark_copy(connection, match, page)


def _closest_copy(connection: Connection, page: duplicates.Page) -> duplicates.Page | None:
    alike = [
        (share, other)
        for other in duplicates.candidates(connection, page)
        if (share := agreement(page.signature, other.signature))
    ]
    if not alike:
        return None
    text = duplicates.text_of(connection, page)
    for _, other in sorted(alike, reverse=True)[:_CANDIDATES_READ]:
        if are_copies(text, duplicates.text_of(connection, other)):
            return other
    return None


def _expire_html(run: Run) -> None:
    if not (days := run.settings.pages.html_retention_days):
        return
    oldest_kept = clock.trusted_time(run.db, run.now) - days * DAY
    while True:
        with run.db.write() as connection:
            if not extractions.expire_html(connection, oldest_kept, _PER_TRANSACTION):
                return

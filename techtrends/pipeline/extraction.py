"""The stage that extracts pages, tags near-copies and lets old HTML expire."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection

from techtrends.pipeline.run import Run
from techtrends.pipeline.stage import Stage
from techtrends.preprocess.fingerprints import agreement, are_copies
from techtrends.store import duplicates, extractions, logs, retention
from techtrends.versions import VERSIONS

_PER_TRANSACTION = 250
_CANDIDATES_READ = 3


class ExtractionStage(Stage):
    reads = logs.NEW_PAGES
    label = "Reading pages"
    batch = 100
    chunk_cost = 600_000

    @staticmethod
    def prepare(seconds_per_page: float) -> Callable[[Any], Any]:
        from techtrends.pipeline.page_reader import PageReader

        return PageReader(seconds_per_page)

    def version(self) -> str:
        return str(_version())

    def shared(self, connection: Connection) -> float:
        return self.run.settings.pages.extraction_seconds

    def read(self, connection: Connection, ids: list[int]) -> list[dict[str, Any]]:
        return extractions.unread(connection, _version(), ids)

    def cost(self, item: dict[str, Any]) -> int:
        return len(item["text"] or b"") + len(item["html"] or b"")

    def save(self, connection: Connection, result: list[dict[str, Any]]) -> None:
        extractions.save(connection, _version(), result)

    def finish(self) -> None:
        _tag_duplicates(self.run)
        _expire_html(self.run)


def _version() -> int:
    return 1000 * VERSIONS["extraction"] + VERSIONS["words"]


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


def _compare(connection: Connection, page: duplicates.LinkedPage) -> None:
    """The earlier of two copies is the original, whichever of them arrived first."""
    match = _closest_copy(connection, page)
    if match and (match.time, match.id) < (page.time, page.id):
        duplicates.mark_copy(connection, page, match)
        return
    duplicates.mark_original(connection, page)
    if match:
        duplicates.mark_copy(connection, match, page)


def _closest_copy(
    connection: Connection, page: duplicates.LinkedPage
) -> duplicates.LinkedPage | None:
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
    days = run.settings.pages.html_retention_days
    oldest_kept = retention.HTML.oldest_kept(run.db, days, run.now)
    while oldest_kept:
        with run.db.write() as connection:
            if not extractions.expire_html(connection, oldest_kept, _PER_TRANSACTION):
                return

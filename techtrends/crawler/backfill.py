"""Collecting a source's past. Every batch is stored with its period, so a stop loses nothing."""

import logging
import time
from collections.abc import Callable

from techtrends.crawler import disk
from techtrends.crawler.batches import store_batch
from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.rounds import describe, open_source
from techtrends.crawler.sources.spans import Span
from techtrends.errors import InvalidInput, Unavailable
from techtrends.locks import alone
from techtrends.progress import Progress, no_progress
from techtrends.store import crawl_sources
from techtrends.times import DAY, iso_time
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

_API_PATIENCE_SECONDS = 600
_PUBLISH_EVERY_SECONDS = 120


def backfill(
    workspace: Workspace, name: str, spans: list[Span], progress: Progress = no_progress
) -> bool:
    """Collect each span, newest first, asking a running `up` to publish as they come in.

    False, with nothing done, where another backfill of this source is running.
    """
    with alone(workspace.lock_file(f"backfill-{name}")) as is_alone:
        if not is_alone:
            return False
        days = sum(end - start for start, end in spans) // DAY
        try:
            with progress(f"Backfilling {name}", days or None) as advance:
                new = sum(_collect(workspace, name, span, advance) for span in spans)
        except InvalidInput:
            raise
        except Exception as error:
            message = f"backfill failed: {describe(error)}"
            with workspace.db.write() as connection:
                crawl_sources.note_error(connection, name, message, int(time.time()), "backfill")
            raise Unavailable(f"{name} {message}. The next run resumes where it stopped.") from None
        with workspace.db.write() as connection:
            crawl_sources.note_success(connection, name, int(time.time()), "backfill")
    log.info("%s: %d new posts, back to %s", name, new, iso_time(spans[-1][0])[:10])
    return True


def _collect(workspace: Workspace, name: str, span: Span, advance: Callable[[int], None]) -> int:
    settings, (start, end) = workspace.settings, span
    fetcher = Fetcher(settings.fetch, settings.data)
    source = open_source(workspace, fetcher, name, _API_PATIENCE_SECONDS)
    new = days_done = 0
    published_at = time.monotonic()
    for batch in source.backfill(start, min(end, source.context.now)):
        if not disk.has_room(settings):
            raise Unavailable(f"under {settings.fetch.min_free_gb:g} GB of disk is free")
        new += store_batch(source.context, batch, is_live=False)
        if batch.period:
            days = (end - batch.period.start) // DAY
            advance(days - days_done)
            days_done = days
        if time.monotonic() - published_at > _PUBLISH_EVERY_SECONDS:
            published_at = time.monotonic()
            _ask_for_update(workspace)
    _ask_for_update(workspace)
    return new


def _ask_for_update(workspace: Workspace) -> None:
    with workspace.db.write() as connection:
        crawl_sources.ask_for_update(connection)

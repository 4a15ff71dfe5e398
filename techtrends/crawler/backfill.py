"""Collecting a source's past. Every batch is stored with its period, so a stop loses nothing."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from techtrends.crawler import disk
from techtrends.crawler.batches import store_batch
from techtrends.crawler.failures import FetchError
from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.rounds import describe, open_source
from techtrends.crawler.sources.base import Batch, Source
from techtrends.crawler.sources.hackernews import HackerNews
from techtrends.errors import InvalidInput, Unavailable
from techtrends.locks import alone
from techtrends.progress import Progress, no_progress
from techtrends.store import crawl_sources
from techtrends.times import DAY, iso_time
from techtrends.timespans import Span
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

_API_PATIENCE_SECONDS = 600
_PUBLISH_EVERY_SECONDS = 120


class Plan(NamedTuple):
    """What to collect, in this order."""

    posts: Sequence[Span]
    comments: Sequence[Span]
    # The time to take from the dump of Hacker News, before all else.
    dump: Span | None = None
    # Whether Hacker News's hiring threads follow the first span of posts.
    hiring: bool = False


def backfill(workspace: Workspace, name: str, plan: Plan, progress: Progress = no_progress) -> bool:
    """Collect each span, newest first, asking a running `up` to publish as they come in.

    False, with nothing done, where another backfill of this source is running.
    """
    with alone(workspace.lock_file(f"backfill-{name}")) as is_alone:
        if not is_alone:
            return False
        run = _Run(workspace, name, progress)
        try:
            run.follow(plan)
        except InvalidInput:
            raise
        except Exception as error:
            message = f"backfill failed: {describe(error)}"
            with workspace.db.write() as connection:
                crawl_sources.note_error(connection, name, message, int(time.time()), "backfill")
                crawl_sources.ask_for_update(connection)
            raise Unavailable(f"{name} {message}. The next run resumes where it stopped.") from None
        with workspace.db.write() as connection:
            crawl_sources.note_success(connection, name, int(time.time()), "backfill")
    log.info("%s: %d new posts, back to %s", name, run.posts, iso_time(plan.posts[-1][0])[:10])
    if run.comments and plan.comments:
        oldest = iso_time(plan.comments[-1][0])[:10]
        log.info("%s: %d comments read, back to %s", name, run.comments, oldest)
    return True


class _Run:
    def __init__(self, workspace: Workspace, name: str, progress: Progress) -> None:
        self._workspace, self._name, self._progress = workspace, name, progress
        self._fetcher = Fetcher(workspace.settings.fetch, workspace.settings.data)
        self._published_at = time.monotonic()
        self.posts = self.comments = 0

    def follow(self, plan: Plan) -> None:
        if plan.dump:
            self._dump(*plan.dump)
        if plan.hiring:
            self._posts(plan.posts[:1])
            # A failure must not hold up the posts. It is met again, and reported, after them.
            with suppress(FetchError, Unavailable):
                self._hiring()
            self._posts(plan.posts[1:])
            self._hiring()
        else:
            self._posts(plan.posts)
        self._spans(
            "comments", plan.comments, lambda source, *span: source.backfill_comments(*span)
        )

    def _posts(self, spans: Sequence[Span]) -> None:
        self._spans("posts", spans, lambda source, *span: source.backfill(*span))

    def _hiring(self) -> None:
        source = self._open()
        assert isinstance(source, HackerNews)
        with self._progress("Fetching the hiring threads", None) as advance:
            for batch in source.backfill_hiring():
                self._store(source, batch)
                advance(len(batch.posts))
        self._ask_for_update()

    def _dump(self, start: int, end: int) -> None:
        from techtrends.crawler.dump import Dump

        source = self._open()
        dump = Dump(source.context, self._workspace.settings, start, end)
        with self._progress("Reading the dump", sum(m.items for m in dump.months)) as advance:
            for batch in dump.batches(advance):
                self._store(source, batch)
        self._ask_for_update()

    def _spans(
        self, what: str, spans: Sequence[Span], read: Callable[[Source, int, int], Iterator[Batch]]
    ) -> None:
        days = sum(end - start for start, end in spans) // DAY
        with self._progress(f"Backfilling the {what} of {self._name}", days or None) as advance:
            for start, end in spans:
                source, days_done = self._open(), 0
                for batch in read(source, start, min(end, source.context.now)):
                    self._store(source, batch)
                    if period := batch.period or batch.comment_period:
                        days = (end - period.start) // DAY
                        advance(days - days_done)
                        days_done = days
                self._ask_for_update()

    def _open(self) -> Source:
        return open_source(self._workspace, self._fetcher, self._name, _API_PATIENCE_SECONDS)

    def _store(self, source: Source, batch: Batch) -> None:
        settings = self._workspace.settings
        if not disk.has_room(settings):
            raise Unavailable(f"under {settings.fetch.min_free_gb:g} GB of disk is free")
        self.comments += len(batch.comments)
        if batch.comments:
            # Their index may be yet to come.
            index = self.comments * disk.COMMENT_INDEX_BYTES
            disk.require(settings, index, "the history of comments", "make room, or take less")
        self.posts += store_batch(source.context, batch, is_live=False)
        if time.monotonic() - self._published_at > _PUBLISH_EVERY_SECONDS:
            self._ask_for_update()

    def _ask_for_update(self) -> None:
        self._published_at = time.monotonic()
        with self._workspace.db.write() as connection:
            crawl_sources.ask_for_update(connection)

"""A source's rounds: store its new posts, note how that went, then fetch pages."""

import faulthandler
import logging
import time
import traceback
from typing import NoReturn

from techtrends.crawler import disk
from techtrends.crawler.api import Api
from techtrends.crawler.batches import store_batch
from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.page_round import PageRound
from techtrends.crawler.sources import registry
from techtrends.crawler.sources.base import Context, Source
from techtrends.errors import TechTrendsError
from techtrends.locks import alone
from techtrends.store import crawl_sources, rewinding
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

HANG_SECONDS = 1800.0
_API_PATIENCE_SECONDS = 30
_FIRST_RETRY_SECONDS = 15
_STANDARD_ERROR = 2
_UNFINISHED = "the last round did not finish: it was stopped, crashed or hung"


def open_source(workspace: Workspace, fetcher: Fetcher, name: str, patience: float) -> Source:
    context = Context(name, int(time.time()), Api(fetcher, patience), fetcher, workspace.db)
    with workspace.db.write() as connection:
        rewinding.reopen_future(connection, name, context.now)
    return registry.load(name)(registry.settings_of(workspace.settings.sources, name), context)


def describe(error: Exception) -> str:
    """For logs and the public `status`. A stranger's message may hold a secret or a path."""
    if isinstance(error, TechTrendsError):
        return str(error)
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s at\n%s", type(error).__name__, frames.rstrip())
    return f"an unexpected {type(error).__name__}; the log shows where"


def _expect_progress(within: float = 0) -> None:
    """A process that then stays stuck prints where, and exits, whatever it is stuck in."""
    faulthandler.dump_traceback_later(HANG_SECONDS + within, exit=True, file=_STANDARD_ERROR)


class Crawler:
    def __init__(self, workspace: Workspace, name: str) -> None:
        self._workspace, self._name = workspace, name
        self._settings = registry.settings_of(workspace.settings.sources, name)
        self._fetcher = Fetcher(workspace.settings.fetch, workspace.settings.data)

    def run_once(self) -> bool:
        """False if the source failed. A round that is already running is left to finish."""
        with alone(self._workspace.lock_file(f"crawl-{self._name}")) as is_alone:
            if not is_alone:
                log.info("%s: a round is already running", self._name)
                return True
            try:
                succeeded = self._collect()
                _expect_progress(self._workspace.settings.fetch.round_seconds)
                disk.sample(self._workspace, int(time.time()))
                PageRound(self._workspace, self._fetcher, self._name).run()
                return succeeded
            finally:
                faulthandler.cancel_dump_traceback_later()
                self._fetcher.http.close()

    def run_forever(self) -> NoReturn:
        """After a failure the next round comes sooner, then ever later up to the usual interval."""
        interval = self._settings.interval_minutes * 60
        pause = interval
        failing = False
        while True:
            started = time.monotonic()
            if self.run_once():
                pause, failing = interval, False
            else:
                pause, failing = min(2 * pause if failing else _FIRST_RETRY_SECONDS, interval), True
            time.sleep(max(0, started + pause - time.monotonic()))

    def _collect(self) -> bool:
        _expect_progress()
        with self._workspace.db.write() as connection:
            now, facts = int(time.time()), crawl_sources.health(connection, self._name)
            if facts.get("collecting"):
                crawl_sources.note_error(connection, self._name, _UNFINISHED, now)
            first_round = min(facts.get("first_round", now), now)
            crawl_sources.note_health(
                connection, self._name, collecting=True, first_round=first_round
            )
        failure = problem = None
        try:
            source = open_source(self._workspace, self._fetcher, self._name, _API_PATIENCE_SECONDS)
            problem = self._store(source, is_first="collecting" not in facts)
            if problem and facts.get("collecting"):
                problem = f"{_UNFINISHED}; {problem}"
        except Exception as error:
            failure = describe(error)
            log.error("%s failed: %s", self._name, failure)
        with self._workspace.db.write() as connection:
            crawl_sources.note_health(connection, self._name, collecting=False)
            if message := failure or problem:
                crawl_sources.note_error(connection, self._name, message, int(time.time()))
            else:
                crawl_sources.note_success(connection, self._name, int(time.time()))
            crawl_sources.ask_for_update(connection)
        return failure is None

    def _store(self, source: Source, is_first: bool) -> str | None:
        """Returns the round's problems, if it had any."""
        new = seen = comments = 0
        problems = []
        for batch in source.collect():
            new += store_batch(source.context, batch, is_live=True)
            seen += len(batch.posts)
            comments += len(batch.comments)
            # An empty site should not wait for the round's comments.
            if is_first and batch.period and new:
                is_first = False
                with self._workspace.db.write() as connection:
                    crawl_sources.ask_for_update(connection)
            if batch.problem:
                log.error("%s: %s", self._name, batch.problem)
                problems.append(batch.problem)
            _expect_progress()
        also = f", {comments} comments read" if comments else ""
        log.info("%s: %d new posts, %d seen again%s", self._name, new, seen - new, also)
        return "; ".join(problems) or None


def fetch_pages_only(workspace: Workspace) -> None:
    """A round for an installation without live sources, whose posts are all imported."""
    with alone(workspace.lock_file("crawl-pages")) as is_alone:
        if is_alone:
            fetcher = Fetcher(workspace.settings.fetch, workspace.settings.data)
            PageRound(workspace, fetcher, "pages").run()

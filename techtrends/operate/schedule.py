"""What `up` runs, and when."""

import logging
import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from apscheduler.triggers.base import BaseTrigger
from sqlalchemy.exc import SQLAlchemyError

from techtrends.crawler import health
from techtrends.crawler.sources import registry
from techtrends.errors import TechTrendsError, Unavailable
from techtrends.index.damage_watch import DamageWatch
from techtrends.operate.supervisor import Exit, Supervisor
from techtrends.operate.timers import Nightly, Timers, build_was_missed
from techtrends.pipeline import runner
from techtrends.store import attempts, crawl_sources, posts
from techtrends.store.watches import letters
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# Publishing should not wait for embeddings; `embed` catches up in the background.
_UPDATE_EMBEDDING_SECONDS = 15
# Models are retrained early once the posts they were trained on are a minority.
_GROWTH_BEFORE_BUILD = 2
# A server that ends this soon could not start, and would fail the same way again.
_SERVER_START_SECONDS = 20
_RETRY_UPDATE_SECONDS = 120
_RETRY_BUILD_SECONDS = 3 * 3600
# What is still due when `deliver` ends is in other hands, or can't be sent just now.
_SECONDS_BETWEEN_DELIVERIES = 3


class ServerDidNotStart(Unavailable):
    pass


class Schedule:
    """Timers only raise flags. Updates go on beside a build, and take turns with it by a lock."""

    def __init__(self, workspace: Workspace, supervisor: Supervisor, serve: Sequence[str]) -> None:
        self._workspace, self._supervisor, self._serve = workspace, supervisor, serve
        self._settings = workspace.settings
        self._night = threading.Event()
        self._update_due = threading.Event()
        self._build_due = False
        self._has_served = False
        self._notice: str | None = None
        self._trouble: str | None = None
        self._updates_asked, self._posts, self._last_build = self._read_store()
        self._posts_at_build = 0
        self._watch = DamageWatch(workspace.snapshots)
        # By the monotonic clock: when to try again what has failed.
        self._retry_update_at = self._retry_build_at = math.inf
        self._deliver_from = 0.0

    def run(self) -> None:
        """Until the supervisor is told to stop."""
        self._supervisor.start("serve", self._serve)
        for name in registry.enabled(self._settings.sources):
            self._supervisor.keep_running(name, ["crawl", name])
        self._start_history()
        if self._last_build is not None:
            self._posts_at_build = self._posts
        nightly = Nightly(self._settings.schedule)
        timers = Timers(nightly, self._night.set, self._update_due.set)
        try:
            self._catch_up(nightly)
            while not self._supervisor.stop_signal:
                if timers.follow_clock():
                    self._catch_up(nightly)
                with self._surviving():
                    self._look_at_store()
                with self._surviving():
                    self._start_what_is_due()
                with self._surviving():
                    self._start_delivery()
                with self._surviving():
                    for ended in self._supervisor.tick():
                        self._follow_up(ended)
        finally:
            timers.stop()

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A locked database, a full disk or a lack of memory may pass, so they end nothing."""
        try:
            yield
        except ServerDidNotStart:
            raise
        except (TechTrendsError, SQLAlchemyError, OSError) as error:
            if str(error) != self._trouble:
                log.error("Carrying on after an error: %s", error)
            self._trouble = str(error)

    def _catch_up(self, nightly: BaseTrigger) -> None:
        self._update_due.set()
        if self._last_build is not None:
            self._build_due |= build_was_missed(nightly, self._last_build, datetime.now(UTC))

    def _read_store(self) -> tuple[int, int, int | None]:
        with self._workspace.db.read() as connection:
            asked, newest = crawl_sources.updates_asked(connection), posts.newest_id(connection)
        return asked, newest, runner.last_build(self._workspace)

    def _look_at_store(self) -> None:
        asked, self._posts, last_build = self._read_store()
        if last_build != self._last_build:
            self._last_build, self._retry_build_at = last_build, math.inf
        if asked != self._updates_asked:
            self._updates_asked = asked
            self._update_due.set()
            self._tell_if_cut_off()

    def _start_what_is_due(self) -> None:
        if self._night.is_set():
            self._night.clear()
            self._build_due = True
            self._start_history()
        if self._supervisor.is_busy("update"):
            return
        now, can_build = time.monotonic(), not self._supervisor.is_busy("build")
        wants_build = can_build and (self._build_due or now >= self._retry_build_at)
        is_due = wants_build or self._update_due.is_set() or now >= self._retry_update_at
        if is_due or self._watch.finds_damage():
            has_grown = self._posts > _GROWTH_BEFORE_BUILD * self._posts_at_build
            self._publish("build" if wants_build or (can_build and has_grown) else "update")

    def _publish(self, command: str) -> None:
        self._update_due.clear()
        self._retry_update_at = time.monotonic() + _RETRY_UPDATE_SECONDS
        budget, started = self._settings.embeddings.budget_seconds, int(time.time())
        if command == "build":
            self._build_due, self._posts_at_build = False, self._posts
            # Called off once the store shows the build.
            self._retry_build_at = time.monotonic() + _RETRY_BUILD_SECONDS
        self._supervisor.start(
            command,
            [command, "--no-deliver"],
            TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS=str(min(budget, _UPDATE_EMBEDDING_SECONDS)),
        )
        if command == "build":
            with self._workspace.db.write() as connection:
                attempts.note(connection, started, self._last_build)

    def _start_delivery(self) -> None:
        """In a process of its own, so that no update waits for a receiver."""
        if self._supervisor.is_busy("deliver") or time.monotonic() < self._deliver_from:
            return
        with self._workspace.db.read() as connection:
            due = letters.recipients_due(connection, time.time(), time.time())
        if due:
            self._supervisor.start("deliver", ["deliver"])

    def _start_history(self) -> None:
        if self._settings.sources.hackernews.enabled and not self._supervisor.is_busy("backfill"):
            self._supervisor.keep_running(
                "backfill", ["backfill", "hackernews"], until_success=True
            )

    def _follow_up(self, ended: Exit) -> None:
        budget = self._settings.embeddings.budget_seconds
        if ended.name == "serve" and not self._has_served:
            if ended.status > 0 and ended.seconds < _SERVER_START_SECONDS:
                raise ServerDidNotStart("The server could not start, so everything was stopped.")
            self._has_served = True
            log.error("serve ended with status %d; starting it again.", ended.status)
            self._supervisor.keep_running("serve", self._serve)
        elif ended.name in ("build", "update"):
            if ended.status:
                log.error("A build or update failed (status %d); it is tried again.", ended.status)
                self._retry_update_at = time.monotonic() + _RETRY_UPDATE_SECONDS
            else:
                self._retry_update_at = math.inf
            self._start_embedding()
        elif ended.name == "deliver":
            self._deliver_from = time.monotonic() + (
                _RETRY_UPDATE_SECONDS if ended.status else _SECONDS_BETWEEN_DELIVERIES
            )
        # An `embed` that used its whole budget has left some of the backlog.
        elif ended.name == "embed" and not ended.status and ended.seconds >= budget:
            self._start_embedding()

    def _start_embedding(self) -> None:
        is_wanted = self._settings.embeddings.budget_seconds and self._posts
        if is_wanted and not any(map(self._supervisor.is_busy, ("embed", "build"))):
            self._supervisor.start("embed", ["embed"])

    def _tell_if_cut_off(self) -> None:
        notice = health.notice(self._workspace)
        if notice and notice != self._notice:
            log.error(notice)
        self._notice = notice

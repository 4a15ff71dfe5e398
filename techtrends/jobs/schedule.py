"""What `up` runs, and when."""

import logging
import threading
from collections.abc import Sequence
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.cron import CronTrigger

from techtrends.crawler.sources import registry
from techtrends.errors import Unavailable
from techtrends.jobs import crawl_status, pipeline
from techtrends.jobs.supervisor import Exit, Supervisor
from techtrends.settings.crawl import ScheduleSettings
from techtrends.store import crawl_sources, posts
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# Also with no crawl to ask for one: imports get published and browsemaps refreshed.
_UPDATE_EVERY_MINUTES = 15
# Publishing should not wait for embeddings; `embed` catches up in the background.
_UPDATE_EMBEDDING_SECONDS = 15
# Models are retrained early once the posts they were trained on are a minority.
_GROWTH_BEFORE_BUILD = 2
# A server that ends this soon could not start, and would fail the same way again.
_SERVER_START_SECONDS = 20


def nightly_trigger(settings: ScheduleSettings) -> CronTrigger:
    at = settings.build_at
    return CronTrigger(hour=at.hour, minute=at.minute, second=at.second, timezone=at.tzinfo)


def build_was_missed(trigger: CronTrigger, last_build: int, now: datetime) -> bool:
    return trigger.get_next_fire_time(None, datetime.fromtimestamp(last_build + 1, UTC)) <= now


class Schedule:
    """Timers only raise flags. Builds and updates share one child's name, so they never overlap."""

    def __init__(self, workspace: Workspace, supervisor: Supervisor, serve: Sequence[str]) -> None:
        self._workspace, self._supervisor, self._serve = workspace, supervisor, serve
        self._settings = workspace.settings
        self._night = threading.Event()
        self._update_due = threading.Event()
        self._build_due = False
        self._has_served = False
        self._notice: str | None = None
        self._updates_asked, self._posts = self._look()
        self._posts_at_build = 0

    def run(self) -> None:
        """Until the supervisor is told to stop."""
        nightly = nightly_trigger(self._settings.schedule)
        self._supervisor.start("serve", self._serve)
        for name in registry.enabled(self._settings.sources):
            self._supervisor.keep_running(name, ["crawl", name])
        self._start_history()
        if (last_build := pipeline.last_build(self._workspace)) is not None:
            self._posts_at_build = self._posts
            self._build_due = build_was_missed(nightly, last_build, datetime.now(UTC))
        self._update_due.set()

        # By default a run that is over a second late, as after a laptop's sleep, is dropped.
        timers = BackgroundScheduler(job_defaults={"misfire_grace_time": None})
        timers.add_job(self._night.set, nightly)
        timers.add_job(self._update_due.set, "interval", minutes=_UPDATE_EVERY_MINUTES)
        timers.start()
        try:
            while not self._supervisor.stop_signal:
                self._start_what_is_due()
                for ended in self._supervisor.tick():
                    self._follow_up(ended)
        finally:
            timers.shutdown(wait=False)

    def _look(self) -> tuple[int, int]:
        with self._workspace.db.read() as connection:
            return crawl_sources.updates_asked(connection), posts.newest_id(connection)

    def _start_what_is_due(self) -> None:
        asked, self._posts = self._look()
        if asked != self._updates_asked:
            self._updates_asked = asked
            self._update_due.set()
            self._tell_if_cut_off()
        if self._night.is_set():
            self._night.clear()
            self._build_due = True
            self._start_history()
        if (self._build_due or self._update_due.is_set()) and not self._supervisor.is_busy(
            "publish"
        ):
            self._publish()

    def _publish(self) -> None:
        self._update_due.clear()
        budget = self._settings.embeddings.budget_seconds
        command = "update"
        if self._build_due or self._posts > _GROWTH_BEFORE_BUILD * self._posts_at_build:
            command, self._build_due, self._posts_at_build = "build", False, self._posts
        self._supervisor.start(
            "publish",
            [command],
            TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS=str(min(budget, _UPDATE_EMBEDDING_SECONDS)),
        )

    def _start_history(self) -> None:
        if self._settings.sources.hackernews.enabled and not self._supervisor.is_busy("backfill"):
            self._supervisor.keep_running(
                "backfill", ["backfill", "hackernews"], until_success=True
            )

    def _follow_up(self, ended: Exit) -> None:
        budget = self._settings.embeddings.budget_seconds
        if ended.name == "serve" and not self._has_served:
            if ended.status > 0 and ended.seconds < _SERVER_START_SECONDS:
                raise Unavailable("The server could not start, so everything was stopped.")
            self._has_served = True
            log.error("serve ended with status %d; starting it again.", ended.status)
            self._supervisor.keep_running("serve", self._serve)
        elif ended.name == "publish" and ended.status:
            log.error("Publishing failed (status %d); the last snapshot stays.", ended.status)
        elif ended.name in ("publish", "embed") and not ended.status and budget and self._posts:
            # An `embed` that used its whole budget has left some of the backlog.
            has_work = ended.name == "publish" or ended.seconds >= budget
            if has_work and not self._supervisor.is_busy("embed"):
                self._supervisor.start("embed", ["embed"])

    def _tell_if_cut_off(self) -> None:
        notice = crawl_status.notice(self._workspace)
        if notice and notice != self._notice:
            log.error(notice)
        self._notice = notice

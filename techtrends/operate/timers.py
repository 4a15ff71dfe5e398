"""The timers of `up`, which hold through changes of summer time and a clock that is set back."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from techtrends.settings.crawl import ScheduleSettings

# Also with no crawl to ask for one: imports get published and browsemaps refreshed.
_UPDATE_EVERY_MINUTES = 15
_CLOCK_JUMP_SECONDS = 60


class Nightly(BaseTrigger):
    """Once on each local day. A cron trigger fires twice in the hour that autumn repeats."""

    def __init__(self, settings: ScheduleSettings) -> None:
        self._at = settings.build_at

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        earliest = previous_fire_time + timedelta(seconds=1) if previous_fire_time else now
        # The C library does the converting, since it alone knows every form that TZ can take.
        days = (earliest.date() + timedelta(days) for days in range(-1, 3))
        moments = (datetime.combine(day, self._at).timestamp() for day in days)
        return datetime.fromtimestamp(next(m for m in moments if m >= earliest.timestamp()), UTC)


def build_was_missed(trigger: BaseTrigger, last_build: int, now: datetime) -> bool:
    """A build dated in the future was made under a wrong clock, at some unknown time."""
    last = datetime.fromtimestamp(last_build, UTC)
    return last > now or trigger.get_next_fire_time(last, last) <= now


class Timers:
    def __init__(
        self, nightly: BaseTrigger, at_night: Callable[[], None], to_update: Callable[[], None]
    ) -> None:
        self._nightly, self._at_night, self._to_update = nightly, at_night, to_update
        self._offset = time.time() - time.monotonic()
        # By default a run that is over a second late, as after a laptop's sleep, is dropped.
        self._scheduler = BackgroundScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None}
        )
        self._set()
        self._scheduler.start()

    def follow_clock(self) -> bool:
        """True if the clock has jumped, in which case the timers were set anew."""
        before, self._offset = self._offset, time.time() - time.monotonic()
        if has_jumped := abs(self._offset - before) > _CLOCK_JUMP_SECONDS:
            self._set()
        return has_jumped

    def stop(self) -> None:
        self._scheduler.shutdown(wait=False)

    def _set(self) -> None:
        self._scheduler.remove_all_jobs()
        self._scheduler.add_job(self._at_night, self._nightly)
        self._scheduler.add_job(self._to_update, "interval", minutes=_UPDATE_EVERY_MINUTES)

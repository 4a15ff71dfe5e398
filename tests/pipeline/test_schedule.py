import shutil
import signal
import time
from datetime import UTC, datetime, timedelta

import pytest
from apscheduler.triggers.combining import OrTrigger
from apscheduler.triggers.date import DateTrigger

from techtrends.errors import Unavailable
from techtrends.operate.schedule import Schedule
from techtrends.operate.supervisor import Exit
from techtrends.operate.timers import Nightly, Timers, build_was_missed
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.settings.crawl import ScheduleSettings
from techtrends.store import crawl_sources
from techtrends.times import DAY
from techtrends.workspace import Workspace
from tests.programs import wait_for
from tests.support import at, post, publish, store


@pytest.fixture
def zone(monkeypatch):
    def enter(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield enter
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize("name", ["Europe/Helsinki", "EET-2EEST,M3.5.0/3,M10.5.0/4"])
@pytest.mark.parametrize(
    ("start", "builds"),
    [
        ("2024-03-29T12:00", ["30 01:00", "31 01:00", "01 00:00"]),
        ("2024-10-25T12:00", ["26 00:00", "27 00:00", "28 01:00"]),
    ],
)
def test_each_night_has_one_build_when_the_clocks_change(zone, name, start, builds):
    zone(name)
    trigger, fired = Nightly(ScheduleSettings()), None
    now = datetime.fromtimestamp(at(start), UTC)
    for expected in builds:
        now = fired = trigger.get_next_fire_time(fired, now)
        assert f"{fired:%d %H:%M}" == expected
        assert not build_was_missed(trigger, int(fired.timestamp()), fired + timedelta(hours=2))


def test_timers_set_under_a_wrong_clock_are_set_again(monkeypatch):
    right = time.time
    monkeypatch.setattr(time, "time", lambda: right() + 100 * DAY)
    timers = Timers(Nightly(ScheduleSettings()), lambda: None, lambda: None)
    assert not timers.follow_clock()
    monkeypatch.undo()
    assert timers.follow_clock() and not timers.follow_clock()
    timers.stop()


@pytest.mark.parametrize(
    ("last", "now", "missed"),
    [
        ("2024-05-01T03:00", "2024-05-02T02:59", False),
        ("2024-05-01T03:00", "2024-05-02T03:01", True),
        ("2024-05-01T02:00", "2024-05-01T09:00", True),
        ("2024-08-09T03:00", "2024-05-01T09:00", True),
    ],
)
def test_a_build_is_missed_once_its_hour_has_passed(last, now, missed):
    trigger = Nightly(ScheduleSettings(build_at="03:00Z"))
    assert build_was_missed(trigger, at(last), datetime.fromtimestamp(at(now), UTC)) is missed


class Recorder:
    """A supervisor whose commands end at once. After each quiet tick it takes the next step."""

    def __init__(self, *steps):
        self.steps, self.commands, self.running, self.stop_signal = list(steps), [], [], None

    def keep_running(self, name, arguments, until_success=False):
        pass

    def start(self, name, arguments, **environment):
        if name != "serve":
            self.commands.append(arguments[0])
            self.running.append(name)

    def is_busy(self, name):
        return name in self.running

    def tick(self):
        if self.running:
            return [Exit(self.running.pop(), 0, 0)]
        if self.steps:
            self.steps.pop(0)()
        else:
            self.stop_signal = signal.SIGTERM
        return []


def test_up_catches_up_updates_after_a_crawl_and_retrains_after_growth(workspace, monkeypatch):
    def crawled(count):
        store(workspace, *(post("A title") for _ in range(count)))
        with workspace.db.write() as c:
            crawl_sources.ask_for_update(c)

    crawled(2)
    monkeypatch.setenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS", "120")
    monkeypatch.setattr(runner, "last_build", lambda _: int(time.time()) - 2 * DAY)
    recorder = Recorder(lambda: crawled(1), lambda: None, lambda: crawled(9))
    Schedule(Workspace.open(), recorder, ["serve"]).run()
    assert recorder.commands == ["build", "embed", "update", "embed", "build", "embed"]


def test_up_builds_when_the_nightly_timer_fires(monkeypatch):
    monkeypatch.setattr(runner, "last_build", lambda _: int(time.time()))
    # Long past, as after a sleep: a late run must not be dropped.
    late = OrTrigger([DateTrigger(datetime.now(UTC) + timedelta(hours=h)) for h in (-1, 23)])
    monkeypatch.setattr("techtrends.operate.schedule.Nightly", lambda _: late)
    monkeypatch.setattr("techtrends.operate.schedule.build_was_missed", lambda *_: False)
    recorder = Recorder()
    schedule = Schedule(Workspace.open(), recorder, ["serve"])
    # The timer may fire before the first step as well as during it.
    recorder.steps = [
        lambda: wait_for(lambda: schedule._night.is_set() or "build" in recorder.commands)
    ]
    schedule.run()
    assert "build" in recorder.commands


def test_up_builds_again_after_a_build_under_a_wrong_clock(workspace):
    store(workspace, post("A title"))
    runner.run(Run(workspace, full=True, now=int(time.time()) + 100 * DAY))
    recorder = Recorder()
    Schedule(workspace, recorder, ["serve"]).run()
    assert recorder.commands == ["build"]


def test_up_outlasts_a_passing_database_error(workspace):
    def fail(_):
        raise Unavailable("techtrends.db: disk I/O error")

    def recover():
        broken.undo()
        with workspace.db.write() as connection:
            crawl_sources.ask_for_update(connection)

    broken = pytest.MonkeyPatch()
    recorder = Recorder(lambda: broken.setattr(crawl_sources, "updates_asked", fail), recover)
    Schedule(workspace, recorder, ["serve"]).run()
    assert recorder.commands == ["update", "update"]


@pytest.mark.parametrize("victim", ["*/posts/column.time.npy", "*"])
def test_up_mends_a_damaged_or_lost_snapshot_at_once(workspace, monkeypatch, victim):
    def destroy():
        [path] = workspace.snapshots.glob(victim)
        shutil.rmtree(path) if path.is_dir() else path.write_bytes(b"")

    publish(workspace, post("A title"))
    monkeypatch.setattr("techtrends.index.damage_watch._LOOK_EVERY_SECONDS", 0)
    recorder = Recorder(lambda: None, destroy, lambda: None)
    Schedule(workspace, recorder, ["serve"]).run()
    assert recorder.commands == ["update", "update"]


def test_up_goes_on_updating_during_a_long_build(workspace):
    class LongBuild(Recorder):
        def tick(self):
            if self.running == ["build"]:
                self.steps.pop(0)()
                return []
            return super().tick()

    def crawled():
        store(workspace, *(post("A title") for _ in range(5)))
        with workspace.db.write() as connection:
            crawl_sources.ask_for_update(connection)

    crawled()
    recorder = LongBuild(crawled, crawled, lambda: recorder.running.clear())
    Schedule(workspace, recorder, ["serve"]).run()
    assert recorder.commands == ["build", "update", "update"]

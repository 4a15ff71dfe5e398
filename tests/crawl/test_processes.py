import os
import signal
import socket
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime, timedelta

import pytest
import requests
from apscheduler.triggers.date import DateTrigger

from techtrends.jobs import pipeline, supervisor
from techtrends.jobs.schedule import Schedule, build_was_missed, nightly_trigger
from techtrends.jobs.supervisor import Exit, alone, supervising
from techtrends.settings.crawl import ScheduleSettings
from techtrends.store import crawl_sources
from techtrends.workspace import Workspace
from tests.standins.web import Response
from tests.support import at, post, store

DAY = 86400


def eventually(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture
def up(tmp_path):
    """`up` as a process. Its children share its output pipe, which so closes only after them."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    started = []

    def start():
        command = [sys.executable, "-m", "techtrends", "up", "--port", str(port)]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        process.port, process.url = port, f"http://127.0.0.1:{port}"
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


def total(url):
    try:
        return requests.get(url, timeout=60).json().get("total")
    except requests.ConnectionError:
        return None


def test_a_first_start_backfills_publishes_and_stops_cleanly(up, hn, cli):
    hn.list_size = 1
    for item_id, days in enumerate((900, 3, 0), 1):
        hn.add(item_id, age=days * DAY, title="Rust news")
    process = up()
    eventually(lambda: process.poll() or total(f"{process.url}/search?query=rust") == 3)
    assert "already running" in cli("up", status=1).output
    process.send_signal(signal.SIGTERM)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0


def test_without_a_source_it_says_so_and_kill_9_leaves_no_orphan(up, hn):
    hn.answer = lambda _: Response("", 403)
    process = up()
    assert any("make demo" in line for line in process.stderr)
    process.kill()
    process.communicate(timeout=60)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", process.port))


def test_a_taken_port_stops_everything(cli, monkeypatch):
    monkeypatch.setattr("techtrends.jobs.schedule._SERVER_START_SECONDS", 600)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "could not start" in cli("up", "--port", taken.getsockname()[1], status=1).output


def test_a_hung_and_a_failing_source_touch_no_other(hn, site, configure, stored, health):
    release = threading.Event()
    hung = site({"/feed": lambda _: str(release.wait(180))})
    configure(sources__feeds__enabled=True, sources__feeds__urls=[f"{hung.url}/feed"])
    configure(fetch__timeout_seconds=180)
    hn.add(1)
    with subprocess.Popen([sys.executable, "-m", "techtrends", "crawl", "--once"]) as process:
        try:
            eventually(lambda: stored("hackernews"))
        finally:
            release.set()
    assert process.returncode == 1
    assert (health("hackernews").state, health("feeds").state) == ("ok", "failing")


def test_a_stuck_round_ends_its_process_and_is_reported(hn, cli, health):
    script = (
        "import time; from techtrends.cli import main; from techtrends.jobs import crawl;"
        "stall = lambda *_: (crawl._expect_progress(0.1 - crawl.HANG_SECONDS), time.sleep(600));"
        "crawl.open_source = stall; main()"
    )
    ended = subprocess.run(
        [sys.executable, "-c", script, "crawl"], capture_output=True, timeout=180
    )
    assert ended.returncode == 1 and b"in _collect" in ended.stderr
    cli("crawl", "--once")
    assert "did not finish" in health("hackernews").last_error


def test_overlapping_jobs_do_not_run_twice(cli, hn, workspace):
    with alone(workspace.lock_file("crawl-hackernews")):
        assert cli("--quiet", "crawl", "--once").output == ""
    with alone(workspace.lock_file("backfill-hackernews")):
        assert cli("--quiet", "backfill", "hackernews").output == ""
        cli("backfill", "hackernews", "--from", "2024-01-01", status=1)
    assert hn.requests == []


def test_a_child_is_restarted_until_it_succeeds(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "_FIRST_RESTART_SECONDS", 0)
    script = "import os, sys; os.path.isdir(sys.argv[1]) or (os.mkdir(sys.argv[1]), os._exit(3))"
    statuses = []
    with supervising([sys.executable, "-S", "-c", script]) as parent:
        parent.keep_running("flaky", [os.fspath(tmp_path / "tried")], until_success=True)
        while parent.is_busy("flaky"):
            statuses += [ended.status for ended in parent.tick()]
    assert statuses == [3, 0]


@pytest.mark.parametrize(
    ("last", "now", "missed"),
    [
        ("2024-05-01T03:00", "2024-05-02T02:59", False),
        ("2024-05-01T03:00", "2024-05-02T03:01", True),
        ("2024-05-01T02:00", "2024-05-01T09:00", True),
    ],
)
def test_a_build_is_missed_once_its_hour_has_passed(last, now, missed):
    trigger = nightly_trigger(ScheduleSettings(build_at="03:00Z"))
    assert build_was_missed(trigger, at(last), datetime.fromtimestamp(at(now), UTC)) is missed


class Recorder:
    """A supervisor whose commands end at once. After each quiet tick it takes the next step."""

    def __init__(self, *steps):
        self.steps, self.commands, self.running, self.stop_signal = list(steps), [], [], None

    def keep_running(self, name, arguments, until_success=False):
        pass

    def start(self, name, arguments, **environment):
        if name != "serve":
            self.commands += arguments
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


def test_up_catches_up_updates_after_a_crawl_and_retrains_after_growth(
    workspace, monkeypatch, configure
):
    def crawled(count):
        store(workspace, *(post("A title") for _ in range(count)))
        with workspace.db.write() as c:
            crawl_sources.ask_for_update(c)

    crawled(2)
    configure(embeddings__budget_seconds=120)
    monkeypatch.setattr(pipeline, "last_build", lambda _: int(time.time()) - 2 * DAY)
    recorder = Recorder(lambda: crawled(1), lambda: None, lambda: crawled(9))
    Schedule(Workspace.open(), recorder, ["serve"]).run()
    assert recorder.commands == ["build", "embed", "update", "embed", "build", "embed"]


def test_up_builds_when_the_nightly_timer_fires(monkeypatch):
    monkeypatch.setattr(pipeline, "last_build", lambda _: int(time.time()))
    # Long past, as after a sleep: a late run must not be dropped.
    late = DateTrigger(datetime.now(UTC) - timedelta(hours=1))
    monkeypatch.setattr("techtrends.jobs.schedule.nightly_trigger", lambda _: late)
    monkeypatch.setattr("techtrends.jobs.schedule.build_was_missed", lambda *_: False)
    recorder = Recorder()
    schedule = Schedule(Workspace.open(), recorder, ["serve"])
    # The timer may fire before the first step as well as during it.
    recorder.steps = [
        lambda: eventually(lambda: schedule._night.is_set() or "build" in recorder.commands)
    ]
    schedule.run()
    assert "build" in recorder.commands

import os
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest
import requests

from techtrends.locks import alone
from techtrends.operate import supervisor
from techtrends.operate.supervisor import supervising
from tests.standins.web import Response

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


def test_a_first_start_backfills_publishes_and_stops_cleanly(up, hn, cli, monkeypatch):
    # A zone as POSIX writes it, which has no name in the time zone database.
    monkeypatch.setenv("TZ", "UTC0")
    hn.list_size = 1
    for item_id, days in enumerate((900, 3, 0), 1):
        hn.add(item_id, age=days * DAY, title="Rust news")
    hn.reply(4, 2, age=2 * DAY)
    process = up()
    assert "GB of disk" in process.stderr.readline()
    eventually(lambda: process.poll() or total(f"{process.url}/search?query=rust") == 3)
    eventually(lambda: total(f"{process.url}/search?query=number&in=comments") == 1)
    assert "already running" in cli("up", status=1).output
    process.send_signal(signal.SIGTERM)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0


def test_without_a_source_it_says_so_and_kill_9_leaves_no_orphan(up, hn):
    hn.answer = lambda _: Response("", 403)
    process = up()
    assert any("techtrends demo" in line for line in process.stderr)
    process.kill()
    process.communicate(timeout=60)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", process.port))


def test_a_taken_port_stops_everything(cli, monkeypatch):
    monkeypatch.setattr("techtrends.operate.schedule._SERVER_START_SECONDS", 600)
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
        "import time; from techtrends.cli import main; from techtrends.crawler import rounds;"
        "stall = lambda *_: (rounds._expect_progress(0.1 - rounds.HANG_SECONDS), time.sleep(600));"
        "rounds.open_source = stall; main()"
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

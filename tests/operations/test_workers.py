import os
import random
import signal
import socket
import sys
from contextlib import ExitStack
from functools import partial

import pytest
import redis

from techtrends.workspace import Workspace
from tests.operations.kills import finish, report_to, start
from tests.programs import TECHTRENDS, free_port, program, running, wait_for
from tests.support import post, store

WORDS = "kernel engine garden river signal market paper window bridge forest ladder cloud".split()  # noqa: SIM905
# Only a stage with two chunks or more is sent to the workers.
BATCHES = {"extraction": 20, "enrich": 100}


def posts():
    rng = random.Random(5)
    for n in range(30):
        text = " ".join(f"The {' and the '.join(rng.sample(WORDS, 4))} are {n}." for _ in range(12))
        html = "\0<" * 50 if n == 7 else f"<article><p>{text}</p><p>{text[::-1]}</p></article>"
        yield post(f"Intel lays off {n} workers", id=n + 1, url=f"https://a.example/{n}", html=html)
    for n in range(BATCHES["enrich"]):
        yield post(f"Microsoft acquires Firm{n}", f"{2000 + n % 20}-01-01", id=f"t{n}")


@pytest.fixture(scope="module")
def local_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local") / "data"
    build(folder, {"TECHTRENDS_WORKERS__PROCESSES": "2"})
    return folder


@pytest.fixture
def exported(cli, monkeypatch):
    def export(folder):
        monkeypatch.setenv("TECHTRENDS_DATA", str(folder))
        return cli("export", "--enriched").stdout

    return export


def build(folder, environment, meanwhile=lambda: None):
    """Returns its complaints."""
    store(Workspace.open(folder), *posts())
    log, settings = folder.parent / "errors", environment | {"TECHTRENDS_DATA": str(folder)}
    process = start("build", prepare=partial(report_to, log, BATCHES), **settings)
    meanwhile()
    assert finish(process) == 0, log.read_text()
    return log.read_text()


def test_the_result_equals_a_local_run_though_a_worker_is_killed(
    data, tmp_path, local_folder, exported
):
    port = free_port()
    coordinator = os.environ | {
        "TECHTRENDS_WORKERS__BROKER": f"redis://127.0.0.1:{port}/0",
        "TECHTRENDS_WORKERS__RETRY_SECONDS": "12",
    }
    elsewhere = coordinator | {"TECHTRENDS_DATA": str(tmp_path / "nothing")}
    broker = redis.Redis("127.0.0.1", port)
    server = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]

    def waiting():
        return broker.info("clients")["blocked_clients"]

    def kill_mid_chunk():
        # Each idle worker takes one of the first two chunks, and needs a second to load its code.
        wait_for(lambda: broker.info("commandstats").get("cmdstat_zrem", {}).get("calls", 0) >= 2)
        os.killpg(doomed.pid, signal.SIGKILL)

    with (
        running(*server, port=port),
        running(*TECHTRENDS, "worker", env=elsewhere) as doomed,
        running(*TECHTRENDS, "worker", env=elsewhere),
    ):
        wait_for(lambda: waiting() == 2)
        complaints = build(data, coordinator, kill_mid_chunk)
    assert complaints == ""
    assert exported(data) == exported(local_folder) and '"layoffs"' in exported(data)
    assert not (tmp_path / "nothing").exists()


def test_without_its_broker_a_build_says_so_and_works_locally(data, local_folder, exported):
    broker = {"TECHTRENDS_WORKERS__BROKER": f"redis://:hunter2@127.0.0.1:{free_port()}/0"}
    complaints = build(data, broker)
    assert exported(data) == exported(local_folder)
    assert "working locally" in complaints and "hunter2" not in complaints


OTHER_RELEASE = "remote.release = lambda: '9.9'"
BROKEN = "remote.stage_named = lambda name: 1 / 0"


@pytest.mark.parametrize(
    ("fault", "good_workers", "complaint"),
    [
        (OTHER_RELEASE, 1, f"{socket.gethostname()} is refused, as it runs release 9.9"),
        (BROKEN, 0, f"{socket.gethostname()} failed (ZeroDivisionError)"),
    ],
    ids=["another release", "an error"],
)
def test_a_bad_worker_is_named_and_the_work_goes_on(
    data, local_folder, exported, fault, good_workers, complaint
):
    port = free_port()
    environment = os.environ | {"TECHTRENDS_WORKERS__BROKER": f"redis://127.0.0.1:{port}/0"}
    script = (
        f"from techtrends import cli; from techtrends.pipeline import remote; {fault}; cli.main()"
    )
    workers = [[sys.executable, "-c", script], *[TECHTRENDS] * good_workers]
    server = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running(*server, port=port), ExitStack() as stack:
        for command in workers:
            stack.enter_context(running(*command, "worker", env=environment))
        broker = redis.Redis("127.0.0.1", port)
        wait_for(lambda: broker.info("clients")["blocked_clients"] == len(workers))
        complaints = build(data, environment)
    assert exported(data) == exported(local_folder) and complaint in complaints

import os
import random
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
import redis

from techtrends.pipeline.enrich import EnrichStage
from techtrends.workspace import Workspace
from tests.programs import TECHTRENDS, free_port, program, running, wait_for
from tests.support import post, store

WORDS = "kernel engine garden river signal market paper window bridge forest ladder cloud".split()  # noqa: SIM905


def posts():
    rng = random.Random(5)
    for n in range(150):
        text = " ".join(f"The {' and the '.join(rng.sample(WORDS, 4))} are {n}." for _ in range(12))
        html = "\0<" * 50 if n == 7 else f"<article><p>{text}</p><p>{text[::-1]}</p></article>"
        yield post(f"Intel lays off {n} workers", id=n + 1, url=f"https://a.example/{n}", html=html)
    # Only a stage with two chunks or more is sent to the workers.
    for n in range(EnrichStage.batch):
        yield post(f"Microsoft acquires Firm{n}", f"{2000 + n % 20}-01-01", id=f"t{n}")


@pytest.fixture(scope="module")
def local_result(tmp_path_factory):
    data = tmp_path_factory.mktemp("local")
    store(Workspace.open(data), *posts())
    on_two_cores = {"TECHTRENDS_DATA": str(data), "TECHTRENDS_WORKERS__PROCESSES": "2"}
    return build_and_export(os.environ | on_two_cores, lambda: None)[0]


def build_and_export(environment, meanwhile):
    with running(*TECHTRENDS, "-q", "build", env=environment, stderr=subprocess.PIPE) as build:
        meanwhile()
        complaints = build.communicate()[1].decode()
    assert build.returncode == 0, complaints
    export = subprocess.check_output([*TECHTRENDS, "export", "--enriched"], env=environment)
    return export, complaints


def test_the_result_equals_a_local_run_though_a_worker_is_killed(workspace, tmp_path, local_result):
    store(workspace, *posts())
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
        export, complaints = build_and_export(coordinator, kill_mid_chunk)
    assert complaints == ""
    assert export == local_result and b'"layoffs"' in export
    assert not (tmp_path / "nothing").exists()


def test_without_its_broker_a_build_says_so_and_works_locally(workspace, local_result):
    store(workspace, *posts())
    broker = {"TECHTRENDS_WORKERS__BROKER": f"redis://:hunter2@127.0.0.1:{free_port()}/0"}
    export, complaints = build_and_export(os.environ | broker, lambda: None)
    assert export == local_result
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
    workspace, local_result, fault, good_workers, complaint
):
    store(workspace, *posts())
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
        export, complaints = build_and_export(environment, lambda: None)
    assert export == local_result and complaint in complaints

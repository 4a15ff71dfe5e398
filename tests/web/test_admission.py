import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from flask import current_app, request

from techtrends.admission import turns
from techtrends.effort import checkpoint
from techtrends.web.app import create_app
from techtrends.web.hang_ups import hang_up_test
from tests.programs import in_a_thread, wait_for
from tests.support import post, publish


class Held:
    """A route whose work is costly, and lasts until the test lets it go."""

    def __init__(self):
        self.arrived, self.started, self.ended = [], [], []
        self.go = threading.Event()

    def __call__(self, name):
        try:
            with current_app.extensions["admission"].working("held", hang_up_test(request.environ)):
                self.arrived.append(name)
                checkpoint(costly=True)
                self.started.append(name)
                self.go.wait(60)
            return "done"
        finally:
            self.ended.append(name)


@pytest.fixture
def served(workspace):
    publish(workspace, *(post(f"Rust note {n}") for n in range(30)))
    app, held = create_app(workspace), Held()
    app.add_url_rule("/held/<name>", "held", held)
    with in_a_thread(app) as port, ThreadPoolExecutor(60) as pool:
        url = f"http://127.0.0.1:{port}"
        yield held, lambda path: pool.submit(requests.get, url + path, timeout=60), port
        held.go.set()


def test_costly_requests_queue_or_are_refused_while_others_answer(served):
    held, ask, _ = served
    costly = [ask(f"/held/{n}") for n in range(20)]
    wait_for(lambda: len(held.ended) == 8)
    ordinary = ["/healthz", "/", "/status", *(f"/trends?query=rust+{n}" for n in range(10))]
    assert {reply.result().status_code for reply in list(map(ask, ordinary))} == {200}
    assert len(held.started) == 1
    held.go.set()
    replies = [reply.result() for reply in costly]
    assert sorted(reply.status_code for reply in replies) == [200] * 12 + [429] * 8
    assert all(reply.ok or reply.headers["Retry-After"] for reply in replies)


def test_work_is_not_started_for_a_client_that_hung_up(served):
    held, ask, port = served
    first = ask("/held/first")
    wait_for(lambda: held.started)
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(b"GET /held/gone HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wait_for(lambda: "gone" in held.arrived)
    wait_for(lambda: "gone" in held.ended)
    held.go.set()
    assert first.result().ok and held.started == ["first"]


def test_a_request_is_stopped_when_its_time_is_spent(workspace, client, monkeypatch):
    publish(workspace, post("Rust"))
    with monkeypatch.context() as patch:
        patch.setattr(turns, "MOST_SECONDS", 0)
        patch.setattr(turns, "ORDINARY_SECONDS", 0)
        for path in ["/search?query=rust", "/trends?query=rust", "/documents?format=csv"] * 5:
            reply = client.get(path)
            assert reply.status_code == 422 and "Ask for less" in reply.json["message"]
    assert client.get("/search?query=rust").json["total"] == 1


LATE_IMPORTS = """
import sys
from techtrends.web.app import create_app, warm_up
app = create_app()
warm_up(app)
print("warm", flush=True)
before = set(sys.modules)
for path in sys.stdin.read().split():
    assert app.test_client().get(path).status_code < 500, path
late = {name for name in set(sys.modules) - before if not name.startswith("encodings.")}
assert not late, late
"""


def test_a_warm_server_has_nothing_left_to_import(workspace):
    paths = """
        /search?query=kubernettes+shedulerr /search?id=1&format=atom /trends?query=rust&min=0.1
        /documents?format=csv /documents/1 /documents?url=https://a.example/1 /topics
        /topics?kind=popular /topics/list /suggest?query=rust+no /stories /stories/1 /events
        /companies?query=in /companies/intel /browsemaps /browsemaps/posts?key=1 /status /metrics
        /recommendations/companies /example?link=x /explore /search?query=topic:rust
    """
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", LATE_IMPORTS], stdin=pipe, stdout=pipe) as server:
        assert server.stdout.readline() == b"warm\n"
        notes = (post(f"Rust note {n}", f"2024-03-{n:02}") for n in range(1, 30))
        publish(workspace, post("Intel lays off 100 staff", url="https://a.example/1"), *notes)
        server.communicate(paths.encode())
    assert server.returncode == 0

import sys
import threading

import pytest
from mcp import StdioServerParameters

from techtrends.admission import turns
from techtrends.answers.stories import StoriesRequest
from techtrends.effort import checkpoint
from techtrends.errors import Busy, Unavailable
from techtrends.workspace import Workspace
from tests.agent.support import connected
from tests.programs import ROOT, wait_for
from tests.support import post, publish, store

MISTAKES = [
    ("search", {"query": "rust", "from": "last week"}, "'from': it is not a date; write it as"),
    ("search", {"query": "topic:pyhton"}, "try topic:python, or see the tool topic_list"),
    ("switches", {"query": "topic:postgress"}, "try topic:postgresql"),
    ("search", {"query": "rust", "limt": 3}, "Is it 'limit'?"),
    ("search", {"query": "rust", "match": "fuzzy"}, "'exact' or 'meaning'"),
    ("search", {"query": "rust", "format": "csv"}, "search takes "),
    ("search", {"query": "rust", "cursor": "2"}, "take it from a reply's 'next'"),
    ("trends", {"query": "rust"}, "Is it 'queries'?"),
    ("trends", {}, "'queries': it is missing"),
    ("trends", {"queries": list("abcdefgh"), "interval": "day"}, "a longer interval"),
    ("thread", {"id": 999_999}, "no post with the id 999999"),
    ("thread", {"id": 1, "budget": 1}, "500"),
    ("status", {"path": "x" * 5000}, "status takes no arguments"),
    ("fetch", {}, "there are: status, search"),
]


def test_an_error_says_how_to_mend_the_call_and_the_server_lives_on(agent):
    for name, arguments, advice in MISTAKES:
        message = agent.error(name, **arguments)
        assert advice in message and len(message) < 1100
    assert agent("search", query="rust", to=None)["results"]


def test_it_follows_a_folder_from_before_it_exists_to_its_newest_snapshot(data):
    data.rmdir()
    with connected() as agent:
        message = agent.error("status")
        assert "TECHTRENDS_DATA" in message and str(data) not in message and not data.exists()
        workspace = Workspace.open(data)
        store(workspace, post("Rust one"))
        assert "`techtrends build`" in agent.error("search", query="rust")
        assert "`techtrends build`" in agent("status")["caveats"][0]
        publish(workspace)
        assert agent("search", query="rust", match="exact")["total"] == 1
        publish(workspace, post("Rust two"), full=False)
        assert agent("search", query="rust", match="exact")["total"] == 2


@pytest.mark.parametrize("kind", [Unavailable, OSError])
def test_a_failure_shows_no_path(agent, folder, monkeypatch, kind):
    def fail(*_):
        raise kind(f"{folder}/techtrends.db can't be read.")

    monkeypatch.setattr(StoriesRequest, "answer", fail)
    assert str(folder) not in agent.error("stories")


def test_a_slow_call_holds_up_no_other_and_stops_when_it_is_cancelled(agent, monkeypatch):
    begun, stopped, over = threading.Event(), threading.Event(), threading.Event()

    def slow(*_):
        begun.set()
        try:
            while not over.wait(0.01):
                checkpoint(costly=True)
        except Busy:
            stopped.set()
            raise

    monkeypatch.setattr(StoriesRequest, "answer", slow)
    try:
        call = agent.start("stories")
        wait_for(begun.is_set)
        assert agent("search", query="rust")["results"] and not call.done()
        call.cancel()
        wait_for(stopped.is_set)
    finally:
        over.set()


def test_work_has_the_limit_of_the_web(agent, monkeypatch):
    monkeypatch.setattr(turns, "MOST_SECONDS", 0)
    assert "Ask for less" in agent.error("trends", queries=["rust"])


def test_the_command_serves_over_standard_input_and_output(folder):
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "techtrends", "mcp"],
        env={"TECHTRENDS_DATA": str(folder), "PYTHONPATH": str(ROOT)},
    )
    with connected(command) as agent:
        assert "«" in agent.client.instructions and "topic:go" in agent.client.instructions
        assert "2024-01-31" in agent.error("stories", to="soon")
        assert agent("trends", queries=["rust", "zig"])["series"][1]["count"] > 0


def test_without_the_extra_the_command_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "-m pip install 'techtrends[mcp]'" in cli("mcp", status=1).stderr


def test_the_sites_address_may_hold_no_password(agent, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_SERVER__URL", "https://ann:hunter2@trends.example.org")
    message = agent.error("status")
    assert "server.url" in message and "hunter2" not in message

import signal

import pytest

from techtrends.store import removals
from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.programs import free_port, memcached
from tests.support import post, publish


def outcome(client, address):
    reply = client.get(address)
    assert reply.status_code == 200
    return reply.headers.get("X-Cache")


def test_requests_are_normalised_but_the_order_of_queries_counts(workspace, client):
    publish(workspace, post("Rust and Go"))
    assert outcome(client, "/trends?query=rust&query=go+on&interval=year") == "miss"
    assert outcome(client, "/trends?interval=year&query=%72ust&query=go%20on") == "hit"
    assert outcome(client, "/trends?query=go+on&query=rust&interval=year") == "miss"


def test_nothing_personal_or_live_is_cached(workspace, client):
    publish(workspace, post("Rust"))
    for address in ["/status", "/browsemaps/posts?key=1&history=2"] * 2:
        assert outcome(client, address) is None


def test_a_tag_holds_until_the_answer_changes(workspace, client):
    publish(workspace, post("Rust"))
    held = {"If-None-Match": client.get("/search?query=rust").headers["ETag"]}
    assert client.get("/search?query=rust", headers=held).status_code == 304
    publish(workspace, post("More Rust"), full=False)
    assert client.get("/search?query=rust", headers=held).json["total"] == 2


@pytest.mark.parametrize("fault", ["dead", "stalled", "full"])
def test_a_failing_memcached_costs_speed_only(workspace, monkeypatch, fault):
    publish(workspace, *(post(f"Rust note {n}") for n in range(20)))
    port = free_port()
    monkeypatch.setenv("TECHTRENDS_CACHE__MEMCACHED", f"127.0.0.1:{port}")
    monkeypatch.setenv("TECHTRENDS_SERVER__EXAMPLES_PER_MINUTE", "1")
    client = create_app(Workspace.open()).test_client()
    refusing = ["-I", "1k", "-o", "slab_chunk_max=1"] * (fault == "full")
    with memcached(port, *refusing) as server:
        client.get("/search?query=note")
        if fault != "full":
            server.send_signal(signal.SIGKILL if fault == "dead" else signal.SIGSTOP)
        replies = [client.get("/search?query=rust") for _ in range(2)]
        assert [(r.json["total"], r.headers["X-Cache"]) for r in replies] == [(20, "miss")] * 2
        assert 429 in [client.get("/example?link=x").status_code for _ in range(3)]


def test_a_reply_follows_the_database_between_snapshots(workspace, client, cli, tmp_path):
    publish(workspace, post("Rust", id=1))
    for address in ("/companies?query=zyxel+labs", "/documents/1"):
        assert [outcome(client, address), outcome(client, address)] == ["miss", "hit"]
    (tmp_path / "firms.csv").write_text("name\nZyxel Labs\n")
    cli("companies", "import", tmp_path / "firms.csv")
    assert client.get("/companies?query=zyxel+labs").json["results"][0]["name"] == "Zyxel Labs"
    assert outcome(client, "/documents/1") == "miss"
    with workspace.db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "1")])
    assert client.get("/documents/1").status_code == 404


def test_a_reply_follows_the_topics_file(tmp_path, monkeypatch):
    topics = tmp_path / "topics.toml"
    topics.write_text("[gardening]\n")
    monkeypatch.setenv("TECHTRENDS_TOPICS__FILE", str(topics))
    client = create_app(Workspace.open()).test_client()
    assert len(client.get("/topics/list").json["results"]) == 1
    topics.write_text("[gardening]\n[baking]\n")
    assert len(client.get("/topics/list").json["results"]) == 2

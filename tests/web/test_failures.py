import pytest
from tantivy import Query

from techtrends.index.matches import Matches
from techtrends.index.shelf import Shelf
from tests.support import post, publish


def test_a_panic_of_the_index_is_answered_at_once(workspace, client, monkeypatch):
    publish(workspace, post("Rust"))
    with monkeypatch.context() as patch:
        # tantivy panics on a limit of 0.
        patch.setattr(Matches, "_keys", lambda m, *_: m.shelf.searcher.search(Query.all_query(), 0))
        for _ in range(5):
            reply = client.get("/documents")
            assert reply.status_code == 503 and "index" in reply.json["message"]
    assert client.get("/documents").json["total"] == 1


def test_an_unforeseen_failure_tells_the_log_and_not_the_client(client, monkeypatch, caplog):
    monkeypatch.setattr(Shelf, "count", lambda *_: {}["secret"])
    reply = client.get("/documents")
    assert reply.status_code == 500 and "secret" not in reply.text and "secret" in caplog.text


@pytest.mark.parametrize(
    "path", ["/search?query=rust", "/trends?query=rust", "/stories", "/topics"]
)
def test_with_no_sound_snapshot_questions_fail_and_pages_work(workspace, client, path):
    publish(workspace, post("Rust"))
    for manifest in workspace.snapshots.glob("*/manifest.json"):
        manifest.write_text("{")
    assert client.get(path).status_code == 503
    assert client.get("/").status_code == client.get("/status").status_code == 200

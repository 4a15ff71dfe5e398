import json
import weakref

import pytest

from techtrends.index.shelf import Shelf
from techtrends.web.app import create_app
from tests.support import post, publish, store


def total(client, query):
    return client.get("/search", query_string={"query": query}).json["total"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def built(workspace):
    publish(workspace, *(post(f"Old post {n}", id=n, votes=1) for n in range(1, 21)))
    return Shelf(workspace.snapshots)


def test_an_update_reaches_a_running_server_and_leaves_the_old_snapshot_alone(
    built, workspace, client
):
    assert total(client, "zorblat") == 0
    old = workspace.snapshots / built.names()[0]
    before = contents(old)
    publish(workspace, post("Zorblat arrives"), post("Renamed", id=1, votes=500), full=False)
    assert (total(client, "zorblat"), total(client, "old"), total(client, "renamed")) == (1, 19, 1)
    assert client.get("/trends?query=zorblat").json["series"][0]["points"][0]["count"] == 1
    assert client.get("/documents?sort=popularity").json["results"][0]["votes"] == 500
    assert contents(old) == before
    new = workspace.snapshots / built.names()[0]
    assert (new / "lsi-projection.npy").samefile(old / "lsi-projection.npy")


def test_an_update_with_nothing_new_publishes_nothing(built, workspace):
    names = built.names()
    publish(workspace, full=False)
    assert built.names() == names


def test_old_snapshots_are_pruned_and_an_open_one_goes_on_working(built, workspace):
    first = built.current()
    for n in range(8):
        publish(workspace, post(f"New {n}"), full=False)
    assert len(built.names()) == 5 and first.name not in built.names()
    assert first.searcher.doc_freq("title", "old") == 20


def test_a_server_lets_go_of_old_snapshots(built, workspace, client):
    assert client.get("/trends?query=old").status_code == 200
    census = weakref.ref(client.application.extensions["shelf"].current().census)
    for n in range(1, 5):
        publish(workspace, post(f"New {n}"), full=False)
        assert total(client, "new") == n
    assert census() is None


def test_changed_weights_reindex_on_update(built, workspace, cli, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_POPULARITY__VOTES", "0")
    cli("update")
    assert json.loads(cli("search", "old", "--json").stdout)["results"][0]["popularity"] is None


@pytest.mark.parametrize("victim", ["manifest.json", "column.time.npy", "inverted/*.idx"])
def test_a_damaged_snapshot_gives_way_and_the_next_update_mends_it(built, workspace, cli, victim):
    store(workspace, post("Newer"))
    cli("build")
    [file] = (workspace.snapshots / built.names()[0]).glob(victim)
    file.write_bytes(bytes(file.stat().st_size))
    client = create_app(workspace).test_client()
    assert (total(client, "old"), total(client, "newer")) == (20, 0)
    assert "snapshot" in cli("status", status=1).stdout
    cli("update")
    assert total(client, "newer") == 1
    assert json.loads(cli("status", "--json").stdout)["ok"]


def test_a_failed_build_is_reported_and_the_last_snapshot_stays(
    built, workspace, cli, data, monkeypatch
):
    monkeypatch.setenv("TECHTRENDS_TOPICS__FILE", str(data / "absent.txt"))
    cli("build", status=1)
    monkeypatch.delenv("TECHTRENDS_TOPICS__FILE")
    report = cli("status", "--json", status=1).stdout
    assert "build failed" in report and str(data) not in report
    assert json.loads(report)["snapshot"]["posts"] == 20
    cli("build")
    cli("status")

import json
import time
import weakref

import pytest

from techtrends.index.snapshots import Snapshots
from techtrends.model import Period
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.pipeline.stage import stage_named
from techtrends.store import coverage, pages, removals
from techtrends.times import DAY, iso_time
from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.programs import wait_for
from tests.support import at, post, publish, store


def total(client, query):
    return client.get("/search", query_string={"query": query}).json["total"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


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
    assert first.posts.searcher.doc_freq("title", "old") == 20


def test_a_server_lets_go_of_old_snapshots(built, workspace, client):
    assert client.get("/trends?query=old").status_code == 200
    census = weakref.ref(client.application.extensions["library"].snapshots.current().posts.census)
    for n in range(1, 5):
        publish(workspace, post(f"New {n}"), full=False)
        assert total(client, "new") == n
    assert census() is None


def test_changed_weights_reindex_on_update(built, workspace, cli, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_POPULARITY__VOTES", "0")
    cli("update")
    assert json.loads(cli("search", "old", "--json").stdout)["results"][0]["popularity"] is None


@pytest.mark.parametrize(
    "victim", ["manifest.json", "posts/column.time.npy", "posts/inverted/*.idx"]
)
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


def test_a_failed_build_is_reported_and_the_last_snapshot_stays(built, workspace, cli, data):
    obstacle = workspace.snapshots / "draft"
    obstacle.touch()
    cli("build", status=1)
    obstacle.unlink()
    report = cli("status", "--json", status=1).stdout
    assert "build failed" in report and str(data) not in report
    assert json.loads(report)["snapshot"]["posts"] == 20
    cli("build")
    cli("status")


def test_an_idle_round_only_notes_the_time_collected(built, workspace):
    before, start = built.current(), at("2024-03-16")
    files = contents(workspace.snapshots)
    with workspace.db.write() as connection:
        coverage.record(connection, Period("hackernews", start, start + 5 * DAY, "complete"))
    publish(workspace, full=False)
    after = Snapshots(workspace.snapshots).current()
    changed = [p.name for p, held in contents(workspace.snapshots).items() if held != files.get(p)]
    assert changed == ["manifest.json"]
    assert after.posts.census.source("hackernews").recorded.sum() == 5
    assert after.name == before.name and after.edition != before.edition
    wait_for(lambda: built.current().edition == after.edition)


def test_times_written_under_a_wrong_clock_are_put_right(built, workspace):
    runner.run(Run(workspace, full=True, now=int(time.time()) + 100 * DAY))
    publish(workspace, full=False)
    manifest = built.current().manifest
    assert max(manifest.as_of, manifest.built) <= time.time()


def test_a_wrong_clock_expires_no_html(monkeypatch):
    monkeypatch.setenv("TECHTRENDS_PAGES__HTML_RETENTION_DAYS", "30")
    workspace, now = Workspace.open(), int(time.time())
    publish(workspace, post("Today", iso_time(now), url="https://a.example/", html="<p>Hi</p>"))
    runner.run(Run(workspace, full=False, now=now + 100 * DAY))
    with workspace.db.read() as connection:
        assert pages.content(connection, 1)[1] == "<p>Hi</p>"


@pytest.mark.parametrize("stage", ["extraction", "enrich", "embeddings", "stories", "browsemaps"])
def test_a_failing_stage_does_not_stop_publishing(built, workspace, cli, stage):
    store(workspace, post("Intel lays off 500 workers"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stage_named(stage), "start", lambda _: (workspace.settings.data / "x").stat())
        cli("build", status=1)
    assert built.current().manifest.posts == 21
    assert f"'{stage}'" in cli("status", status=1).stdout
    cli("update")
    cli("status")
    assert json.loads(cli("search", "event:layoffs", "--json").stdout)["total"] == 1


@pytest.mark.parametrize("updates", [0, 1, 7])
def test_a_build_takes_a_removed_posts_words_off_the_disk(built, workspace, updates):
    publish(workspace, post("Zorblat", id="gone", body="xyzzy"))
    publish(workspace)
    with workspace.db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "gone")])
    for n in range(updates):
        publish(workspace, post(f"New {n}"), full=False)
    publish(workspace)
    held = b"".join(contents(workspace.snapshots).values())
    assert b"zorblat" not in held and b"xyzzy" not in held

    (workspace.snapshots / built.names()[0] / "lsi-idf.npy").write_bytes(b"")
    assert Snapshots(workspace.snapshots).current().manifest.posts in (20, 20 + updates)

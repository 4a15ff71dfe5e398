"""Mistyped settings and paths, and what must stay removed."""

import os
import subprocess
import time
from types import SimpleNamespace

import pytest

from techtrends.analysis.events import weights
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.store import attempts, corrections, retention
from techtrends.store.browsemap import activity
from techtrends.store.browsemap.activity import ActivityRow
from techtrends.times import DAY
from tests.operations.folders import post_count
from tests.programs import TECHTRENDS
from tests.support import post, publish, store


@pytest.mark.parametrize("arguments", [("new/",), ("new", "--keep", 3)])
def test_a_backup_folder_that_does_not_exist_yet_is_made(filled, run, arguments):
    for _ in range(2):
        run("backup", f"{filled}/{arguments[0]}", *arguments[1:])
    assert len(list(filled.glob("new/*.tar.gz"))) == 2
    assert "no folder" in run("backup", f"{filled}/absent/{arguments[0]}", status=1)


def test_removals_outlast_the_loss_of_the_whole_database(filled, data, run):
    run("backup", filled)
    (backup,) = filled.iterdir()
    run("remove", "hackernews:1", "hackernews:2", "--site", "spam.example", "--yes")
    run("remove", "--undo", "hackernews:2")
    for options, posts in [([], 34), (["--undo-removals"], 60), ([], 60)]:
        (data / "techtrends.db").unlink()
        run("restore", "--force", backup, *options)
        assert post_count(data) == posts


def test_trained_weights_lose_the_words_of_a_removed_post(workspace, db, cli):
    def learnt():
        with db.read() as connection:
            return str(weights.unpack(corrections.trained_weights(connection)))

    store(workspace, post("Intel lays off quokkas", id=1), post("Cisco lays off numbats", id=2))
    for number in (1, 2):
        cli("label", f"hackernews:{number}", "--not-event", "layoffs")
    cli("train")
    assert "quokka" in learnt()
    cli("remove", "hackernews:1")
    assert "quokka" not in learnt() and "numbat" in learnt()


def add_old_rows(workspace, count):
    then = int(time.time()) - 30 * DAY
    with workspace.activity_db.write() as connection:
        activity.add(
            connection, [ActivityRow(f"r-{n}", "post", "1", "view", then) for n in range(count)]
        )


def days_kept(workspace, days, later=0):
    now = int(time.time()) + later * DAY
    oldest = retention.ACTIVITY.oldest_kept(workspace.activity_db, days, now)
    return oldest and (now - oldest) / DAY


@pytest.mark.parametrize("before", [90, 0])
def test_a_shortened_retention_waits_a_week_and_says_so(workspace, cli, before):
    add_old_rows(workspace, 101)
    earlier = days_kept(workspace, before)
    assert days_kept(workspace, 9) == earlier
    assert f"changed from {before} to 9" in cli("status", status=1).stdout
    assert days_kept(workspace, before) == earlier
    cli("status")
    assert [days_kept(workspace, 9, later) for later in range(0, 10, 2)] == [earlier] * 4 + [9]


def test_a_shortened_retention_holds_at_once_if_little_goes(workspace):
    add_old_rows(workspace, 100)
    assert [days_kept(workspace, days) for days in (90, 9)] == [90, 9]


def test_a_mistyped_retention_deletes_nothing_until_it_is_accepted(workspace, cli, monkeypatch):
    def kept():
        cli("update")
        with workspace.activity_db.read() as readers, workspace.db.read() as main:
            return activity.row_count(readers), main.exec_driver_sql(with_html).scalar()

    with_html = "SELECT count(html) FROM pages"
    add_old_rows(workspace, 101)
    store(workspace, *(post("A", url=f"https://a.example/{n}", html="<p>A") for n in range(101)))
    assert kept() == (101, 101)
    monkeypatch.setenv("TECHTRENDS_ACTIVITY__RETENTION_DAYS", "9")
    monkeypatch.setenv("TECHTRENDS_PAGES__HTML_RETENTION_DAYS", "9")
    assert kept() == (101, 101)
    assert cli("status", status=1).stdout.count("accept-loss retention") == 2
    cli("accept-loss", "retention")
    assert kept() == (0, 0)


def test_builds_that_never_finish_are_a_problem_with_every_source_off(workspace, db, cli):
    now = int(time.time())
    store(workspace, post("Chips"))
    runner.run(Run(workspace, True, now=now - 9 * DAY))
    cli("status")
    with db.write() as connection:
        for days in (4, 1):
            attempts.note(connection, now - days * DAY, now - 9 * DAY)
    assert "has not finished" in cli("status", status=1).stdout
    publish(workspace)
    cli("status")


def test_a_full_disk_is_told_to_readers_too(client, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    status = client.get("/status").json
    assert not status["checks"]["writing"] and status["warnings"]


@pytest.mark.parametrize(("model", "status"), [(None, 0), ("a/typo", 1)])
def test_a_machine_without_the_hub_has_no_problem(workspace, data, tmp_path, model, status):
    store(workspace, post("Chips"))
    (data / "techtrends.toml").write_text(f'[embeddings]\nmodel = "{model}"' if model else "")
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
    del offline["TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS"]
    subprocess.run([*TECHTRENDS, "embed"], env=offline, check=False)
    told = subprocess.run([*TECHTRENDS, "status"], env=offline, capture_output=True, check=False)
    assert (told.returncode, b"can't be loaded" in told.stdout) == (status, True)

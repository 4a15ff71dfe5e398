"""The last backup before a loss stays, and a restore loses nothing."""

import shutil
import signal
import time
from contextlib import closing
from pathlib import Path

import pytest

from techtrends.store import recovery, removals
from techtrends.store.browsemap import erasures
from techtrends.times import DAY
from techtrends.workspace import Workspace
from tests.operations.folders import add_posts, post_count
from tests.operations.kills import finish, rehearse, start

FIRST_RELEASE = Path(__file__).parents[1] / "released/f8a07e6/backup.tar.gz"


@pytest.mark.parametrize("slip", ["remove", "activity"])
def test_the_last_backup_before_a_loss_is_never_replaced(filled, data, run, tmp_path, slip):
    run("backup", filled)
    run("backup", tmp_path / "single")
    (good,), single = filled.iterdir(), (tmp_path / "single").read_bytes()
    if slip == "remove":
        run("remove", "--site", "spam.example", "--yes")
    else:
        (data / "activity.db").unlink()
    add_posts(100, 70)
    assert "not rotated out" in run("backup", filled, "--keep", 2)
    for _ in range(3):
        run("backup", filled, "--keep", 2)
    assert good.exists() and len(list(filled.glob("*.tar.gz"))) == 3
    assert "left alone" in run("backup", tmp_path / "single", status=1)
    assert (tmp_path / "single").read_bytes() == single


def test_a_backup_of_the_first_release_is_counted_before_it_goes(filled, run):
    old = Path(shutil.copy(FIRST_RELEASE, filled / "techtrends-20200101-000000.tar.gz"))
    assert "not rotated out" in run("backup", filled, "--keep", 1) and old.exists()


@pytest.mark.parametrize("days", [100, -100])
def test_backups_rotate_in_the_order_they_were_made(filled, run, monkeypatch, days):
    made, real = [], time.time
    for shift in (0, days, days, 0, 0):
        before = set(filled.iterdir())
        monkeypatch.setattr(time, "time", lambda shift=shift: real() + shift * DAY)
        run("backup", filled, "--keep", 2)
        made += set(filled.iterdir()) - before
        assert set(filled.iterdir()) == set(made[-2:])


def test_restore_says_what_it_withholds_and_can_bring_it_back(filled, data, run):
    run("backup", filled / "saved")
    run("remove", 1, "--site", "spam.example", "--yes")
    with closing(Workspace.open().db) as db, db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "2")], "source")
    said = run("restore", filled / "saved", "--force")
    assert "25 posts of the removed site spam.example" in said and "--undo-removals" in said
    assert post_count(data) == 33
    run("restore", filled / "saved", "--force", "--undo-removals")
    assert post_count(data) == 59


@pytest.mark.parametrize("lost", [False, True])
def test_a_restore_brings_no_erased_history_back(filled, data, run, lost):
    run("backup", filled / "saved")
    with closing(Workspace.open().activity_db) as db:
        assert erasures.erase(db, "reader-1", int(time.time()) - 100 * DAY) == 1
    if lost:
        (data / "activity.db").unlink()
    run("restore", filled / "saved", "--force")
    stored = (data / "activity.db").read_bytes()
    assert b"reader-0" in stored and b"reader-1" not in stored


def test_a_restore_killed_at_any_step_loses_nothing(filled, data, run, tmp_path):
    run("backup", filled / "saved")
    add_posts(100, 30)
    run("remove", 1)
    arguments = ["restore", filled / "saved", "--force"]
    # The rest of its steps only delete snapshots' files, one by one.
    shutil.rmtree(data / "snapshots")
    for step in range(1, rehearse(data, tmp_path / "rehearsal", arguments) + 1):
        copy = shutil.copytree(data, tmp_path / f"killed-{step}")
        assert finish(start(*arguments, kill_at=step, TECHTRENDS_DATA=str(copy))) == -signal.SIGKILL
        assert post_count(copy) in (59, 89) and recovery.holds_data(copy / "activity.db")
        assert finish(start(*arguments, TECHTRENDS_DATA=str(copy))) == 0
        assert post_count(copy) == 59 and not any(copy.glob("restoring-*"))
        assert 89 in map(post_count, (p.parent for p in copy.glob("replaced-*/techtrends.db")))
        shutil.rmtree(copy)


def test_an_update_clears_a_killed_restore_and_nothing_else(filled, data, run):
    for name in ("restoring-abcd1234/techtrends.db", "restoring-pictures/cat.jpg"):
        (data / name).parent.mkdir()
        (data / name).touch()
    run("update")
    assert [path.name for path in data.glob("restoring-*")] == ["restoring-pictures"]

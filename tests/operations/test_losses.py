"""No slip of the operator's, and no damaged file, destroys what is left."""

import json
import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from techtrends.errors import Unavailable
from techtrends.store import activity, activity_erasures, recovery, removals
from techtrends.store.activity import Row
from techtrends.times import DAY
from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.operations.kills import finish, rehearse, start
from tests.support import post, publish, store

FIRST_RELEASE = Path(__file__).parents[1] / "released/f8a07e6/backup.tar.gz"


@pytest.fixture
def run(cli):
    """Like a process of its own, it leaves no database open."""

    def command(*arguments, status=0):
        opened, open_ = [], Workspace.open
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Workspace, "open", lambda: opened.append(open_()) or opened[-1])
            output = cli(*arguments, status=status).output
        for workspace in opened:
            close(workspace)
        return output

    return command


def close(workspace):
    for name in vars(workspace).keys() & {"db", "activity_db"}:
        getattr(workspace, name).close()


def add_posts(first, count, site="good.example"):
    workspace, numbers = Workspace.open(), range(first, first + count)
    store(workspace, *(post(f"Chip {n}", id=n, url=f"https://{site}/{n}") for n in numbers))
    close(workspace)


@pytest.fixture
def filled(data, tmp_path):
    """Sixty published posts, three readers, and a copy of the database when it had five posts."""
    add_posts(1, 5)
    shutil.copy(data / "techtrends.db", tmp_path / "early.db")
    add_posts(6, 25, "spam.example")
    add_posts(31, 30)
    workspace, now = Workspace.open(), int(time.time())
    with workspace.activity_db.write() as connection:
        activity.add(connection, [Row(f"reader-{n}", "post", "1", "view", now) for n in range(3)])
    publish(workspace)
    workspace.check_holdings()
    close(workspace)
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [row[0] for row in connection.execute(statement)]


def post_count(data):
    return sql(data / "techtrends.db", "SELECT count(*) FROM posts")[0]


def overwrite_page(path, table):
    (page,) = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)


SLIPS = {
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": Path.unlink,
    "truncated": lambda path: os.truncate(path, path.stat().st_size // 2),
    "rows deleted": lambda path: sql(path, "DELETE FROM posts"),
    "swapped": lambda path: shutil.copy(path.parents[1] / "early.db", path),
    "overwritten": lambda path: overwrite_page(path, "corrections"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_commands_stop_until_the_loss_is_mended_or_accepted(filled, data, run, slip):
    run("backup", filled)
    (good,), published = filled.iterdir(), sorted(os.listdir(data / "snapshots"))
    SLIPS[slip](data / "techtrends.db")
    for command in (["update"], ["build"], ["backup", filled, "--keep", 1], ["status"]):
        assert "accept-loss techtrends.db" in run(*command, status=1)
    assert sorted(os.listdir(data / "snapshots")) == published

    run("restore", good, "--force")
    assert "60 posts" in run("build")
    SLIPS[slip](data / "techtrends.db")
    run("accept-loss", "techtrends.db")
    add_posts(100, 70)
    run("update")
    for _ in range(3):
        run("backup", filled, "--keep", 1)
    assert good.exists() and len(list(filled.glob("*.tar.gz"))) == 2


def test_the_snapshot_is_the_witness_in_a_folder_without_the_note(filled, data, run):
    (data / "holdings.json").unlink()
    (data / "techtrends.db").unlink()
    assert "held 60 posts" in run("update", status=1)


def test_a_removal_is_no_loss_and_a_sound_database_is_never_given_up(filled, data, run):
    run("remove", "--site", "good.example", "--yes")
    for name in ("techtrends.db", "activity.db"):
        assert "Nothing is wrong" in run("accept-loss", name, status=1)
    assert post_count(data) == 25


def test_a_running_server_tells_of_damage_until_it_is_mended(filled, data, tmp_path):
    path = data / "techtrends.db"
    sound = path.read_bytes()
    overwrite_page(path, "links")
    client = create_app(Workspace.open()).test_client()
    assert "is damaged" in client.get("/search?query=chip").json["message"]
    assert client.get("/healthz").status_code == 503
    assert "is damaged" in client.get("/status").json["problems"][0]
    assert "techtrends_problems 0" not in client.get("/metrics").text
    with pytest.raises(Unavailable, match="is damaged"):
        add_posts(100, 1)
    path.write_bytes(sound)
    assert client.get("/healthz").status_code == 200


def test_a_running_server_notices_that_its_database_is_gone(filled, data):
    client = create_app(Workspace.open()).test_client()
    (data / "techtrends.db").unlink()
    assert client.get("/healthz").status_code == 503
    assert "deleted or replaced" in client.get("/status").json["problems"][0]
    assert not (data / "techtrends.db").exists()


@pytest.mark.parametrize("table", [None, "lists"])
def test_all_else_works_with_a_damaged_activity_database(filled, data, run, table):
    run("backup", filled)
    (good,), path = filled.iterdir(), data / "activity.db"
    overwrite_page(path, table) if table else path.write_bytes(b"garbage" * 999)
    add_posts(100, 1)
    assert "61 posts" in run("update")
    assert "without readers' activity" in run("backup", filled, "--keep", 1)
    assert "accept-loss activity.db" in run("status", status=1)
    workspace = Workspace.open()
    get = create_app(workspace).test_client().get
    pages = ("/", "/healthz", "/status", "/metrics", "/suggest?query=chip", "/browsemaps")
    for page in (*pages, "/browsemaps/posts?key=1", "/companies/intel/similar"):
        assert get(page).status_code == 200, page
    close(workspace)
    run("accept-loss", "activity.db")
    assert json.loads(run("browsemaps", "--json"))["rows"] == 0
    run("restore", good, "--only-activity")
    assert (json.loads(run("browsemaps", "--json"))["rows"], post_count(data)) == (3, 61)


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
        assert activity_erasures.erase(db, "reader-1", int(time.time()) - 100 * DAY) == 1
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

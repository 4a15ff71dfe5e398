"""No slip of the operator's, and no damaged file, destroys what is left."""

import json
import os
import shutil
from pathlib import Path

import pytest

from techtrends.errors import Unavailable
from techtrends.web.app import create_app
from techtrends.workspace import Workspace
from tests.operations.folders import add_posts, post_count, sql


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
    pages = ("/", "/healthz", "/status", "/metrics", "/suggest?query=chip")
    for page in (*pages, "/browsemaps/posts?key=1", "/companies/intel/similar"):
        assert get(page).status_code == 200, page
    workspace.close()
    run("accept-loss", "activity.db")
    assert json.loads(run("browsemaps", "--json"))["rows"] == 0
    run("restore", good, "--only-activity")
    assert (json.loads(run("browsemaps", "--json"))["rows"], post_count(data)) == (3, 61)

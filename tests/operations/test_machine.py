"""Other local users, a full disk and an old SQLite."""

import os
import resource
import sqlite3
import subprocess

import pytest
import requests

from tests.programs import TECHTRENDS, free_port, running
from tests.support import post, publish


def open_to_others(folder):
    return [path.name for path in [folder, *folder.rglob("*")] if path.stat().st_mode & 0o077]


def test_a_new_folder_is_private_whatever_the_umask(tmp_path):
    (tmp_path / "posts.csv").write_text("source,id,title,time\nforum,1,Chips,2024-01-01\n")
    environment = os.environ | {"TECHTRENDS_DATA": str(tmp_path / "new")}
    for command in (["import", tmp_path / "posts.csv"], ["build"]):
        subprocess.run([*TECHTRENDS, *command], env=environment, umask=0, check=True)
        assert open_to_others(tmp_path / "new") == []


def test_an_existing_folder_becomes_private(workspace, data, cli):
    (data / "techtrends.toml").touch()
    publish(workspace, post("Chips"))
    for path in [data, *data.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    cli("export")
    assert open_to_others(data) == []


@pytest.mark.parametrize("is_home", [False, True])
def test_a_shared_folder_keeps_its_mode_and_so_do_others_files(data, cli, monkeypatch, is_home):
    other = data / ("pyproject.toml" if is_home else "notes.txt")
    monkeypatch.setenv("HOME", str(data if is_home else data.parent))
    for path in (other, data / "techtrends.toml"):
        path.touch()
        path.chmod(0o644)
    data.chmod(0o755)
    cli("export")
    assert open_to_others(data) == [data.name, other.name]


def test_a_disk_that_takes_no_byte_is_still_served(workspace, data):
    publish(workspace, post("Chips"))
    workspace.db.close()
    workspace.activity_db.close()
    full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))}
    status = subprocess.run([*TECHTRENDS, "status"], capture_output=True, text=True, **full)
    assert "1 stored" in status.stdout, status.stderr
    port = free_port()
    with running(*TECHTRENDS, "serve", "--port", port, port=port, stderr=subprocess.PIPE, **full):
        for path in ("/", "/healthz", "/metrics"):
            assert requests.get(f"http://127.0.0.1:{port}{path}").status_code == 200
        assert requests.get(f"http://127.0.0.1:{port}/search?query=chips").json()["total"] == 1


def test_an_old_sqlite_is_named(cli, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs SQLite 3.35" in cli("build", status=1).stderr

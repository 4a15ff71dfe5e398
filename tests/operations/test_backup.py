import json
import tarfile
import threading
from types import SimpleNamespace

import pytest

from tests.operations.folders import post_count
from tests.operations.kills import finish, start
from tests.support import post, publish, store


def titles(exported):
    return [json.loads(line)["title"] for line in exported.stdout.splitlines()]


def two_posts(workspace):
    publish(workspace, post("Intel lays off staff", id=1, text="Page text."), post("Second", id=2))


@pytest.fixture
def saved(start_from, cli, data, tmp_path):
    start_from(two_posts)
    (data / "techtrends.toml").write_text("[activity]\nretention_days = 0\n")
    row = {"visitor": "v", "entity": "post", "key": "1", "action": "view", "time": "2024-01-01"}
    (tmp_path / "activity.jsonl").write_text(json.dumps(row))
    cli("import-activity", tmp_path / "activity.jsonl")
    cli("backup", tmp_path / "saved.tar.gz")
    return tmp_path / "saved.tar.gz"


def test_a_restored_folder_holds_everything(saved, cli, tmp_path, monkeypatch):
    before = cli("export", "--enriched").stdout
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "new"))
    cli("restore", saved)
    cli("build")
    assert cli("export", "--enriched").stdout == before
    status = json.loads(cli("status", "--json").stdout)
    assert (status["snapshot"]["posts"], status["activity"]["rows"]) == (2, 1)
    assert saved.stat().st_mode & 0o077 == 0


def test_restore_overwrites_nothing_unasked_and_keeps_removals(
    saved, db, cli, tmp_path, monkeypatch
):
    assert "in use" in cli("restore", saved, "--force", status=1).stderr
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "new"))
    # In processes of their own, which leave no connection open.
    assert finish(start("restore", saved)) == finish(start("remove", "HN:2")) == 0
    assert "--force" in cli("restore", saved, status=1).stderr
    cli("restore", saved, "--force")
    assert titles(cli("export")) == ["Intel lays off staff"]
    assert len(list((tmp_path / "new").glob("replaced-*/techtrends.db"))) == 1


def test_a_damaged_database_can_be_replaced(saved, cli, tmp_path, monkeypatch):
    (tmp_path / "new").mkdir()
    (tmp_path / "new/techtrends.db").write_bytes(b"garbage" * 999)
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "new"))
    cli("restore", saved, "--force")
    assert len(titles(cli("export"))) == 2


@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b[:-6] + b"123456", lambda b: b"text"]
)
def test_a_damaged_backup_is_refused(saved, cli, tmp_path, monkeypatch, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "new"))
    assert saved.name in cli("restore", saved, status=1).stderr
    assert not (tmp_path / "new/techtrends.db").exists()


def test_an_archive_cannot_write_outside_the_data_folder(cli, tmp_path):
    with tarfile.open(tmp_path / "odd", "w:gz") as archive:
        for name in ("techtrends.db", "../../escaped"):
            archive.addfile(tarfile.TarInfo(name))
    assert "no TechTrends backup" in cli("restore", tmp_path / "odd", status=1).stderr
    assert not (tmp_path / "escaped").exists()


def test_backup_leaves_other_files_alone_and_rotates_its_own(saved, cli, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    for name in (
        "notes.txt",
        "techtrends-20200101-000000.tar.gz",
        "techtrends-20200102-000000.tar.gz",
    ):
        (folder / name).write_text("old")
    assert "left alone" in cli("backup", folder / "notes.txt", status=1).stderr
    cli("backup", folder, "--keep", 2)
    names = sorted(path.name for path in folder.iterdir())
    assert names[:2] == ["notes.txt", "techtrends-20200102-000000.tar.gz"] and len(names) == 3


def test_an_empty_folder_replaces_no_backup(saved, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "mistyped"))
    cli("status")
    assert "empty" in cli("backup", saved, status=1).stderr


def test_a_topic_list_returns_to_its_place(saved, data, cli, tmp_path, monkeypatch):
    (data / "lists").mkdir()
    (data / "lists/mine.toml").write_text("# mine")
    (data / "techtrends.toml").write_text("[topics]\nfile = 'lists/mine.toml'")
    cli("backup", saved)
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "new"))
    cli("restore", saved)
    assert (tmp_path / "new/lists/mine.toml").read_text() == "# mine"


def test_a_backup_during_writes_holds_whole_transactions(workspace, cli, tmp_path, monkeypatch):
    done = threading.Event()

    def write():
        while not done.wait(0.002):
            store(workspace, *(post("Batch") for _ in range(10)))

    store(workspace, *(post("Batch") for _ in range(10)))
    writer = threading.Thread(target=write)
    writer.start()
    try:
        cli("backup", tmp_path / "saved")
    finally:
        done.set()
        writer.join()
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "new"))
    cli("restore", tmp_path / "saved")
    count = len(titles(cli("export")))
    assert count and count % 10 == 0


def test_removal_reaches_every_list_at_once(workspace, client, cli):
    gone = post("Intel lays off zorblat staff", id=1, url="https://blog.bad.example/1", votes=5)
    publish(workspace, gone, post("Other", id=2), post("Third", id=3))
    lists = ["/search?query=intel", "/documents", "/stories", "/events", "/companies/intel"]
    assert all("zorblat" in client.get(path).text for path in lists)
    assert "no path" in cli("remove", "--site", "bad.example/blog", status=1).stderr
    cli("remove", 2, "--site", "https://www.bad.example/")
    assert not any("zorblat" in client.get(path).text for path in [*lists, "/suggest?query=zorb"])
    publish(workspace, gone)
    assert titles(cli("export")) == ["Third"]


@pytest.mark.parametrize(
    "free, what", [([1000], "a copy of the database"), ([10**9, 1000], "the archive")]
)
def test_a_backup_or_restore_without_room_stops_early(filled, data, run, monkeypatch, free, what):
    saved = filled / "saved.tar.gz"
    run("backup", saved)
    before, answers = saved.read_bytes(), iter(free)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=next(answers, 1000)))
    assert f"no room for {what}" in run("backup", saved, status=1)
    assert "no room for the backup's techtrends.db" in run("restore", "--force", saved, status=1)
    assert (list(filled.iterdir()), saved.read_bytes()) == ([saved], before)
    assert post_count(data) == 60

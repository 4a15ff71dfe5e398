"""Nothing committed is lost, the last snapshot keeps serving, and the next run recovers."""

import json
import sqlite3
from contextlib import closing

import pytest

from techtrends.index.snapshots import Snapshots
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.times import DAY
from techtrends.workspace import Workspace
from tests.operations.kills import finish, kill_at_random, start
from tests.standins.hackernews import HackerNews
from tests.support import at, post, publish, store


def sql(data, statement):
    with closing(sqlite3.connect(data / "techtrends.db")) as connection:
        return connection.execute(statement).fetchone()[0]


def some_posts(first, count):
    return [
        post(f"Intel ships chip {n} of kind{n % 90}", f"2024-03-{n % 28 + 1:02}", id=n, votes=n % 9)
        for n in range(first, first + count)
    ]


def posts_file(path, count, source="forum"):
    rows = (
        {"source": source, "id": n, "title": f"Post {n}", "time": "2024-01-01"}
        for n in range(count)
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def served(client):
    return client.get("/search?query=intel&match=exact").json["total"]


def test_killed_migration(data, tmp_path):
    copy = kill_at_random(data, tmp_path, ["import", posts_file(tmp_path / "one", 1)], 12)
    tables = "SELECT group_concat(sql) FROM sqlite_master"
    assert sql(data, tables) == sql(copy, tables)


def test_killed_import(db, data, tmp_path):
    counts = []
    arguments = ["import", posts_file(tmp_path / "many", 25_000)]
    kill_at_random(
        data, tmp_path, arguments, 4, lambda: counts.append(sql(data, "SELECT count(*) FROM posts"))
    )
    assert counts == sorted(counts)
    assert (
        sql(data, "SELECT count(*) FROM posts")
        == sql(data, "SELECT count(*) FROM changes")
        == 25_000
    )


@pytest.mark.parametrize("name", ["build", "update"])
def test_killed_publishing(workspace, client, data, tmp_path, cli, monkeypatch, name):
    publish(workspace, *some_posts(1, 300))
    store(workspace, *some_posts(301, 200))

    def check():
        assert served(client) in (300, 500)

    copy = kill_at_random(data, tmp_path, [name], 6, check)
    assert served(client) == 500
    recovered = cli("export", "--enriched").stdout
    monkeypatch.setenv("TECHTRENDS_DATA", str(copy))
    assert recovered == cli("export", "--enriched").stdout


@pytest.fixture
def hacker_news(monkeypatch):
    site = HackerNews()
    for n in range(1, 121):
        site.add(n, age=600 - n)
    for name, value in site.environment.items():
        monkeypatch.setenv(name, value)
    yield site
    site.close()


def test_killed_crawl(hacker_news, db, data, tmp_path):
    kill_at_random(data, tmp_path, ["crawl", "hackernews", "--once"], 5)
    assert sql(data, "SELECT count(*) FROM posts") == 120


def test_writes_that_the_disk_refuses(workspace, client, data, tmp_path):
    publish(workspace, *some_posts(1, 300))
    store(workspace, *some_posts(301, 200))
    file = posts_file(tmp_path / "many", 9000)
    for largest in (4000, 50_000):
        for arguments in (["import", file], ["build"], ["backup", tmp_path / "saved"]):
            assert finish(start(*arguments, largest_file=largest)) == 1
            # A snapshot's files are small, and one may be published though other stages failed.
            assert served(client) in ((300,) if largest == 4000 else (300, 500))
    assert not (tmp_path / "saved").exists() and not (workspace.snapshots / "draft").exists()
    assert finish(start("import", file)) == finish(start("update")) == 0
    assert (served(client), client.get("/documents").json["total"]) == (500, 9500)


def test_all_writers_at_once(hacker_news, workspace, client, data, tmp_path):
    publish(workspace, *some_posts(1001, 300))
    commands = [
        *(["import", posts_file(tmp_path / name, 1500, name)] for name in ("a", "b")),
        *(["crawl", "hackernews", "--once"], ["build"], ["update"], ["update"]),
        *(["remove", "hackernews:1001"], ["backup", tmp_path / "saved"]),
    ]
    processes = [start(*arguments) for arguments in commands]
    row = {"entity": "post", "key": "2", "action": "view"}
    assert all(client.post("/activity", json=row).status_code == 200 for _ in range(5))
    assert list(map(finish, processes)) == [0] * len(commands)
    assert finish(start("update")) == 0
    assert client.get("/documents").json["total"] == 299 + 3000 + 120


def test_a_month_of_days_adds_nothing_but_the_posts(data):
    workspace, sizes = Workspace.open(), []
    store(workspace, *some_posts(1, 150))
    for day in range(30):
        for run in range(3):
            store(workspace, *(post("Same", id=n, votes=day * 3 + run) for n in range(1, 30)))
            runner.run(Run(workspace, full=run == 0, now=at("2024-04-01") + day * DAY + run))
        files = {path.stat().st_ino: path for path in data.rglob("*") if path.is_file()}
        # The log is reused from its start once it reaches SQLite's checkpoint size of 4 MB.
        assert all(p.stat().st_size < 8e6 for p in files.values() if p.name.endswith("-wal"))
        # The database's file grows only when its log is written back, so its pages are counted.
        others = [p for p in files.values() if not p.name.endswith(("-wal", "techtrends.db"))]
        sizes.append(sum(p.stat().st_size for p in others) + 4096 * sql(data, "PRAGMA page_count"))
    assert len(Snapshots(workspace.snapshots).names()) == 5
    assert max(sizes[20:]) <= 1.05 * max(sizes[3:10])

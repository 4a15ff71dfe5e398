"""Writes the data folder and the backup that a release leaves behind, from made-up posts.

Run it with that release's source, and commit what it writes. The files are never made again:

    cd RELEASE && PYTHONPATH=. python THIS_FILE FOLDER
"""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from techtrends.jobs import pipeline  # isort: skip
from techtrends.jobs.job import Job  # isort: skip
from techtrends.model import Period
from techtrends.store import activity, coverage, embeddings
from techtrends.workspace import Workspace
from tests.support import at, post, store

SETTINGS = """\
[activity]
retention_days = 0

[embeddings]
budget_seconds = 0

[topics]
file = "topics.toml"
"""
TOPICS = '[zorblat]\nname = "Zorblat"\naliases = ["zorblat"]\n'
FEEDS = '<opml><body><outline text="Kiln" xmlUrl="https://kiln.example/feed"/></body></opml>'
ARTICLE = "The kiln reaches its heat slowly, and the potter writes down every firing. " * 12
SAUNAS = [f"{firm} shuts down sauna in Espoo" for firm in ("Nokia", "Intel", "Sony", "Dell")]


def run(*arguments):
    command = [sys.executable, "-m", "techtrends", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def load(command, name, text):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / name).write_text(text)
        run(*command.split(), Path(folder) / name)


def add_posts(workspace):
    html = f"<html><title>Kilns</title><body><article><p>{ARTICLE}</p></article></body></html>"
    seen = {"first_seen": at("2024-03-15T12:05"), "last_seen": at("2024-03-15T18:00")}
    store(
        workspace,
        *(post(title, f"2024-0{n}-10", id=n, votes=n) for n, title in enumerate(SAUNAS, 1)),
        post("Notes on kilns", id=5, url="https://kiln.example/a", html=html, best_rank=1, **seen),
        post("Glazes, naïvely 🏺", id=6, url="https://glaze.example/", text="Ash makes a glaze."),
        post("Ask: is zorblat ready?", source="reddit", id=7, channel="pots", body="I wonder."),
        post("Quuxcorp lays off 300 employees", id=8, author="potter", comments=4),
        post("Tide tables for sailors", id=9, url="https://tides.example/"),
        post("A sonnet about compilers", source="reddit", id=10, url="https://verse.example/"),
        post("Regretted", id=11),
        post("Cheap watches", id=12, url="https://spam.example/watches"),
    )
    with workspace.db.write() as connection:
        coverage.record(
            connection, Period("hackernews", at("2024-01-01"), at("2024-05-01"), "import")
        )
        embeddings.save(connection, [(n, n, bytes(range(n, n + 96)) * 4) for n in (1, 5)])


def merge_two_stories(workspace):
    moved = post("Tide tables for sailors", source="reddit", id=10, url="https://tides.example/")
    store(workspace, moved)
    pipeline.run(Job(workspace, full=False))


def add_activity(workspace):
    steps = [("post", "5", "view"), ("post", "6", "view"), ("company", "intel", "follow")]
    steps += [("query", "kilns", "search"), ("query", "glazes", "search")]
    rows = [
        f"reader-{reader},{','.join(step)},2024-03-16T10:0{minute}:00Z"
        for reader in range(4)
        for minute, step in enumerate(steps)
    ]
    load("import-activity", "log.csv", "\n".join(["visitor,entity,key,action,time", *rows]))
    with workspace.activity_db.write() as connection:
        activity.erase(connection, "reader-3", int(time.time()))


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main(target, data):
    os.environ["TECHTRENDS_DATA"] = str(data)
    (data / "techtrends.toml").write_text(SETTINGS)
    (data / "topics.toml").write_text(TOPICS)
    workspace = Workspace.open()
    add_posts(workspace)
    load("companies import", "firms.csv", "name,domain\nQuuxcorp,quuxcorp.example\n")
    load("feeds import", "feeds.opml", FEEDS)
    run("build")
    merge_two_stories(workspace)
    for post_id in (1, 2, 3):
        run("label", post_id, "--not-event", "shutdown")
    run("label", 1, "--not-company", "nokia")
    run("train")
    run("remove", "hackernews:11", "--site", "spam.example")
    add_activity(workspace)
    run("build")
    run("backup", target / "backup.tar.gz")
    (target / "export.jsonl").write_text(run("export"))
    workspace.db.close()
    workspace.activity_db.close()
    with tarfile.open(target / "folder.tar.gz", "w:gz") as archive:
        for path in sorted(data.iterdir()):
            archive.add(path, path.name, filter=anonymous)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).absolute(), Path(scratch))

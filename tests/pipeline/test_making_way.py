"""Updates beside a build, in real processes."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from techtrends.errors import Unavailable
from techtrends.index.snapshots import Snapshots
from techtrends.operate import removing
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.pipeline.stage import STAGES
from techtrends.store import damage
from techtrends.store.files import connect
from tests.support import post, publish, store

# A build that says when it has drafted its index, and waits for a line before it goes on.
PAUSING_BUILD = """
from techtrends.index.writer import SnapshotWriter
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.workspace import Workspace

def pause(writer, embeddings, finish=SnapshotWriter.finish):
    SnapshotWriter.finish = finish
    print("drafted", flush=True)
    input()
    finish(writer, embeddings)

SnapshotWriter.finish = pause
runner.run(Run(Workspace.open(), full=True, now=4_000_000))
"""


@contextmanager
def paused_build():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PAUSING_BUILD], **pipes) as build:
        try:
            assert build.stdout.readline() == "drafted\n"
            yield build
        finally:
            build.kill()


def titles(workspace):
    shelf = Snapshots(workspace.snapshots).current().posts
    held = [number for number in range(len(shelf.columns)) if shelf.columns.holds(number)]
    assert shelf.searcher.num_docs == len(held)
    return {shelf.titles.text(number) for number in held}


def drafts(workspace):
    return [name for name in os.listdir(workspace.snapshots) if name.startswith("draft")]


def test_a_build_keeps_what_updates_published_while_it_worked(workspace):
    publish(workspace, post("Kept", id=1), post("Misspelt", id=2), post("Unwanted", id=3))
    with paused_build() as build:
        publish(workspace, post("News", id=4), post("Corrected", id=2), full=False)
        removing.erase(workspace, removing.plan(workspace, ["3"], []))
        removing.publish_without(Run(workspace, full=False))
        assert titles(workspace) == {"kept", "corrected", "news"}
        updated = Snapshots(workspace.snapshots).current().manifest.as_of
        with closing(connect(workspace.db.path)) as connection:
            assert connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
        store(workspace, post("Latest", id=5))
        build.communicate("\n", timeout=60)
        assert build.returncode == 0
    assert titles(workspace) == {"kept", "corrected", "news", "latest"}
    manifest = Snapshots(workspace.snapshots).current().manifest
    assert (manifest.built, manifest.as_of) == (4_000_000, updated)
    assert drafts(workspace) == []


def test_an_update_clears_away_the_draft_of_a_killed_build(workspace):
    publish(workspace, post("Kept"))
    with paused_build():
        pass
    assert drafts(workspace) == ["draft-build"]
    publish(workspace, post("News"), full=False)
    assert titles(workspace) == {"kept", "news"} and drafts(workspace) == []


def test_a_build_checks_the_tables_of_a_large_database(workspace, monkeypatch):
    publish(workspace, post("Kept"))
    with closing(connect(workspace.db.path)) as connection:
        query = (
            "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        )
        (offset,) = connection.execute(query, ("story_redirects",)).fetchone()
    workspace.db.close()
    with workspace.db.path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 64)
    monkeypatch.setattr(damage, "QUICKLY_READ_BYTES", 0)
    monkeypatch.setattr(workspace, "look_for_damage", lambda: None)
    workspace.db.damage.patrol(60, but={"story_redirects"})
    assert not workspace.db.damage.is_known()
    with pytest.raises(Unavailable, match="damaged"):
        runner.run(Run(workspace, full=True), skip=STAGES)

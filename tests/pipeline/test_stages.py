"""A new stage, on a collection of its own, gets from the runner all that the others have."""

import os
from itertools import count

import pytest

from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.pipeline.stage import STAGES, Stage
from techtrends.store.database import as_json
from techtrends.store.logs import ChangeLog

NOTES = ChangeLog("notes", "id", "revision")
_revisions = count(1)


def shouter(mark):
    return lambda chunk: [[note, text.upper() + mark, os.getpid()] for note, text in chunk]


class Shouting(Stage):
    reads = NOTES
    batch, chunk_cost = 4, 2
    prepare = staticmethod(shouter)
    mark = "!"

    def inputs(self, connection):
        return self.mark

    def shared(self, connection):
        return self.mark

    def read(self, connection, ids):
        query = (
            "SELECT id, text FROM notes WHERE id IN (SELECT value FROM json_each(?)) AND text > ''"
        )
        return list(map(list, connection.exec_driver_sql(query, (as_json(ids),))))

    def cost(self, item):
        return len(item[1])

    def save(self, connection, result):
        connection.exec_driver_sql("INSERT INTO shouts VALUES (?, ?, ?)", list(map(tuple, result)))


@pytest.fixture(autouse=True)
def registered(monkeypatch, db):
    monkeypatch.setitem(STAGES, "shouting", f"{__name__}:Shouting")
    monkeypatch.setattr(Run, "processes", 1)
    with db.write() as connection:
        connection.exec_driver_sql("CREATE TABLE notes (id INTEGER PRIMARY KEY, revision, text)")
        connection.exec_driver_sql("CREATE TABLE shouts (note, text, process)")


def write(db, texts):
    revision = next(_revisions)
    with db.write() as connection:
        rows = [(note, revision, text) for note, text in texts.items()]
        connection.exec_driver_sql("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", rows)


def shout(workspace, column="text", full=False):
    """Run the stage, and take what it has stored."""
    runner.run_stages(Run(workspace, full), "shouting")
    with workspace.db.write() as connection:
        return connection.exec_driver_sql(f"DELETE FROM shouts RETURNING {column}").scalars().all()


def test_update_runs_it_once_for_each_change(workspace, db, cli):
    write(db, {1: "a", 2: "b"})
    cli("update")
    write(db, {1: "c"})
    assert shout(workspace) == ["A!", "B!", "C!"]
    assert shout(workspace) == []


def test_other_inputs_have_everything_done_again(workspace, db, monkeypatch):
    write(db, {1: "a", 2: "b"})
    shout(workspace)
    monkeypatch.setattr(Shouting, "mark", "?")
    assert shout(workspace) == ["A?", "B?"]
    assert shout(workspace) == []


def test_a_new_version_does_everything_again_in_the_next_build(workspace, db, monkeypatch):
    write(db, {1: "a", 2: "b"})
    shout(workspace)
    monkeypatch.setattr(Shouting, "version", lambda _: "2")
    write(db, {3: "c"})
    assert shout(workspace) == ["C!"]
    assert shout(workspace, full=True) == ["A!", "B!", "C!"]
    assert shout(workspace, full=True) == []


@pytest.mark.parametrize("chunks_saved", range(6))
def test_a_killed_run_loses_nothing_and_repeats_less_than_a_batch(workspace, db, chunks_saved):
    texts = dict(enumerate([*"abcd", *[""] * 5, *"efghijk"], start=1))
    write(db, texts)
    save, calls = Shouting.save, count()

    def dying(*arguments):
        save(*arguments)
        if next(calls) == chunks_saved:
            raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Shouting, "save", dying)
        shout(workspace)
    write(db, {1: "z"})
    shouts = shout(workspace)
    assert set(shouts) >= {f"{letter}!" for letter in "BCDEFGHIJKZ"}
    assert len(shouts) - len(set(shouts)) < Shouting.batch


def test_a_change_during_a_run_is_left_for_the_next(workspace, db, monkeypatch):
    write(db, {1: "a"})
    with monkeypatch.context() as patch:
        patch.setattr(Shouting, "cost", lambda *_: write(db, {1: "b"}) or 1)
        assert shout(workspace) == ["A!"]
    assert shout(workspace) == ["B!"]


def test_its_chunks_go_to_other_processes(workspace, db, monkeypatch):
    monkeypatch.setattr(Run, "processes", 2)
    write(db, dict(enumerate("abcdef", start=1)))
    processes = shout(workspace, "process")
    assert len(processes) == 6 and os.getpid() not in processes


def test_a_worker_knows_it_by_the_same_name():
    from techtrends.pipeline import remote

    assert remote.work_of("shouting", "!")([[1, "a"]]) == [[1, "A!", os.getpid()]]
    with pytest.raises(KeyError):
        remote.work_of("os:system", "true")

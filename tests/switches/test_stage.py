import pytest

from techtrends.library import TechTrends
from techtrends.pipeline import switches as stage
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import hiding, switches
from techtrends.workspace import Workspace
from tests.store.support import save
from tests.support import at, post, publish, store
from tests.switches.support import TO_MONGO, TO_POSTGRES, counts, said

FORWARD, BACK = {"mongodb>postgresql": 1}, {"postgresql>mongodb": 1}


def read(workspace, full=False):
    run_stages(Run(workspace, full), "title switches", "comment switches")


def found(workspace):
    return counts(TechTrends(workspace).switches())


def rows(workspace):
    with workspace.db.read() as connection:
        return connection.exec_driver_sql("SELECT count(*) FROM switches").scalar()


@pytest.fixture
def commented(workspace):
    save(workspace.db, said(TO_POSTGRES, id=5, seen=1))
    read(workspace)
    assert found(workspace) == FORWARD
    return workspace


def test_an_edit_ends_a_switch_at_once_and_is_read_next(commented):
    save(commented.db, said(f"Sorry. {TO_MONGO}", id=5, seen=2))
    assert found(commented) == {}
    read(commented)
    assert found(commented) == BACK


def test_a_hidden_comment_counts_again_when_it_returns(commented):
    save(commented.db, said("", id=5, seen=2, state="hidden"))
    assert rows(commented) == 0
    save(commented.db, said(TO_POSTGRES, id=5, seen=3))
    read(commented)
    assert found(commented) == FORWARD


@pytest.mark.parametrize("what", [["hackernews:5"], ["--author", "hackernews:ann"]])
def test_a_removal_leaves_no_row(commented, cli, what):
    cli("remove", *what)
    assert rows(commented) == 0
    read(commented, full=True)
    assert rows(commented) == 0


def test_a_backup_brings_switches_back(commented, cli, tmp_path, monkeypatch):
    cli("backup", tmp_path / "saved.tar.gz")
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "restored"))
    cli("restore", tmp_path / "saved.tar.gz")
    restored = Workspace.open(tmp_path / "restored")
    save(restored.db, said(TO_MONGO))
    read(restored)
    assert found(restored) == FORWARD | BACK


def test_a_comment_that_goes_while_it_is_read_leaves_no_row(workspace, monkeypatch):
    def map_then_delete(*arguments):
        results = list(mapping(*arguments))
        save(workspace.db, said("", id=5, state="deleted"))
        return results

    mapping = stage.map_locally
    monkeypatch.setattr(stage, "map_locally", map_then_delete)
    save(workspace.db, said(TO_POSTGRES, id=5))
    read(workspace)
    assert rows(workspace) == 0


def test_a_title_is_followed_through_edits_and_hiding(workspace):
    store(workspace, post(TO_POSTGRES, id=1, last_seen=1))
    read(workspace)
    store(workspace, post(TO_POSTGRES, id=1, votes=9, last_seen=2))
    assert found(workspace) == FORWARD
    store(workspace, post(TO_MONGO, id=1, last_seen=3))
    assert found(workspace) == {}
    read(workspace)
    assert found(workspace) == BACK
    with workspace.db.write() as connection:
        hiding.hide(connection, [hiding.Hidden("hackernews", "1", at("2024-04-01"))])
    assert rows(workspace) == 0
    store(workspace, post(TO_MONGO, id=1, last_seen=at("2024-04-02")))
    read(workspace)
    assert found(workspace) == BACK


def test_a_title_opens_to_its_thread(workspace):
    store(workspace, post(TO_POSTGRES, id=41, source="hackernews"))
    read(workspace)
    (example,) = TechTrends(workspace).switches().results[0].examples
    assert example.discussion == "https://news.ycombinator.com/item?id=41"


def test_another_topic_list_is_read_for(commented, tmp_path, monkeypatch):
    save(commented.db, said("I switched from tea to coffee."))
    store(commented, post("Why I moved from Coffee to Tea"))
    read(commented)
    (tmp_path / "drinks.toml").write_text("[tea]\n[coffee]")
    monkeypatch.setenv("TECHTRENDS_TOPICS__FILE", str(tmp_path / "drinks.toml"))
    workspace = Workspace.open(commented.settings.data)
    assert found(workspace) == {}
    read(workspace)
    assert found(workspace) == {"tea>coffee": 1, "coffee>tea": 1} and rows(workspace) == 2


def test_an_update_reads_the_newest_and_says_what_waits(workspace, monkeypatch):
    monkeypatch.setattr(stage, "RANGE_SIZE", 2)
    monkeypatch.setattr(stage, "RANGES_IN_AN_UPDATE", 1)
    save(workspace.db, *(said(TO_POSTGRES, f"user{n}") for n in range(7)))
    publish(workspace, post("A thread", id=1), full=False)
    assert "About 5 comments" in TechTrends(workspace).switches().notices[0]
    save(workspace.db, said(TO_MONGO))
    read(workspace)
    assert found(workspace) == {"mongodb>postgresql": 2} | BACK
    read(workspace, full=True)
    assert found(workspace) == {"mongodb>postgresql": 7} | BACK
    with workspace.db.read() as connection:
        assert switches.unread_comments(connection) == 0


def test_a_job_is_no_testimony(workspace):
    save(
        workspace.db,
        said(f"Acme | Engineer | Remote\n\n{TO_POSTGRES}", when="2024-03-01T16:00", id=5),
        said(TO_MONGO, "bob", "2024-03-01T17:00")._replace(parent="5"),
    )
    title = "Ask HN: Who is hiring? (March 2024)"
    publish(workspace, post(title, "2024-03-01T15:00", id=1, author="whoishiring", comments=300))
    assert found(workspace) == BACK

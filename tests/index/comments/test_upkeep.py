"""What updates and builds write, what they leave alone, and how they recover."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from techtrends.errors import Unavailable
from techtrends.index.damage_watch import DamageWatch
from techtrends.index.query import parse
from techtrends.index.scope import Scope
from techtrends.locks import exclusive
from techtrends.pipeline.comments import planning
from techtrends.pipeline.comments.scribe import Scribe
from techtrends.workspace import Workspace
from tests.index.comments.site import NOW, Site, by_day, comment


@pytest.fixture
def history(site):
    """Four sealed parts of ten days each."""
    site.save(comment(n, f"plain zorblax only{n}", day=n - 1) for n in range(1, 41))
    return site


def test_an_update_does_the_newest_share_of_a_backlog_and_the_rest_is_a_gap(history, caplog):
    caplog.set_level("INFO")
    history.update()
    assert "20 comments are not indexed yet" in caplog.text and history.shelf.waiting == 20
    assert by_day(history.shelf, "plain", 40) == ([0] * 20 + [1] * 20,) * 3
    history.update()
    assert by_day(history.shelf, "plain", 40) == ([1] * 40,) * 3


def test_a_day_with_some_comments_waiting_has_no_low_count(history):
    history.build()
    history.save(comment(n, day=n % 10) for n in range(100, 120))
    with exclusive(history.workspace, "comment-history"):
        history.update()
    assert by_day(history.shelf, "plain", 40) == ([0] * 10 + [1] * 30,) * 3


def test_news_is_published_while_history_is_being_written(history, monkeypatch):
    write = Scribe.write

    def interrupted(self, connection, parent, part):
        written = write(self, connection, parent, part)
        monkeypatch.setattr(Scribe, "write", write)
        history.save([comment(50, "fresh"), comment(40, "edited", day=39, seen=NOW)])
        history.update()
        assert (history.matching("fresh").total, history.shelf.waiting) == (1, 40)
        return written

    monkeypatch.setattr(Scribe, "write", interrupted)
    history.build()
    assert [history.matching(word).total for word in ("plain", "edited", "fresh")] == [39, 1, 1]


def test_a_killed_build_goes_on_where_it_was(history, monkeypatch):
    write, calls = Scribe.write, []

    def failing(self, *arguments):
        calls.append(write(self, *arguments))
        if len(calls) == 3:
            raise KeyboardInterrupt
        return calls[-1]

    monkeypatch.setattr(Scribe, "write", failing)
    with pytest.raises(KeyboardInterrupt):
        history.build()
    history.build()
    assert len(calls) == 5 and history.shelf.size == 40
    assert not history.depot.drafts.exists()


def test_other_processes_write_the_parts(history, data, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_WORKERS__PROCESSES", "2")
    Site(Workspace.open(data)).build()
    assert history.matching("plain").total == 40


def test_news_and_builds_leave_sealed_parts_alone_and_open(history):
    history.build()
    sealed, opened = history.parts(), history.shelf.parts
    for number in range(50, 58):
        history.save([comment(number)])
        history.update()
    history.build()
    assert history.parts()[:-1] == sealed and set(opened) < set(history.shelf.parts)
    assert history.shelf.parts[0].searcher.num_segments == 1
    assert len(list(history.depot.parts.iterdir())) <= len(sealed) + 5
    name = history.shelf.name
    history.update()
    assert history.shelf.name == name


def test_a_list_can_go_on_in_an_earlier_catalogue(history):
    history.build()
    name = history.shelf.name
    history.save([comment(50)])
    history.update()
    assert (history.shelves.get(name).size, history.shelf.size) == (40, 41)


def test_builds_erase_what_sources_deleted_a_share_at_a_time(history, monkeypatch):
    monkeypatch.setattr(planning, "BUILD_SHARE", 1)
    history.build()
    for night, number in enumerate((35, 5)):
        history.save([comment(number, "", day=number - 1, state="deleted")])
        history.update(NOW + night)
    assert history.matching("plain").total == 38
    before = history.parts()
    history.build()
    assert history.parts()[:3] == before[:3]
    assert (history.is_on_disk("only35"), history.is_on_disk("only5")) == (False, True)
    history.build()
    assert not history.is_on_disk("only5")


def test_a_build_erases_the_words_that_an_edit_took_out(history):
    history.build()
    history.save([comment(5, "second thoughts", day=4, seen=NOW)])
    history.update()
    history.build()
    assert history.matching("thoughts").total == 1 and not history.is_on_disk("only5")


def test_a_removal_takes_the_words_off_the_disk_and_rewrites_one_part(history, cli):
    history.build()
    before = history.parts()
    cli("remove", "hackernews:5")
    assert history.matching("plain").total == 39 and history.parts()[1:] == before[1:]
    assert not history.is_on_disk("only5") and history.is_on_disk("only6")


def test_a_new_topic_is_a_gap_until_history_is_tagged_anew(history, data, monkeypatch):
    history.build()
    (data / "topics.toml").write_text('[zorblax]\nname = "Zorblax"\naliases = ["zorblax"]\n')
    monkeypatch.setenv("TECHTRENDS_TOPICS__FILE", str(data / "topics.toml"))
    site = Site(Workspace.open(data))
    topics = site.workspace.topics
    assert not any(by_day(site.shelf, "topic:zorblax", 40, topics)[2])
    site.save([comment(1, "plain zorblax edited", day=0, seen=NOW)])
    sealed = site.parts()[1:]
    site.update()
    assert site.parts()[1:] == sealed and not any(
        by_day(site.shelf, "topic:zorblax", 40, topics)[2]
    )
    assert by_day(site.shelf, "plain", 40) == ([1] * 40,) * 3
    monkeypatch.setattr(planning, "MOST_NEWS", 20)
    site.update()
    assert by_day(site.shelf, "topic:zorblax", 40, topics) == ([0] * 20 + [1] * 20,) * 3
    monkeypatch.setattr(planning, "BUILD_SHARE", 1)
    site.build()
    assert by_day(site.shelf, "topic:zorblax", 40, topics) == ([1] * 40,) * 3


def flip_a_byte(file):
    status, content = file.stat(), bytearray(file.read_bytes())
    content[len(content) // 3] ^= 0xFF
    file.write_bytes(content)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("harm", [flip_a_byte, os.unlink, lambda file: os.truncate(file, 9)])
@pytest.mark.parametrize("pattern", ["*.idx", "census.npy", ".contents.json"])
def test_a_damaged_part_is_a_gap_until_the_next_update(history, harm, pattern):
    history.build()
    before, watch = history.parts(), DamageWatch(history.workspace.snapshots)
    harm(next((history.depot.parts / before[0]).rglob(pattern)))
    assert by_day(history.fresh_shelf(), "plain", 40) == ([0] * 10 + [1] * 30,) * 3
    assert watch.finds_damage()
    history.update()
    assert history.fresh_shelf().size == 40 and history.parts()[1:] == before[1:]


def test_a_damaged_catalogue_costs_no_sealed_part(history):
    history.build()
    sealed = history.parts()
    history.save([comment(50)])
    history.update()
    flip_a_byte(history.depot.folder / "catalogues" / history.depot.names()[0])
    assert history.fresh_shelf().size == 40
    history.update()
    assert history.shelf.size == 41 and history.parts()[:-1] == sealed


def test_a_lost_index_is_no_count_of_zero(history):
    history.build()
    shutil.rmtree(history.depot.folder)
    with pytest.raises(Unavailable, match="index of comments"):
        history.shelf.matching(parse("plain"), Scope())
    history.build()
    assert history.matching("plain").total == 40


def test_a_store_put_back_from_a_copy_is_indexed_again(history, tmp_path):
    db = history.workspace.db
    db.copy_to(tmp_path / "copy.db")
    history.save([comment(50, "lost")])
    history.build()
    with (
        closing(sqlite3.connect(tmp_path / "copy.db")) as copy,
        closing(sqlite3.connect(db.path)) as main,
    ):
        copy.backup(main)
    history.save([comment(60, "other"), comment(61, "other")])
    history.build()
    assert [history.matching(word).total for word in ("plain", "lost", "other")] == [40, 0, 2]

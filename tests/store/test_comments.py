import hashlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.errors import Unavailable
from techtrends.model import Period
from techtrends.store import comments, coverage, rewinding
from techtrends.store.comments import indexing, rows
from techtrends.store.comments.tree import outline
from techtrends.store.posts import Saved
from tests.store.support import comment, live, save, stored
from tests.support import post, store


def threads(db):
    return {name: each.thread for name, each in stored(db).items()}


def changes(db, after=0):
    with db.read() as connection:
        return sorted(set(map(tuple, indexing.changes(connection, after).tolist())))


def test_the_dictionary_that_stored_comments_need_never_changes():
    assert hashlib.sha256(rows.DICTIONARY.read_bytes()).hexdigest()[:16] == "2b1f700d8de5660e"
    assert (
        rows.unpack_text(bytes.fromhex("2029ad00003061677265652e047c0018c6cb4f1c742dbce5e642"))
        == "I think that a lot of people would agree."
    )


@given(st.text(), st.text("0123456789e²x-.", min_size=1, max_size=25))
def test_packing_loses_nothing(text, name):
    (packed,) = comments.pack([comment(name, text=text)])
    assert (rows.unpack_text(packed.text), str(packed.source_id)) == (text, name)


def test_ids_that_look_alike_stay_apart(db):
    names = {"7", "007", "7.0", "7e0", "9" * 30}
    save(db, *map(comment, names))
    save(db, comment(7, source="reddit"))
    with db.read() as connection:
        assert comments.find(connection, "hackernews", names).keys() == names
        assert {name: held.live for name, held in comments.holdings(connection).items()} == {
            "hackernews": 5,
            "reddit": 1,
        }


def thread_by_walking(tree, name):
    passed = set()
    while name in tree:
        if name in passed:
            return ""
        passed.add(name)
        if tree[name].thread or tree[name].parent in (None, name):
            return tree[name].thread or name
        name = tree[name].parent
    return name


@pytest.mark.parametrize("seed", range(25))
def test_any_order_and_batching_gives_the_same_threads(db, seed):
    """Ids above 60 are posts or missing, so there are trees, orphans, cycles and self-parents."""
    chance = random.Random(seed)
    tree = {str(n): comment(n, chance.choice([None, *range(1, 68)])) for n in range(1, 61)}
    expected = {name: thread_by_walking(tree, name) for name in tree}
    named = [c._replace(thread=expected[name]) for name, c in tree.items() if expected[name]]
    # Some are seen twice, and some of those from a source that names the thread.
    arrivals = [*tree.values(), *chance.choices([*tree.values(), *named], k=30)]
    chance.shuffle(arrivals)
    while arrivals:
        size = chance.choice([1, 2, 5, 30])
        save(db, *arrivals[:size])
        del arrivals[:size]
    assert threads(db) == expected
    assert len(live(db)) == 60


def test_a_chain_10000_deep_arrives_in_reverse(db):
    chain = [comment(n, n - 1) for n in range(10_001, 1, -1)]
    for start in range(0, len(chain), 2000):
        save(db, *chain[start : start + 2000])
    with db.read() as connection:
        places = outline(connection, "hackernews", "1")
    assert [place.depth for place in places] == list(range(10_000))


def test_a_post_may_arrive_after_comments_that_are_older_and_have_lower_ids(workspace, db):
    save(db, comment(5, 90, time=1000), comment(4, 5, time=900))
    with db.read() as connection:
        assert comments.posts_of(connection, [("hackernews", "90")]) == {}
    store(workspace, post("Late", id=90))
    with db.read() as connection:
        assert (
            comments.posts_of(connection, [("hackernews", "90")])["hackernews", "90"][1] == "Late"
        )
        assert comments.count_in_thread(connection, "hackernews", "90") == 2


def test_a_comment_with_the_id_of_a_named_post_takes_no_thread_over(db):
    save(db, comment("a", "p", thread="p"), comment("b", "a"))
    save(db, comment("p", "q", thread="q"), comment("c", "p", thread="p"))
    assert threads(db) == {"a": "p", "b": "p", "c": "p", "p": "q"}


def test_replies_follow_a_comment_that_is_moved_to_another_post(db):
    save(db, comment(2, thread="1"), comment(3, 2), comment(4, 3, thread="1"), comment(5))
    save(db, comment(2, 9))
    assert threads(db) == {"2": "9", "3": "9", "4": "9", "5": "1"}
    assert [comment_id for comment_id, _, _ in changes(db)] == [1, 2, 3]


def test_only_changes_are_logged_and_older_news_overwrites_nothing(db):
    assert save(db, comment(2, text="First", seen=10), comment(3)) == Saved(new=2)
    assert save(db, comment(2, text="First", seen=20), comment(3)) == Saved(unchanged=2)
    assert save(db, comment(2, text="Stale", seen=15)) == Saved(unchanged=1)
    assert save(db, comment(3, text="Again"), fill_only=True) == Saved(unchanged=1)
    assert changes(db) == []
    assert save(db, comment(2, None, "Edited", None, seen=30)) == Saved(updated=1)
    edited = stored(db)["2"]
    assert (edited.text, edited.author, edited.parent, edited.thread) == ("Edited", "ann", "1", "1")
    assert changes(db) == [(edited.id, edited.time, False)]


def test_a_new_time_is_logged_with_the_old_one(db):
    save(db, comment(2, time=100))
    save(db, comment(2, time=200))
    assert [time for _, time, _ in changes(db)] == [100, 200]


def test_a_hidden_comment_can_return_and_a_deleted_one_cannot(db):
    save(db, comment(2, seen=10), comment(3, seen=10))
    gone = comment(2, state="hidden", seen=20), comment(3, state="deleted")
    assert save(db, *gone) == Saved(hidden=1, removed=1)
    assert {(each.text, each.author) for each in stored(db).values()} == {("", None)}
    save(db, comment(2, seen=15))
    assert live(db) == set()
    save(db, comment(2, seen=30), comment(3, seen=30))
    assert live(db) == {"2"}


def test_the_readers_choose_by_time_id_and_state(db):
    save(db, comment(2, time=30), comment(3, time=10), comment(4, time=20, state="hidden"))
    save(db, comment(5, time=15, seen=100), comment(6, time=12, state="deleted"))
    with db.read() as connection:
        assert sorted(c.id for c in indexing.within(connection, (0, 9), (10, 30))) == [2, 4]
        assert sorted(c.id for c in indexing.within(connection, (0, 3), (0, 99))) == [1, 2]
        assert [c.id for c in comments.after(connection, 1)] == [2, 4]
        assert comments.by_ids(connection, [1, 3, 99]).keys() == {1}


def test_comments_have_their_own_coverage_and_lose_a_wrong_clock_s_times(db):
    save(db, comment(2, time=50, seen=9000))
    with db.write() as connection:
        coverage.record(connection, Period("hackernews", 8000, 9000, "complete"), of="comments")
        assert coverage.periods(connection) == []
        assert len(coverage.periods(connection, of="comments")) == 1
        rewinding.rewind(connection, "hackernews", 100)
        assert coverage.periods(connection, of="comments") == []
    assert save(db, comment(2, time=50, text="Edited", seen=110)).updated == 1


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_database_that_has_lost_its_comments_is_refused(workspace, db, is_deleted):
    save(db, *map(comment, range(2, 32)))
    workspace.check_holdings()
    with db.write() as connection:
        connection.exec_driver_sql("DELETE FROM comments WHERE id > 5")
    if is_deleted:
        db.path.unlink()
    with pytest.raises(Unavailable, match=f"30 comments and now holds {0 if is_deleted else 5}"):
        workspace.check_holdings()

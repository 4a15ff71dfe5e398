import csv
import io
import random

import pyarrow as pa
import pytest

from techtrends.operate import importing
from techtrends.store import comments, coverage
from techtrends.store.comments import tree
from tests.store.support import stored
from tests.support import at

T = at("2024-03-15T12:00")
STORY = {"id": 1, "type": "story", "by": "ann", "time": T, "title": "Tides", "score": 5}


def item(number, parent, text="Yes", **more):
    return {"id": number, "type": "comment", "by": "bob", "time": T, "parent": parent} | {
        "text": text,
        **more,
    }


ITEMS = [
    item(5, 4, "It&#x27;s<p>deep"),
    {"id": 4, "type": "comment", "time": T, "parent": 3, "deleted": True},
    item(3, 2, "Spam", dead=True),
    item(2, 1),
    STORY,
    item(6, 1, "[flagged]"),
    item(7, 99),
    {"id": 8, "type": "pollopt", "time": T, "text": "Option"},
]
NAMES = sorted({name for row in ITEMS for name in row})


def as_csv(rows, null=""):
    text = io.StringIO()
    writer = csv.DictWriter(text, NAMES, null)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def as_table(rows):
    return pa.table({name: [row.get(name) for row in rows] for name in NAMES})


@pytest.mark.parametrize("form", [list, as_csv, as_table])
def test_items_in_any_order_and_format(load, exported, db, form):
    report = load(form(ITEMS))
    assert "posts: 1 new, 0 updated, 0 unchanged, 1 skipped (1 poll option);" in report
    assert "comments: 3 new, 0 updated, 0 unchanged, 2 dead or hidden, 1 deleted" in report
    assert {key: (each.text, each.thread) for key, each in stored(db).items() if each.author} == {
        "2": ("Yes", "1"),
        "5": ("It's\n\ndeep", "1"),
        "7": ("Yes", "99"),
    }
    assert list(exported()) == ["1"]


@pytest.mark.parametrize("null", ["NULL", "\\N", "NA", ""])
def test_a_databases_word_for_nothing_is_no_text(load, exported, db, null):
    said = "NA" if null == "NULL" else "NULL"
    gone = {"id": 4, "type": "comment", "time": T, "parent": 1}
    load(as_csv([STORY, item(2, 1, said), item(3, 1, said), gone], null))
    assert exported()["1"]["body"] is None
    assert {key: each.text for key, each in stored(db).items()} == {"2": said, "3": said, "4": ""}


def test_an_export_imports_back_with_its_trees(load, cli, exported, db, tmp_path, monkeypatch):
    load([*ITEMS, item(9, 98, story=1)])
    rows = exported("--comments")
    assert sorted(rows) == ["2", "5", "7", "9"]
    assert rows["2"] == {"kind": "comment", "source": "hackernews", "id": "2", "parent": "1"} | {
        "time": "2024-03-15T12:00:00Z",
        "body": "Yes",
        "author": "bob",
    }
    assert [each["state"] for each in rows["5"]["gone_parents"]] == ["deleted", "hidden"]
    assert rows["9"]["thread"] == "1"
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "copy"))
    assert "comments: 4 new" in load(list(rows.values()))
    assert exported("--comments") == rows


def test_algolia_hits(load, exported, db):
    hit = {"author": "bob", "created_at_i": T, "story_id": 1, "title": None}
    load(
        [
            hit | {"objectID": "3", "parent_id": 2, "comment_text": "A &amp; B"},
            hit | {"objectID": "1", "title": "Tides", "points": 5, "num_comments": 2},
        ]
    )
    assert stored(db)["3"][4:8] == ("2", "A & B", "bob", "1")
    assert (exported()["1"]["votes"], exported()["1"]["comments"]) == (5, 2)


def test_reddit_comments(load, db):
    row = {"created_utc": str(T), "link_id": "t3_p", "author": "bob", "parent_id": "t1_a"}
    load(
        [
            row | {"id": "a", "parent_id": "t3_p", "body": "&gt; *Why?*\n\nQ&amp;A"},
            row | {"id": "b", "body": "Still here", "author": "[deleted]"},
            row | {"id": "c", "body": "[removed]"},
            row | {"id": "d", "body": "[deleted]"},
        ]
    )
    assert [each[4:9] for each in stored(db).values()] == [
        ("p", "> Why?\n\nQ&A", "bob", "p", "live"),
        ("a", "Still here", None, "p", "live"),
        ("a", "", None, "p", "hidden"),
        ("a", "", None, "p", "deleted"),
    ]


def test_a_reddit_comment_may_have_the_id_of_its_own_post(load, db):
    row = {"created_utc": T, "link_id": "t3_p", "body": "Yes"}
    parents = {"a": "t1_p", "p": "t3_p", "q": "t3_p"}
    load([row | {"id": name, "parent_id": parent} for name, parent in parents.items()])
    with db.read() as connection:
        places = tree.outline(connection, "reddit", "p")
    assert [(each.source_id, each.depth) for each in places] == [("p", 0), ("a", 1), ("q", 0)]


def test_a_table_of_our_own_comments_needs_no_title(load, db):
    report = load(
        "kind;source;id;parent;time;body\n"
        "Comment;forum;a;;2024-03-15;<b> stays\n"
        "comment;forum;b;a;2024-03-15;\n"
        "comment;forum;c;a;soon;Hello\n"
        "reply;forum;d;a;2024-03-15;Hello\n"
        "comment;forum;e;12.0;2024-03-15;Hello\n",
        status=1,
    )
    assert "line 3: body is missing" in report and "line 4: time: 'soon'" in report
    assert "line 5: title is missing; if this is a comment" in report
    assert [each[4:6] for each in stored(db).values()] == [(None, "<b> stays"), ("12", "Hello")]


def test_bad_items_cost_no_others(load, db):
    bad = [item(2, "x"), item(3, 1, time=None), item(4, 1, text=[]), item(None, 1)]
    assert "comments: 1 new, 0 updated, 0 unchanged; 4 bad" in load([*bad, item(5, 1)], status=1)


def test_a_file_without_texts_hides_nothing(load, db):
    load([item(2, 1)])
    assert "no text column" in load(f"id,type,parent,time\n2,comment,1,{T}\n", status=1)
    untexted = {name: value for name, value in item(2, 1).items() if name != "text"}
    assert "1 comment without text" in load([untexted])
    assert stored(db)["2"].state == "live"


@pytest.mark.parametrize("more", [{}, {"type": "comment"}])
def test_a_bare_deletion_erases_a_comment(load, db, more):
    load([item(2, 1)])
    load([{"id": 2, "deleted": True, "dead": False} | more])
    assert stored(db)["2"][3:9] == (T, "1", "", None, "1", "deleted")


def test_cycles_and_deep_chains(load, db):
    chain = [item(number, number - 1) for number in range(2, 10_002)]
    random.Random(1).shuffle(chain)
    load([*chain, item(20_000, 20_001), item(20_001, 20_000), item(20_002, 20_002)])
    found = stored(db)
    assert len(found) == 10_003 and found["10001"].thread == "1"


def test_a_file_whose_comments_were_once_skipped_gives_them_now(load, db, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(comments, "pack", lambda _: [])
        load([STORY, item(2, 1)])
    assert "1 unchanged; comments: 1 new" in load([STORY, item(2, 1)])


def test_comments_cover_only_the_months_that_have_some(load, db):
    times = list(map(at, ["2024-01-02T00:00", "2024-02-27T00:00", "2024-04-01T00:00"]))
    load([STORY, *(item(10 + n, 1, time=time) for n, time in enumerate(times))])
    load([STORY | {"id": 2, "time": at("2024-06-01T00:00")}])
    with db.read() as connection:
        periods = coverage.periods(connection, of="comments")
    assert [each[1:3] for each in periods] == [(times[0], times[1] + 1), (times[2], times[2] + 1)]


def test_other_processes_read_a_large_file_alike(load, db, monkeypatch):
    monkeypatch.setattr(importing, "_BYTES_WORTH_SHARING", 0)
    assert "line 9: id is missing" in load(as_table([*ITEMS, item(None, 1)]), status=1)
    assert [(each.source_id, each.thread) for each in stored(db).values() if each.text] == [
        ("5", "1"),
        ("2", "1"),
        ("7", "99"),
    ]


def test_algolias_replies_are_read_as_they_were_saved(load, db, exported):
    def node(number, parent, text, *children):
        facts = {"id": number, "parent_id": parent, "text": text, "author": text and "bob"}
        return facts | {"created_at": "2024-03-15T12:00:00.000Z", "children": list(children)}

    gone = node(2, 1, None, node(3, 2, "It&#x27;s deep"))
    load([node(1, None, "Why?", gone) | {"title": "Tides", "points": 5}])
    hit = {"objectID": "4", "parent_id": 3, "comment_text": "Yes", "created_at_i": T}
    load([{"hits": [hit | {"children": [9]}], "nbHits": 1}, {"hits": [], "nbHits": 0}])
    assert [(row["body"], row["votes"]) for row in exported().values()] == [("Why?", 5)]
    assert {key: (each.text, each.thread) for key, each in stored(db).items()} == {
        "2": ("", "1"),
        "3": ("It's deep", "1"),
        "4": ("Yes", "1"),
    }


@pytest.mark.parametrize(
    "printed",
    [
        "[{'id': 4, 'parent': 1, 'time': '2024-03-15 12:00:00+00', 'state': deleted}]",
        "[{'id': '4', 'parent': '1', 'time': datetime.datetime(2024, 3, 15), 'state': 'deleted'}]",
    ],
)
def test_an_export_that_was_saved_as_csv_keeps_its_trees(load, db, printed):
    load(
        "kind,source,id,parent,time,body,gone_parents\n"
        f"comment,hackernews,2,1,{T},Yes,[]\n"
        f'comment,hackernews,5,4,{T},Deep,"{printed}"\n'
    )
    assert {key: (each.state, each.thread) for key, each in stored(db).items()} == {
        "2": ("live", "1"),
        "4": ("deleted", "1"),
        "5": ("live", "1"),
    }


def test_a_table_of_comments_is_told_the_columns_of_comments(load):
    report = load(f"source,id,parent,time,text\nhackernews,2,1,{T},Yes\n", status=1)
    assert "no column 'kind' or 'body'" in report


def test_replies_find_their_parents_where_every_id_has_a_point(load, db):
    rows = (f"comment,forum,{n}.0,{n - 1}.0,{T},Yes\n" for n in (2, 3))
    load("kind,source,id,parent,time,body\n" + "".join(rows))
    assert {key: each.thread for key, each in stored(db).items()} == {"2.0": "1.0", "3.0": "1.0"}

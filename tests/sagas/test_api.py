import csv
import io
import json

import feedparser
import pytest

from techtrends.store import hiding
from tests.sagas.support import COLLAPSE, collapse, dated, everyday
from tests.support import publish

WEEK = "from=2024-03-10&to=2024-03-16"
SEIZED = {title for hours, title in COLLAPSE if hours in (20, 21)}


def a_bank_fails(workspace):
    """No source says how many votes the bank's posts got, and only one how many comments."""
    posts = collapse()
    posts[0].comments = 40
    posts[3].url = posts[2].url
    publish(workspace, *everyday(), *posts, dated("Favourite software?", 41, votes=21))
    return posts


@pytest.fixture
def posts(start_from):
    return start_from(a_bank_fails)


def test_a_saga_stands_once_and_leads_its_week(posts, client):
    plain = client.get(f"/stories?{WEEK}&limit=200").json
    grouped = client.get(f"/stories?{WEEK}&limit=200&group=saga").json
    own = [story for story in plain["results"] if story["saga"] == 1]
    top, *rest = grouped["results"]
    assert (top["saga"], top["size"], top["story_count"]) == (1, 10, len(own))
    assert (top["comments"], top["comments_partial"]) == (40, True)
    assert top["title"] in SEIZED
    assert client.get(f"/stories/{top['id']}").json["title"] == top["title"]
    assert rest == [story for story in plain["results"] if story["saga"] is None]
    assert grouped["total"] == plain["total"] - len(own) + 1

    paged, link = [], f"/stories?{WEEK}&limit=25&group=saga"
    while link:
        page = client.get(link).json
        paged, link = paged + page["results"], page["next"]
    assert paged == grouped["results"]
    assert client.get(f"/stories?{WEEK}&group=saga&min_size=5").json["results"] == [top]


def test_only_the_window_counts_for_a_saga(posts, client):
    day = client.get("/stories?from=2024-03-15&to=2024-03-15&group=saga").json["results"]
    [row] = [story for story in day if story["saga"]]
    assert (row["title"], row["size"]) == ("Who is to blame for Quillbank?", 1)
    assert row != day[0]


def test_a_saga_gives_its_stories_in_order_each_with_its_posts(posts, client, cli):
    saga = client.get("/sagas/1").json
    assert (saga["id"], saga["size"], saga["title"] in SEIZED) == (1, 10, True)
    times = [story["first_time"] for story in saga["stories"]]
    assert times == sorted(times)
    assert sorted(post["title"] for story in saga["stories"] for post in story["posts"]) == sorted(
        post.title for post in posts
    )
    ids = [story["id"] for story in saga["stories"]]
    rows = csv.DictReader(io.StringIO(client.get("/sagas/1?format=csv").text))
    assert [int(row["id"]) for row in rows] == ids
    feed = feedparser.parse(client.get("/sagas/1?format=atom").data)
    assert [entry.id for entry in feed.entries] == [f"urn:techtrends:story:{n}" for n in ids[::-1]]
    assert json.loads(cli("saga", 1, "--json").stdout) == saga
    assert "at least 40 comments" in cli("saga", 1).stdout
    assert [client.get(f"/sagas/{key}").status_code for key in (0, 2, "x")] == [404] * 3


def test_the_feed_of_a_week_has_a_saga_once_under_a_lasting_id(posts, client):
    feed = feedparser.parse(client.get(f"/stories?{WEEK}&group=saga&format=atom").data)
    assert feed.entries[0].id == "urn:techtrends:saga:1"
    assert feed.entries[0].link.endswith("/explore/saga/1")


def test_results_and_exported_rows_name_their_saga(posts, client, cli):
    results = client.get("/search?query=quillbank&match=exact").json["results"]
    assert [result["saga"] for result in results] == [1] * 10
    rows = map(json.loads, cli("export", "--enriched").stdout.splitlines())
    assert {row["title"] for row in rows if row["saga"]} == {post.title for post in posts}


def test_a_merged_saga_leads_to_its_successor(posts, workspace, client):
    with workspace.db.write() as connection:
        connection.exec_driver_sql("INSERT INTO saga_redirects VALUES (7, 5), (5, 1)")
    moved = client.get("/sagas/7?format=csv")
    assert (moved.status_code, moved.location) == (301, "/sagas/1?format=csv")


def test_hidden_posts_leave_a_saga_at_once(posts, workspace, client):
    with workspace.db.write() as connection:
        hiding.hide(
            connection, [hiding.Hidden("hackernews", post.source_id, 0) for post in posts[2:4]]
        )
    for address in ("/sagas/1", f"/stories?{WEEK}&group=saga"):
        text = client.get(address).text
        assert "Quillbank" in text
        assert not any(title in text for title in SEIZED)


def test_a_spike_names_the_saga_behind_it(posts, client):
    [series] = client.get("/trends?query=quillbank&interval=week").json["series"]
    [spike] = series["spikes"]
    assert (spike["saga"]["id"], spike["saga"]["count"]) == (1, 10)
    assert spike["saga"]["title"] in SEIZED

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.model import Period
from techtrends.store import changes, coverage, embeddings, posts, removals
from tests.support import at, post, publish, store


def exported(cli, *options):
    return [json.loads(line) for line in cli("export", *options).stdout_bytes.splitlines()]


def test_the_newest_observation_wins_and_null_overwrites_nothing(workspace, cli):
    store(workspace, post("New", id=1, votes=5, last_seen=at("2024-03-17"), best_rank=9))
    store(
        workspace, post("Old", id=1, votes=9, comments=2, last_seen=at("2024-03-16"), best_rank=3)
    )
    store(workspace, post("Undated", id=1, votes=1, author="someone"))
    [row] = exported(cli)
    assert (row["title"], row["votes"], row["comments"]) == ("New", 5, 2)
    assert (row["best_rank"], row["author"]) == (3, "someone")


@given(st.permutations(range(4)))
def test_dated_observations_merge_the_same_in_any_order(order):
    seen = [post(f"T{n}", id=1, votes=n * 7 % 4, last_seen=n + 1, first_seen=n + 1) for n in order]
    merged = seen[0]
    for other in seen[1:]:
        merged = posts.merge(merged, other)
    assert merged == post("T3", id=1, votes=1, last_seen=4, first_seen=1)


def test_saving_again_changes_nothing(workspace, db):
    observations = [post("A", id=1, url="https://a.example/", text="Words"), post("B", id=2)]
    assert store(workspace, *observations).new == 2
    with db.read() as connection:
        revision = changes.revision(connection)
    assert store(workspace, *observations) == posts.Saved(unchanged=2)
    with db.read() as connection:
        assert changes.revision(connection) == revision


@pytest.mark.parametrize("zipped", [False, True])
def test_a_round_trip_loses_nothing(cli, tmp_path, monkeypatch, zipped):
    everything = {
        "source": "forum",
        "id": "a/1",
        "title": "Using <head> \0 well 東京",
        "time": "2020-02-29T23:59:59Z",
        "url": "https://www.a.example/x?utm_source=y#part",
        "votes": 0,
        "comments": 3,
        "channel": "web",
        "body": "Line\r\nbreak",
        "author": "someone",
        "discussion": "https://forum.example/1",
        "first_seen": "2020-03-01T00:00:00Z",
        "last_seen": "2020-03-02T00:00:00Z",
        "best_rank": 2,
        "front_page_seconds": 900,
        "text": " Page text ",
        "html": "<p>Page text<script>x</script>",
    }
    least = {"source": "forum", "id": "2", "title": "B", "time": "2020-03-01T00:00:00Z"}
    rows = [everything, dict.fromkeys(everything) | least | {"url": "https://a.example/x"}]
    (tmp_path / "in").write_text("".join(json.dumps(row) + "\n" for row in rows))
    cli("import", tmp_path / "in")
    output = cli("export", *["--gzip"] * zipped).stdout_bytes
    assert (
        list(map(json.loads, (gzip.decompress(output) if zipped else output).splitlines())) == rows
    )

    (tmp_path / "out").write_bytes(output)
    monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "second"))
    cli("import", tmp_path / "out")
    assert exported(cli) == rows


def test_a_post_takes_only_text_from_near_its_date(workspace, cli):
    url = "https://a.example/events"
    publish(
        workspace,
        post("Years before", "2019-09-10", url=url),
        post("With the page", "2024-09-09", url=url, text="The new phone has a faster chip."),
        post("Next day", "2024-09-10", url=url, source="lobsters"),
    )
    rows = exported(cli, "--enriched")
    assert [bool(row["text"]) for row in rows] == [False, True, True]
    assert len({row["link"] for row in rows}) == 1


def test_a_removed_post_stays_removed_and_its_id_is_not_reused(workspace, db, cli):
    store(
        workspace, post("Kept", id=1), post("Gone", id=2, url="https://a.example/", text="Secret")
    )
    with db.write() as connection:
        assert removals.remove_posts(connection, [("hackernews", "2"), ("hackernews", "3")]) == 1
    assert (
        store(workspace, post("Gone", id=2), post("Never seen", id=3), post("New", id=4)).new == 1
    )
    assert [row["title"] for row in exported(cli)] == ["Kept", "New"]
    with db.read() as connection:
        assert posts.newest_id(connection) == 3
        assert connection.exec_driver_sql("SELECT count(*) FROM pages").scalar() == 0


def test_removing_a_site_covers_subdomains_and_later_posts(workspace, db, cli):
    hosts = ["bad.example", "blog.bad.example", "notbad.example"]
    store(workspace, *(post(host, url=f"https://{host}/1") for host in hosts))
    with db.write() as connection:
        assert removals.remove_site(connection, "bad.example") == 2
    store(workspace, post("Later", url="http://www.bad.example/2"))
    assert [row["title"] for row in exported(cli)] == ["notbad.example"]


def test_periods_that_touch_are_joined_but_gaps_and_files_stay(db):
    with db.write() as connection:
        for start, end in [(0, 10), (20, 30), (10, 15)]:
            coverage.record(connection, Period("a", start, end, "complete"))
            coverage.record(connection, Period("b", start, end, "import"))
        assert [period[1:3] for period in coverage.periods(connection, "a")] == [(0, 15), (20, 30)]
        assert len(coverage.periods(connection, "b")) == 3


def test_posts_and_embeddings_are_counted_without_reading_them(workspace, db):
    store(workspace, *(post("A title", id=number) for number in range(1, 6)))
    with db.write() as connection:
        embeddings.save(connection, [(post_id, 0, b"old") for post_id in (1, 2, 3, 99)])
        embeddings.save(connection, [(post_id, 1, b"new") for post_id in (3, 4)])
        removals.remove_posts(connection, [("hackernews", "2")], cause="operator")
    with db.read() as connection:
        read = set()
        connection.connection.set_authorizer(lambda _, table, *rest: read.add(table) or 0)
        assert (posts.count(connection), embeddings.count(connection)) == (4, 3)
    assert read.isdisjoint({"posts", "embeddings"}) and "tallies" in read


@pytest.mark.parametrize("size", [99, 100, 201])
def test_posts_are_numbered_in_the_order_given(workspace, db, size):
    given = [post(f"T{n}", id=size - n, url=f"https://a.example/{n}") for n in range(size)]
    store(workspace, *given)
    with db.read() as connection:
        found = posts.find(connection, [(each.source, each.source_id) for each in given])
    assert sorted((each.id, each.link_id, each.post) for each in found.values()) == [
        (number, number, each) for number, each in enumerate(given, 1)
    ]

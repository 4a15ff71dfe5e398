"""Posts that are hidden, deleted or removed, and how they come back."""

import json

import pytest

from techtrends.crawler.batches import store_batch
from techtrends.crawler.sources.base import Batch, Context
from techtrends.store import corrections, pages, posts, removals
from techtrends.store.corrections import Correction
from tests.standins.web import Response
from tests.support import post, store

DAY = 86400


@pytest.fixture
def crawl(cli, hn):
    return lambda: cli("crawl", "hackernews", "--once")


@pytest.fixture
def load(cli, tmp_path):
    def run(*rows):
        (tmp_path / "rows").write_text("\n".join(map(json.dumps, rows)))
        return cli("import", tmp_path / "rows").output

    return run


def test_a_dead_story_is_nowhere_and_returns_whole(cli, hn, crawl, db, client, later, load):
    item = hn.add(1, title="Zebra crossing", url="https://a.example/")
    hn.add(2)
    hn.top = [1]
    crawl()
    later(900)
    crawl()
    with db.write() as connection:
        [before] = posts.find(connection, [("hackernews", "1")]).values()
        page = pages.add(connection, before.link_id, item["time"], "Its page", None)
        pages.attach(connection, page, [before.id])
        corrections.save(connection, [Correction(before.id, "event", "layoffs", True)])
    older = list(map(json.loads, cli("export").stdout.splitlines()))

    item["dead"], hn.top = True, [2]
    crawl()
    assert "1 hidden earlier" in load(*older)
    cli("build")
    assert "Zebra" not in cli("export").stdout
    assert client.get("/search?query=zebra").json["results"] == []
    assert client.get(f"/documents/{before.id}").status_code == 404

    del item["dead"]
    hn.list_size = 1
    crawl()
    with db.read() as connection:
        [after] = posts.find(connection, [("hackernews", "1")]).values()
        assert pages.content(connection, after.own_page) == ("Its page", None)
        assert [said.post_id for said in corrections.every(connection)] == [before.id]
    assert (after.id, after.post.best_rank) == (before.id, 1)
    assert after.post.front_page_seconds == before.post.front_page_seconds >= 900
    cli("update")
    assert client.get(f"/documents/{before.id}").json["title"] == "Zebra crossing"


def test_old_posts_are_looked_at_within_the_budget(cli, hn, crawl, stored, configure, later):
    configure(sources__hackernews__recheck_per_day=4, sources__hackernews__interval_minutes=720)
    for item_id in range(1, 7):
        hn.add(item_id, age=100 * DAY)
    cli("backfill", "hackernews")
    hn.items = {item_id: {"id": item_id, "deleted": True} for item_id in hn.items}
    later(DAY - hn.requests[-1].time % DAY)
    for _ in range(4):
        crawl()
    assert len(stored("hackernews")) == 2
    later(DAY)
    crawl()
    assert stored("hackernews") == {}


def test_a_dump_erases_and_hides_what_is_stored(load, stored):
    def row(item_id, **more):
        return {"id": item_id, "type": "story", "title": "T", "time": 1700000000, **more}

    load(row(1), row(2), row(3))
    assert "1 stored erased, 1 stored hidden" in load(row(1, deleted=True), row(2, dead=True))
    load(row(1), row(2), row(3))
    assert list(stored("hackernews")) == ["3"]
    load(row(1, score=5), row(2, score=5))
    assert list(stored("hackernews")) == ["2", "3"]


def test_an_undated_dump_does_not_hide_what_a_round_saw(hn, crawl, load, stored):
    item = hn.add(1)
    crawl()
    load(item | {"dead": True})
    assert list(stored("hackernews")) == ["1"]


def test_a_post_that_cannot_be_stored_costs_no_other(db, fetcher, stored):
    context = Context("forum", 1, None, fetcher(), db)
    given = [post(title, source="forum", id=n) for n, title in enumerate(("A", "\ud83d", "C"), 1)]
    batch = Batch(given, remember={"after": 3})
    assert store_batch(context, batch, is_live=True) == 2
    assert (context.recall("after"), "could not be stored" in batch.warning) == (3, True)
    store_batch(context, Batch(removed=["1"], hidden=["3"]), is_live=True)
    assert stored("forum") == {}
    store_batch(context, Batch(given), is_live=True)
    assert list(stored("forum")) == ["3"]


def test_a_hidden_post_goes_for_good_with_its_site(cli, hn, crawl, db):
    item = hn.add(1, url="https://blog.bad.example/")
    crawl()
    item["dead"] = True
    crawl()
    assert "Erased 1 post" in cli("remove", "--site", "bad.example").output
    with db.read() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM hidden_posts").scalar() == 0


def test_a_large_removal_needs_yes_and_a_backfill_follows_its_lifting(cli, hn, stored):
    for item_id in range(1, 26):
        hn.add(item_id, age=item_id * DAY, url=f"https://code.example/{item_id}")
    cli("backfill", "hackernews")
    assert "25 posts" in cli("remove", "--site", "code.example", status=1).output
    assert len(stored("hackernews")) == 25
    cli("remove", "hn:7")
    cli("remove", "--site", "code.example", "--yes")
    assert cli("remove", "--list").stdout.splitlines() == [
        "--site code.example\t24 posts",
        "hackernews:7\tremoved",
    ]
    assert "with its site" in cli("remove", "--undo", "hn:8", status=1).output
    cli("remove", "--undo", "--site", "code.example")
    cli("backfill", "hackernews")
    assert {*map(str, range(1, 26))} - set(stored("hackernews")) == {"7"}


@pytest.mark.parametrize("suffix", ["co.uk", "github.io", "https://www.co.uk/"])
def test_a_public_suffix_is_refused(cli, suffix):
    assert "public suffix" in cli("remove", "--site", suffix, "--yes", status=1).output


def test_one_site_under_a_shared_suffix_can_go(cli, workspace, stored):
    store(workspace, *(post(n, id=n, url=f"https://{n}.github.io/") for n in ("ann", "bob")))
    cli("remove", "--site", "ann.github.io")
    assert list(stored("hackernews")) == ["bob"]


def test_only_the_operator_lifts_a_tombstone_without_a_cause(cli, hn, crawl, db, stored):
    for item_id in (1, 2, 3):
        hn.add(item_id)
    with db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "1")], "unexplained")
        removals.remove_posts(connection, [("hackernews", "2")])
    crawl()
    hn.list_size = 1
    crawl()
    assert list(stored("hackernews")) == ["3"]
    cli("remove", "--undo", "--unexplained")
    crawl()
    assert list(stored("hackernews")) == ["1", "3"]


def test_label_names_a_post_as_remove_does(cli, workspace):
    store(workspace, post("Acme lets go", id=8863))
    assert "layoffs" in cli("label", "hn:8863", "--event", "layoffs").stdout


def test_a_feed_s_entry_returns_once_its_site_is_lifted(cli, site, configure, stored, later):
    entry = "<item><title>Tides</title><link>https://blog.example/tides</link></item>"
    feed = Response(f"<rss><channel>{entry}</channel></rss>", headers={"ETag": '"1"'})
    blog = site({"/rss": lambda r: Response(status=304) if r.headers["If-None-Match"] else feed})
    configure(sources__feeds__enabled=True, sources__feeds__urls=[f"{blog.url}/rss"])
    cli("crawl", "--once")
    cli("remove", "--site", "blog.example")
    cli("remove", "--undo", "--site", "blog.example")
    later(DAY)
    cli("crawl", "--once")
    assert [entry.title for entry in stored("feeds").values()] == ["Tides"]

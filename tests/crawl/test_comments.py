import time

import pytest

from techtrends.crawler.sources import live_comments
from tests.standins.web import Response, as_json
from tests.support import at

HOUR, DAY = 3600, 86400
MARCH = ("--from", "2024-03-01", "--to", "2024-03-31")


@pytest.fixture
def crawl(cli, hn, configure):
    configure(sources__hackernews__recheck_per_day=0)
    hn.add(1, age=900)
    return lambda: cli("crawl", "hackernews", "--once")


def reads(hn, item_id):
    return hn.paths.count(f"/v0/item/{item_id}.json")


def test_rounds_collect_new_comments_into_their_threads(hn, crawl, texts, comments, stored):
    hn.reply(2, 1, text="It&#x27;s <i>fast</i>")
    crawl()
    hn.reply(3, 2)
    hn.reply(4, 3, dead=True)
    hn.add(5, type="pollopt", title=None)
    crawl()
    assert texts() == {"2": "It's fast", "3": "Comment number 3"}
    assert {comment.thread for comment in comments().values()} == {"1"}
    assert list(stored("hackernews")) == ["1"] and reads(hn, 2) == 1


def test_each_is_read_once_more_after_its_two_hours(hn, crawl, texts, later):
    for item_id in range(2, 6):
        hn.reply(item_id, 1, dead=item_id == 4 or None)
    crawl()
    hn.items[2]["text"] = "Edited"
    hn.delete(3)
    del hn.items[4]["dead"]
    hn.items[5] = {"id": 5, "deleted": True}
    later(HOUR)
    crawl()
    assert list(texts()) == ["2", "3", "5"]
    for _ in range(2):
        later(HOUR)
        crawl()
    assert texts() == {"2": "Edited", "4": "Comment number 4"}
    assert [reads(hn, item_id) for item_id in (2, 3, 4)] == [2, 2, 2]


def test_null_is_no_deletion_and_is_asked_for_again(hn, crawl, texts, later):
    item = hn.reply(2, 1)
    crawl()
    hn.items[2] = None
    later(3 * HOUR)
    crawl()
    assert list(texts()) == ["2"]
    hn.items[2] = item | {"text": "Edited"}
    crawl()
    assert texts() == {"2": "Edited"}


def test_null_and_delayed_comments_get_their_text_later(hn, crawl, texts):
    hn.pages["/v0/newstories.json"] = as_json([1])
    hn.items[2] = hn.items[3] = hn.items[5] = None
    hn.reply(4, 1, text="[delayed]")
    crawl()
    assert texts() == {}
    hn.reply(2, 1)
    hn.reply(4, 1)
    for _ in range(6):
        crawl()
    hn.reply(5, 1)
    crawl()
    assert (list(texts()), reads(hn, 3)) == (["2", "4", "5"], 5)


def test_old_comments_take_turns_within_the_budget(cli, hn, crawl, configure, texts, later):
    for item_id in range(2, 22):
        hn.reply(item_id, 1, time=at("2024-03-02"), dead=item_id == 20 or None)
    crawl()
    hn.delete(19)
    del hn.items[20]["dead"]
    hn.items[21]["dead"] = True
    configure(sources__hackernews__recheck_per_day=12, sources__hackernews__interval_minutes=480)
    later(DAY - time.time() % DAY)
    for expected in (32, 40):
        for _ in range(4 if expected == 32 else 2):
            crawl()
        assert sum(reads(hn, item_id) for item_id in range(2, 22)) == expected
        later(DAY)
    assert set(texts()) == {*map(str, range(2, 19)), "20"}


def test_algolia_neither_deletes_nor_undoes_what_the_site_said(cli, hn, crawl, texts):
    hn.indexed[2] = dict(hn.reply(2, 1, age=HOUR))
    hn.items[2]["text"] = "Edited"
    hn.indexed[3] = dict(hn.reply(3, 1, age=HOUR))
    hn.items[3]["dead"] = True
    hn.reply(4, 1, age=HOUR)
    hn.indexed[4] = None
    crawl()
    cli("backfill", "hackernews")
    assert texts() == {"2": "Edited", "4": "Comment number 4"}


def test_a_short_outage_is_read_from_the_site(hn, crawl, texts, periods, later):
    hn.reply(2, 1, age=800)
    crawl()
    later(5 * HOUR)
    hn.comment_searches_allowed = 0
    for item_id in range(3, 300):
        hn.reply(item_id, 1, age=(300 - item_id) * 60)
    crawl()
    assert (len(texts()), len(periods("hackernews", "comments"))) == (298, 1)


def test_a_long_outage_is_a_gap_until_it_is_refilled(
    hn, crawl, texts, periods, later, health, monkeypatch
):
    monkeypatch.setattr(live_comments, "_MOST_ITEMS", 20)
    monkeypatch.setattr(live_comments, "_FIRST_ITEMS", 5)
    hn.reply(2, 1, age=800)
    crawl()
    later(3 * DAY)
    for item_id in range(3, 70):
        hn.reply(item_id, 1, age=(70 - item_id) * HOUR - 3000)
    hn.add(70)
    hn.comment_searches_allowed = 0
    crawl()
    crawl()
    assert (len(texts()), len(periods("hackernews", "comments"))) == (5, 2)
    assert health("hackernews").state == "failing"
    hn.comment_searches_allowed = 9
    later(900)
    crawl()
    assert (len(texts()), len(periods("hackernews", "comments"))) == (68, 1)
    assert health("hackernews").state == "ok"


def test_failing_items_move_no_cursor_and_cost_no_post(hn, crawl, texts, periods, stored):
    hn.comment_searches_allowed = 0
    for item_id in range(2, 30):
        hn.reply(item_id, 1)
        hn.pages[f"/v0/item/{item_id}.json"] = Response("", 503)
    crawl()
    assert (list(stored("hackernews")), periods("hackernews", "comments")) == (["1"], [])
    hn.pages.clear()
    crawl()
    assert len(texts()) == 28


def test_comment_years_0_asks_for_no_comment(cli, hn, crawl, configure, comments, health):
    configure(sources__hackernews__comment_years=0)
    hn.reply(2, 1)
    crawl()
    cli("backfill", "hackernews")
    cli("backfill", "hackernews", *MARCH)
    assert {search.query["tags"] for search in hn.searches} == {"story"}
    assert (comments(), reads(hn, 2), health("hackernews").comment_history) == ({}, 0, None)


def test_a_clock_that_was_ahead_blocks_no_later_edit(hn, crawl, texts, periods, monkeypatch, later):
    hn.reply(2, 1, age=800)
    now = time.time
    with monkeypatch.context() as wrong:
        wrong.setattr(time, "time", lambda: now() + 100 * DAY)
        crawl()
    crawl()
    assert periods("hackernews", "comments")[-1][1] <= time.time()
    hn.items[2]["text"] = "Edited"
    later(2 * HOUR)
    crawl()
    assert texts() == {"2": "Edited"}

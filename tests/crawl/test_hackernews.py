import time

import pytest

from techtrends.times import DAY
from tests.standins.web import Response, as_json
from tests.support import at

MARCH = ("--from", "2024-03-01", "--to", "2024-03-31")


@pytest.fixture
def crawl(cli, hn):
    return lambda status=0: cli("crawl", "hackernews", "--once", status=status)


def test_new_posts_and_the_front_page_are_stored(hn, crawl, stored, periods, health):
    hn.add(1, 9 * DAY, title="Using &lt;head&gt; &amp; <br> \ud83d", url="https://a.example/x")
    hn.add(2, 600, title="Ask HN: One?", text="It&#x27;s <i>odd</i><p>Why?", url="")
    hn.add(3, 300, title="Ask HN: Two?", url="javascript:alert(1)")
    hn.add(4, type="job", descendants=None)
    hn.add(5, type="comment", title=None)
    hn.top, hn.list_size = [1, 4], 2
    crawl()
    posts = stored("hackernews")
    assert list(posts) == ["1", "2", "3", "4"]
    assert (posts["1"].title, posts["1"].best_rank) == ("Using <head> & <br> ?", 1)
    assert (posts["2"].body, posts["2"].best_rank) == ("It's odd\nWhy?", None)
    for key in "23":
        assert posts[key].url is None and posts[key].discussion.endswith(f"item?id={key}")
    assert posts["4"].comments is None
    assert [start for start, _ in periods("hackernews")] == [posts["2"].time]
    assert health("hackernews").state == "ok"


def test_a_known_post_gets_counts_best_rank_and_front_page_time(hn, crawl, stored, later):
    item = hn.add(1)
    hn.add(2)
    # On the front page for two rounds, off it, back, then an outage.
    for top, pause in (([2, 1], 900), ([1, 2], 900), ([2], 900), ([2, 1], DAY), ([2, 1], 0)):
        hn.top = top
        item["score"] += 10
        crawl()
        later(pause)
    post = stored("hackernews")["1"]
    assert (post.votes, post.best_rank, post.front_page_seconds // 900) == (51, 1, 1)
    assert post.first_seen + DAY < post.last_seen


def test_a_null_item_is_retried_a_limited_number_of_times(hn, crawl, stored):
    hn.add(1)
    hn.add(3, by=None)
    hn.items[2] = hn.items[4] = None
    crawl()
    assert list(stored("hackernews")) == ["1", "3"]
    hn.add(4)
    hn.list_size = 1
    for _ in range(7):
        crawl()
    assert list(stored("hackernews")) == ["1", "3", "4"]
    assert hn.paths.count("/v0/item/2.json") == 5


def test_only_dead_and_deleted_prove_removal(hn, crawl, stored):
    for item_id in range(1, 5):
        hn.add(item_id)
    crawl()
    hn.items[1]["dead"] = True
    hn.items[2] = {"id": 2, "deleted": True}
    hn.items[3] = None
    crawl()
    assert list(stored("hackernews")) == ["3", "4"]


def test_a_post_that_arrives_dead_is_stored_once_vouched_for(hn, crawl, stored):
    item = hn.add(1, dead=True)
    hn.top = [1]
    crawl()
    assert stored("hackernews") == {}
    del item["dead"]
    crawl()
    assert list(stored("hackernews")) == ["1"]


def test_a_stalled_list_does_not_vouch_for_the_time_since(hn, crawl, periods, health):
    item = hn.add(1, age=3 * DAY)
    crawl()
    assert periods("hackernews") == [(item["time"], item["time"] + 3601)]
    assert health("hackernews").state == "failing" and "stalled" in health("hackernews").last_error


def test_a_backfill_brings_what_the_lists_left_out(cli, hn, crawl, stored):
    for item_id in (1, 2, 3):
        hn.add(item_id, time=at("2024-03-01") + item_id * DAY)
    hn.pages["/v0/newstories.json"] = as_json([3, 1])
    crawl()
    cli("backfill", "hackernews", *MARCH)
    assert list(stored("hackernews")) == ["1", "2", "3"]


def test_a_post_that_algolia_indexes_late_is_not_lost(cli, hn, stored):
    cli("backfill", "hackernews")
    hn.add(1, age=120)
    cli("backfill", "hackernews")
    assert list(stored("hackernews")) == ["1"]


def test_a_failing_item_fails_nothing_else(hn, crawl, stored, periods, health):
    hn.add(1)
    hn.add(2)
    hn.pages["/v0/item/2.json"] = Response("", 500)
    for _ in range(6):
        crawl()
    assert (list(stored("hackernews")), len(periods("hackernews"))) == (["1"], 1)
    assert health("hackernews").state == "ok" and "500" in health("hackernews").last_error
    hn.pages.clear()
    crawl()
    assert list(stored("hackernews")) == ["1", "2"]


def test_many_failing_items_are_an_outage(hn, crawl, periods):
    for item_id in range(1, 20):
        hn.add(item_id)
        hn.pages[f"/v0/item/{item_id}.json"] = Response("", 503)
    crawl(status=1)
    assert periods("hackernews") == []


@pytest.mark.parametrize("name", ["top", "new"])
def test_one_failing_list_is_a_problem_only_if_it_lasts(hn, crawl, stored, health, name):
    hn.add(1)
    hn.top = [1]
    hn.pages[f"/v0/{name}stories.json"] = Response("", 503)
    crawl()
    assert (list(stored("hackernews")), health("hackernews").state) == (["1"], "ok")
    crawl()
    assert health("hackernews").state == "failing" and name in health("hackernews").last_error


def test_a_garbled_reply_is_asked_for_again(hn, crawl, stored):
    hn.add(1)
    replies = [Response("[1")]
    hn.pages["/v0/newstories.json"] = lambda _: replies.pop() if replies else as_json([1])
    crawl()
    assert list(stored("hackernews")) == ["1"]


@pytest.mark.parametrize("name", ["top", "new"])
def test_an_empty_list_is_a_problem(hn, crawl, health, name):
    hn.add(1)
    hn.top = [1]
    crawl()
    hn.pages[f"/v0/{name}stories.json"] = as_json([])
    for _ in range(2):
        crawl()
        assert health("hackernews").state == "failing"
    assert f"{name} stories is empty" in health("hackernews").last_error
    hn.pages.clear()
    crawl()
    assert health("hackernews").state == "ok"


def test_a_429_reads_as_a_rate_limit(hn, crawl, health):
    hn.pages["/v0/topstories.json"] = as_json({}, 429, **{"Retry-After": 900})
    crawl(status=1)
    assert "rate limit" in health("hackernews").last_error


@pytest.mark.parametrize("reply", [as_json(None), Response("<html>Sign in to the Wi-Fi</html>")])
def test_a_reply_of_the_wrong_shape_is_a_failure(hn, crawl, periods, status, reply):
    hn.pages["/v0/newstories.json"] = reply
    crawl(status=1)
    assert periods("hackernews") == []
    assert "techtrends import" in status().notice and "techtrends demo" in status().notice


def test_an_outage_is_a_gap_until_it_is_refilled(hn, crawl, stored, periods, later):
    hn.list_size = 3
    hn.add(1)
    crawl()
    later(3 * DAY)
    for item_id in range(2, 40):
        hn.add(item_id, age=(40 - item_id) * 3600)
    hn.searches_allowed = 0
    crawl(status=1)
    assert (len(stored("hackernews")), len(periods("hackernews"))) == (4, 2)
    hn.searches_allowed = 1
    crawl()
    crawl()
    assert (len(stored("hackernews")), len(periods("hackernews"))) == (39, 1)


def fill_march(hn):
    """Seven to a second, so that every page ends inside one."""
    for item_id in range(1, 2501):
        hn.add(item_id, time=at("2024-03-01") + item_id // 7 * 7000, url="https://a.example/")
    hn.add(9001, time=at("2024-03-01") - 1)
    hn.add(9002, time=at("2024-04-01"))
    hn.add(9003, time=at("2024-04-01") - 1, score=None)
    hn.add(9004, time=at("2024-03-05"), type="comment", title=None)


def test_a_backfill_passes_the_cap_and_resumes_after_a_refusal(cli, hn, stored, periods, health):
    fill_march(hn)
    hn.searches_allowed = 1
    assert "400" in cli("backfill", "hackernews", *MARCH, status=1).output
    [(reached, end)] = periods("hackernews")
    assert end == at("2024-04-01") and health("hackernews").state == "failing"
    assert len(stored("hackernews")) == sum(
        reached <= item["time"] < end for item in hn.items.values()
    )

    hn.searches_allowed = 2
    cli("backfill", "hackernews", *MARCH)
    assert set(stored("hackernews")) == {*map(str, range(1, 2501)), "9003"}
    assert stored("hackernews")["9003"].votes is None
    assert periods("hackernews") == [(at("2024-03-01"), end)]
    assert health("hackernews").state == "ok"
    assert cli("--quiet", "backfill", "hackernews", *MARCH).output == ""


def test_a_backfill_without_dates_takes_the_last_week_first(cli, hn, configure, stored, health):
    configure(sources__hackernews__history_years=1)
    for item_id, days in enumerate((400, 300, 2), 1):
        hn.add(item_id, age=days * DAY)
    hn.searches_allowed = 1
    cli("backfill", "hackernews", status=1)
    assert (list(stored("hackernews")), health("hackernews").history.done) == (["3"], 0.02)
    hn.searches_allowed = 9
    cli("backfill", "hackernews")
    assert (list(stored("hackernews")), health("hackernews").history.done) == (["2", "3"], 1)


def test_the_future_is_never_recorded_as_collected(cli, hn, periods):
    cli("backfill", "hackernews", "--from", "2024-01-01", "--to", "2999-01-01")
    assert periods("hackernews")[0][1] <= time.time()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("backfill", "hackernews", "--from", "2024-02-01", "--to", "2024-01-01"), "--from"),
        (("backfill", "reddit"), "--from"),
        (("backfill", "feeds", *MARCH), "no history"),
        (("crawl", "slashdot", "--once"), "hackernews"),
        (("crawl", "lobsters", "--once"), "enabled = true"),
    ],
)
def test_a_wrong_command_names_its_cause(cli, hn, arguments, cause):
    assert cause in cli(*arguments, status=1).output

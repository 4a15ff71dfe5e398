import time

import pytest

from techtrends.crawler import disk
from techtrends.crawler.history import forecast
from techtrends.workspace import Workspace
from tests.standins.web import as_json
from tests.support import at

HOUR, DAY = 3600, 86400
MARCH = ("--from", "2024-03-01", "--to", "2024-03-31")


def test_history_passes_the_cap_and_resumes_after_a_refusal(cli, hn, texts, periods):
    for item_id in range(2, 2502):
        hn.reply(item_id, 1, time=at("2024-03-01") + item_id // 7 * 7000)
    hn.comment_searches_allowed = 1
    cli("backfill", "hackernews", *MARCH, status=1)
    [(reached, end)] = periods("hackernews", "comments")
    assert len(texts()) == sum(item["time"] >= reached for item in hn.items.values()) < 1000
    hn.comment_searches_allowed = 2
    cli("backfill", "hackernews", *MARCH)
    assert (len(texts()), periods("hackernews", "comments")) == (2500, [(at("2024-03-01"), end)])


def test_a_site_that_was_only_backfilled_has_no_problem(cli, hn):
    hn.add(1, time=at("2024-03-02"))
    hn.reply(2, 1, time=at("2024-03-02"))
    cli("backfill", "hackernews", *MARCH)
    assert "Published 1 post" in cli("update").output
    assert "Problem" not in cli("status").output


def test_a_second_with_more_comments_than_the_cap_is_read_whole(cli, hn, texts):
    for item_id in range(2, 1200):
        hn.reply(item_id, 1, time=at("2024-03-02") + (item_id > 1190) - (item_id < 10))
    cli("backfill", "hackernews", *MARCH)
    assert len(texts()) == 1198


def test_history_waits_out_a_rate_limit(cli, hn, texts):
    hn.reply(2, 1, time=at("2024-03-02"))
    replies = [as_json({}, 429, **{"Retry-After": 1})]
    hn.pages["/api/v1/search_by_date"] = lambda request: (
        replies.pop() if replies and request.query["tags"] == "comment" else hn.answer(request)
    )
    cli("backfill", "hackernews", *MARCH)
    assert list(texts()) == ["2"] and hn.searches[-1].time - hn.searches[-2].time >= 1


def test_history_takes_posts_first_and_goes_back_comment_years(cli, hn, texts, health):
    for item_id, days in enumerate((800, 700, 0.001), 2):
        hn.reply(item_id, 1, age=days * DAY)
    assert health("hackernews").comment_history.done == 0
    cli("backfill", "hackernews")
    tags = [search.query["tags"] for search in hn.searches]
    assert tags == sorted(tags, reverse=True) and list(texts()) == ["3", "4"]
    history = health("hackernews").comment_history
    assert (history.done, history.needs_bytes) == (1, 0)


def test_an_index_that_has_stalled_vouches_for_nothing_since(cli, hn, texts, periods):
    last = hn.reply(2, 1, age=2 * DAY)
    hn.reply(3, 1, age=DAY)
    hn.indexed[3] = None
    cli("backfill", "hackernews")
    assert periods("hackernews", "comments")[-1][1] == last["time"] + HOUR
    hn.indexed.clear()
    cli("backfill", "hackernews")
    assert list(texts()) == ["2", "3"]


@pytest.mark.parametrize("after_it", [20, 999])
def test_a_hole_in_the_index_is_filled_from_the_site(cli, hn, texts, stored, after_it):
    for item_id in range(2, 150 + after_it):
        seconds = min(item_id, 150) * 600 + item_id
        hn.reply(item_id, 1, time=at("2024-03-02") + seconds)
    hn.add(90, time=hn.items[90]["time"])
    hn.indexed = dict.fromkeys(range(20, 150))
    cli("backfill", "hackernews", *MARCH)
    assert len(texts()) == len(hn.items) - 1 and "90" in stored("hackernews")


def test_a_quiet_night_is_no_hole(cli, hn, texts):
    hn.reply(2, 1, time=at("2024-03-02"))
    hn.reply(5000, 1, time=at("2024-03-03"))
    cli("backfill", "hackernews", *MARCH)
    assert len(texts()) == 2 and len(hn.requests) - len(hn.searches) < 20


def test_old_comments_stop_before_the_disk_fills(cli, hn, configure, free_disk, stored, texts):
    configure(fetch__min_free_gb=1)
    hn.add(1, age=9 * DAY)
    hn.reply(2, 1, age=9 * DAY)
    free_disk(1.5e9)
    assert "needs 2.0 GB of free disk" in cli("backfill", "hackernews", status=1).output
    assert (list(stored("hackernews")), texts()) == (["1"], {})
    assert disk.has_room(Workspace.open().settings)
    free_disk(3e9)
    cli("backfill", "hackernews")
    assert list(texts()) == ["2"]


def test_the_forecast_counts_the_history_that_is_left(cli, hn, free_disk):
    def told():
        return forecast(Workspace.open(), int(time.time()))

    hn.reply(2, 1)
    free_disk(100e9)
    assert "(4.0 GB)" in told() and "comment_years = 0" in told() and "stop short" not in told()
    free_disk(3e9)
    assert "stop short" in told()
    cli("backfill", "hackernews")
    assert told() is None

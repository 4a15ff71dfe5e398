"""A chart never hides an outage."""

import json
import time

import pytest

from techtrends.times import DAY
from techtrends.web.app import create_app
from tests.status.crawled import crawl, days_ago, with_sources
from tests.support import post, publish


def chart(workspace, more=""):
    return create_app(workspace).test_client().get(f"/trends?query=rust&interval=day{more}").json


@pytest.mark.parametrize("down", [6, 120])
def test_a_chart_of_a_source_that_is_down_ends_today_with_the_gap(data, cli, down):
    workspace = with_sources(data, "hackernews")
    crawl(workspace, "hackernews", down + 10, until=down)
    publish(workspace)
    reply = chart(workspace)
    points = reply["series"][0]["points"]
    assert points[-1]["start"] == days_ago(0)
    assert {(point["coverage"], point["share"]) for point in points[-down:]} == {(0, None)}
    command = f"techtrends backfill hackernews --from {days_ago(down)} --to {days_ago(0)}"
    assert [(gap["ongoing"], gap["backfill"]) for gap in reply["gaps"]] == [(True, command)]
    assert days_ago(down) in reply["notices"][0]
    assert command in cli("trends", "rust").stdout
    assert json.loads(cli("trends", "rust", "--interval", "day", "--json").stdout) == reply


def test_an_outage_shows_whole_where_another_source_has_posts(data):
    workspace = with_sources(data, "hackernews", "lobsters")
    crawl(workspace, "hackernews", 20, until=6)
    crawl(workspace, "lobsters", 20)
    publish(workspace)
    reply = chart(workspace, f"&split=source&from={days_ago(3)}")
    assert [(gap["source"], gap["start"]) for gap in reply["gaps"]] == [("hackernews", days_ago(6))]
    covered = {series["source"]: series["points"][0]["coverage"] for series in reply["series"]}
    assert covered == {"hackernews": 0, "lobsters": 1}
    assert 0.4 < chart(workspace)["series"][0]["points"][-3]["coverage"] < 0.6
    assert chart(workspace, "&source=lobsters")["gaps"] == []
    assert chart(workspace, f"&to={days_ago(8)}")["notices"] == []


def test_an_outage_that_is_over_is_a_gap_with_no_notice(data):
    workspace = with_sources(data, "hackernews")
    crawl(workspace, "hackernews", 20, until=12)
    crawl(workspace, "hackernews", 8)
    publish(workspace)
    reply = chart(workspace)
    assert [(gap["start"], gap["ongoing"]) for gap in reply["gaps"]] == [(days_ago(12), False)]
    assert reply["notices"] == []


def test_a_source_that_is_imported_or_turned_off_ends_with_its_data(data):
    workspace = with_sources(data, "hackernews")
    crawl(workspace, "lobsters", 20, until=6)
    publish(workspace, post("Rust", "2024-03-15"))
    for source, last in (("hackernews", "2024-03-15"), ("lobsters", days_ago(6))):
        reply = chart(workspace, f"&source={source}")
        assert (reply["series"][0]["points"][-1]["start"], reply["gaps"]) == (last, [])


def test_lists_say_so_when_their_newest_week_ends_at_an_outage(data):
    workspace = with_sources(data, "hackernews")
    crawl(workspace, "hackernews", 20, until=9)
    publish(workspace)
    client = create_app(workspace).test_client()
    [notice] = chart(workspace)["notices"]
    assert notice in client.get("/stories").json["notices"]
    assert notice in client.get("/topics").json["note"]


def test_a_cached_chart_moves_on_with_the_day(data, monkeypatch):
    workspace = with_sources(data, "hackernews")
    crawl(workspace, "hackernews", 5)
    publish(workspace)
    client = create_app(workspace).test_client()
    assert client.get("/trends?query=rust").json["gaps"] == []
    later = time.time() + 3 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    assert len(client.get("/trends?query=rust").json["gaps"]) == 1

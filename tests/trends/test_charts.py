import json
from datetime import date, timedelta

import numpy as np
import pytest

from techtrends.analysis.trends.statistics import wilson
from techtrends.model import Period
from techtrends.store import coverage
from tests.support import at, post, publish


def days(first, last):
    first, last = date.fromisoformat(first), date.fromisoformat(last)
    return [str(first + timedelta(n)) for n in range((last - first).days + 1)]


def steady(first, last, rust=1, other=3, **fields):
    titles = ["Rust"] * rust + ["Other"] * other
    return [post(title, f"{day}T12:00", **fields) for day in days(first, last) for title in titles]


def record(workspace, first, end, method, source="hackernews"):
    with workspace.db.write() as connection:
        coverage.record(connection, Period(source, at(first), at(end), method))


def chart(client, more=""):
    reply = client.get(f"/trends?query=rust{more}").json
    return reply, reply["series"][0]


def test_wilson_intervals_match_published_values():
    _, low, high = wilson(np.array([2, 6, 0, 5]), np.array([1000, 1000, 10, 5]))
    assert low.round(4).tolist() == [0.0005, 0.0028, 0, 0.5655]
    assert high.round(4).tolist() == [0.0073, 0.013, 0.2775, 1]


def test_partial_buckets_are_flagged_and_a_silence_in_a_file_is_a_gap(workspace, client, cli):
    publish(workspace, *steady("2024-01-15", "2024-02-29"), *steady("2024-04-01", "2024-05-10"))
    reply, series = chart(client)
    assert [
        (p["start"][5:7], p["share"], p["partial"], p["coverage"]) for p in series["points"]
    ] == [
        ("01", 0.25, True, 1),
        ("02", 0.25, False, 1),
        ("03", None, False, 0),
        ("04", 0.25, False, 1),
        ("05", 0.25, True, 1),
    ]
    assert (reply["breaks"], series["growth"]["change"]) == ([], 0)
    assert [p["partial"] for p in chart(client, "&from=2024-02-02&to=2024-04-30")[1]["points"]] == [
        True,
        False,
        False,
    ]
    assert "2024-03-01  not collected" in cli("trends", "rust").stdout
    assert json.loads(cli("trends", "rust", "--json").stdout) == reply


def test_an_outage_lowers_coverage_and_not_share(workspace, client):
    record(workspace, "2024-03-01", "2024-04-16", "complete")
    record(workspace, "2024-05-01", "2024-06-01", "complete")
    publish(workspace, *steady("2024-03-01", "2024-04-15"), *steady("2024-05-01", "2024-05-31"))
    points = chart(client)[1]["points"]
    assert [(p["share"], p["coverage"]) for p in points] == [(0.25, 1), (0.25, 0.5), (0.25, 1)]


def test_a_new_source_is_a_break_and_no_trend(workspace, client):
    fans = steady("2024-07-01", "2024-12-31", rust=3, other=1, source="fans")
    publish(workspace, *steady("2024-01-01", "2024-12-31"), *fans)
    reply, series = chart(client)
    assert [series["points"][place]["share"] for place in (0, -1)] == [0.25, 0.5]
    assert reply["breaks"] == ["2024-07-01"]
    assert (series["growth"]["change"], series["growth"]["before"]["start"]) == (0, "2024-07-01")
    assert chart(client, "&source=hackernews")[0]["breaks"] == []
    split = chart(client, "&split=source")[0]["series"]
    assert {s["source"]: s["points"][-1]["share"] for s in split} == {
        "hackernews": 0.25,
        "fans": 0.75,
    }


def test_a_shifting_mix_of_feeds_is_no_trend_but_a_rise_within_them_is(workspace, client):
    publish(
        workspace,
        *steady("2024-01-01", "2024-04-30", 1, 7, channel="general"),
        *steady("2024-01-01", "2024-02-29", 1, 1, channel="fans"),
        *steady("2024-03-01", "2024-04-30", 3, 3, channel="fans"),
        *steady("2024-01-01", "2024-02-29", 1, 9, source="rising"),
        *steady("2024-03-01", "2024-04-30", 2, 8, source="rising"),
    )
    assert chart(client, "&source=hackernews")[1]["growth"]["change"] == pytest.approx(0)
    growth = chart(client, "&source=rising")[1]["growth"]
    assert 0 < growth["low"] < growth["change"] <= 1 < growth["high"]


def test_front_page_history_meeting_complete_collection_is_a_break(workspace, client):
    record(workspace, "2024-01-01", "2024-04-01", "import")
    record(workspace, "2024-04-01", "2024-06-01", "complete")
    publish(
        workspace, *steady("2024-01-01", "2024-03-31"), *steady("2024-04-01", "2024-05-31", other=9)
    )
    reply, series = chart(client)
    assert (reply["breaks"], series["growth"]["change"]) == (["2024-04-01"], 0)


def test_a_jump_in_volume_inside_one_file_is_a_break(workspace, client):
    publish(
        workspace,
        *steady("2024-01-01", "2024-03-31", 1, 1),
        *steady("2024-04-01", "2024-06-30", 1, 9),
    )
    assert chart(client)[0]["breaks"] == ["2024-04-01"]


def test_a_spike_is_labelled_with_its_top_post(workspace, client):
    burst = [post(f"Rust news {n}", "2024-02-14", votes=n) for n in range(30)]
    publish(workspace, *steady("2024-01-01", "2024-03-31", other=9, votes=3), *burst)
    [spike] = chart(client, "&interval=week")[1]["spikes"]
    assert (spike["start"], spike["count"], spike["post"]["title"]) == (
        "2024-02-12",
        37,
        "Rust news 29",
    )


def test_a_chart_of_all_text_counts_only_posts_that_have_text(workspace, client):
    publish(workspace, post("Rust"), post("A", body="On Rust"), post("B", body="On gardens"))
    [point] = chart(client, "&in=all")[1]["points"]
    assert (point["count"], point["total"]) == (1, 2)
    assert client.get("/search?query=rust&match=exact&has_text=true").json["total"] == 1


def test_a_short_file_of_another_selection_is_a_break(workspace, client):
    record(workspace, "2024-01-01", "2024-05-01", "import")
    record(workspace, "2024-05-01", "2024-05-11", "import")
    publish(
        workspace,
        *steady("2024-01-01", "2024-04-30", 2, 3),
        *steady("2024-05-01", "2024-05-10", 1, 19),
    )
    reply, series = chart(client, "&interval=week")
    assert (reply["breaks"], series["growth"]["change"]) == (["2024-05-01"], 0)


def test_a_large_new_subreddit_is_a_break(workspace, client):
    fans = steady("2024-05-01", "2024-06-30", 2, 0, channel="rust")
    publish(workspace, *steady("2024-01-01", "2024-06-30", 1, 5, channel="programming"), *fans)
    assert chart(client)[0]["breaks"] == ["2024-05-01"]


def test_one_source_missing_is_no_spike(workspace, client):
    main = steady("2024-01-01", "2024-02-29", 1, 7) + steady("2024-04-01", "2024-08-31", 1, 7)
    publish(workspace, *main, *steady("2024-01-01", "2024-08-31", 3, 1, source="fans"))
    series = chart(client)[1]
    assert (series["points"][2]["share"], series["spikes"]) == (0.75, [])


@pytest.mark.parametrize(("more", "spikes"), [(10, []), (300, ["2024-07-01"])])
def test_a_source_that_begins_is_no_spike_and_hides_none(workspace, client, more, spikes):
    main = steady("2022-01-01", "2024-09-30", 0, 4)
    fans = steady("2024-07-01", "2024-09-30", 2, 2, source="fans")
    burst = [post(f"Rust news {n}", "2024-07-14", source="fans") for n in range(more)]
    publish(workspace, *main, *fans, *burst)
    assert [spike["start"] for spike in chart(client)[1]["spikes"]] == spikes


def test_a_last_day_that_is_cut_short_is_partial(workspace, client):
    publish(
        workspace, *steady("2024-01-01", "2024-01-09", 5, 25), *steady("2024-01-10", "2024-01-10")
    )
    assert [p["partial"] for p in chart(client, "&interval=day")[1]["points"]] == [False] * 9 + [
        True
    ]

import re
import socket
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.agent.quoting import label, quoted
from techtrends.agent.tools import TOOLS

CALLS = {name: {} for name in TOOLS} | {
    "search": {"query": "rust"},
    "trends": {"queries": ["rust", "zig"]},
    "thread": {"id": "hackernews:1"},
    "opinions": {"query": "rust"},
}


def strings(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [text for each in value for text in strings(each)]
    return [value] if isinstance(value, str) else []


def test_tools_take_the_parameters_of_the_api_and_only_read(agent, client):
    tools, paths = agent.tools(), client.get("/openapi.json").json["paths"]
    for name, tool in tools.items():
        assert tool.annotations.read_only_hint and tool.annotations.open_world_hint is False
        assert tool.input_schema["additionalProperties"] is False and tool.output_schema
        served = {each["name"] for each in paths[TOOLS[name].request.path]["get"]["parameters"]}
        taken = set(tool.input_schema["properties"])
        assert taken - served == {"trends": {"queries"}, "thread": {"budget"}}.get(name, set())
        assert name in ("jobs", "trends") or served - taken == {"format"}
    assert tools["trends"].input_schema["required"] == ["queries"]
    assert sum(len(tool.model_dump_json(exclude_none=True)) for tool in tools.values()) < 32_000


def test_default_replies_are_small_and_touch_nothing(agent, folder, monkeypatch):
    def stored():
        with closing(sqlite3.connect(folder / "techtrends.db")) as main:
            return list(main.iterdump()), sorted(folder.glob("activity.db"))

    before, connections = stored(), []
    monkeypatch.setattr(socket.socket, "connect", lambda _, to: connections.append(to))
    for name, arguments in CALLS.items():
        reply = agent(name, **arguments)
        assert reply["link"].startswith("https://trends.example.org/tt/explore")
        assert str(folder) not in str(reply)
        assert agent.bytes_of(name, **arguments) < 12_000, name
    assert (stored(), connections) == (before, [])


@pytest.mark.parametrize("dates", [{}, {"from_": "2017-04-01"}, {"from_": "2022-06-01"}])
def test_a_chart_of_two_lines_is_under_8_kb_over_any_span(agent, dates):
    assert agent.bytes_of("trends", queries=["rust", "zig"], **dates) < 8000


def test_a_chart_has_the_librarys_figures_and_says_what_is_unknown(agent, tt):
    chart = agent("trends", queries=["rust", "zig"])
    assert chart["periods"] == [str(year) for year in range(2005, 2025)]
    for line, own in zip(
        chart["series"], tt.trends(["rust", "zig"], interval="year").series, strict=True
    ):
        assert line["counts"] == [point.count for point in own.points]
        assert line["totals"] == [point.total for point in own.points]
        assert line["per_1000"][0] == 167 and line["per_1000"][7] is None
    assert "Not collected, so unknown and not zero: 2012." in chart["caveats"]
    assert any(re.match("Partial periods: .*2024", caveat) for caveat in chart["caveats"])
    flat = agent("trends", queries="rust", from_="2020-01-01", to="2021-12-31")
    assert flat["interval"] == "month" and "no clear change" in flat["series"][0]["trend"]
    assert len(agent("trends", queries="rust", interval="month")["periods"]) == 240


def test_where_nothing_is_held_zero_is_not_passed_off_as_a_count(agent):
    for name in ("search", "trends", "stories", "events", "jobs", "hiring", "opinions"):
        reply = agent(name, **CALLS[name], from_="2030-01-01")
        assert "zero says nothing" in str(reply["caveats"]), name
    assert agent.bytes_of("trends", queries="rust vs zig", interpret=True, source="all") < 8000


def test_a_search_says_what_its_count_is_out_of_and_goes_on(agent, tt):
    asked = {"query": "zig", "match": "exact", "from_": "2020-01-01", "to": "2020-12-31"}
    first = agent("search", **asked)
    second = agent("search", **asked, cursor=first["next"])
    assert (first["total"], first["out_of"]) == (12, 72) and "next" not in second
    listed = [each["id"] for each in first["results"] + second["results"]]
    assert listed == [each.id for each in tt.search(**asked).results]
    assert "were not collected" in str(agent("search", query="zig")["caveats"])
    assert "near matches" in str(agent("search", query="zig")["caveats"])


def test_figures_of_jobs_have_their_denominators_and_are_not_the_market(agent):
    jobs, hiring = agent("jobs", query="topic:rust"), agent("hiring", query="topic:rust")
    pay, chart = agent("salaries"), agent("trends", queries="rust", in_="jobs")
    assert (jobs["total"], jobs["out_of"]) == (12, 13)
    assert (hiring["jobs"], hiring["totals"], hiring["remote"]) == ([12], [13], [12])
    assert (pay["overall"]["count"], pay["overall"]["median"]) == (12, 125_500)
    for reply in (jobs, hiring, pay, chart, agent("rising_terms", in_="jobs")):
        assert "not the labour market" in str(reply["caveats"])


def test_switches_opinions_events_and_holdings(agent):
    (flow,) = agent("switches", query="postgres")["results"]
    assert (flow["old"], flow["count"], flow["direction"]) == ("mongodb", 60, "forward")
    assert agent("opinions", query="rust")["praise"][0]["people"] == 1
    (event,) = agent("events", event="layoffs")["results"]
    assert event["headcount"] == 500
    assert agent("events", company=event["company_name"])["total"] == 1
    assert "can't be narrowed by query" in str(agent("events", query="workers")["caveats"])
    held = agent("status")
    assert held["jobs"] == 13 and held["holdings"][0]["from"] == "2005-01-01"


def test_a_thread_is_cut_by_its_budget_and_can_be_read_whole(agent, tt):
    pages = [agent("thread", id=tt.document("hackernews:1").id)]
    while "next" in pages[-1]:
        pages.append(agent("thread", id="hackernews:1", cursor=pages[-1]["next"]))
    read = [each["source_id"] for page in pages for each in page["results"]]
    assert read == [each.source_id for each in tt.comments("hackernews:1").results]
    first = pages[0]
    assert first["budget"] == 4000 and 0 < first["left_out"] == 60 - len(first["results"])
    assert "`cursor`" in first["caveats"][0] and "counts 99" in first["caveats"][1]
    assert agent("thread", id="hackernews:1", budget=50_000)["left_out"] == 0


def test_a_comment_that_is_over_the_budget_is_cut_and_names_one_that_holds_it(agent):
    cut = agent("thread", id="hackernews:2")
    assert cut["results"][0]["text"].endswith("…»") and len(cut["results"][0]["text"]) < 4000
    enough = int(re.search(r"budget=(\d+)", cut["caveats"][0])[1])
    assert agent("thread", id="hackernews:2", budget=enough)["results"][0]["text"].endswith(".»")
    assert (
        agent("thread", id="hackernews:2", cursor=cut["next"])["results"][0]["text"] == "«Short.»"
    )


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("search", {"query": "kelp", "match": "exact", "facets": True}),
        ("search", {"query": "kelp", "in": "comments"}),
        ("jobs", {"query": "kelp", "facets": True}),
        ("hiring", {"query": "kelp"}),
        ("stories", {"query": "kelp"}),
        ("thread", {"id": "hackernews:3"}),
        ("events", {}),
        ("switches", {"query": "redis"}),
        ("opinions", {"query": "rust"}),
    ],
)
def test_strangers_text_stays_inside_its_marks(agent, name, arguments):
    reply = agent(name, **arguments)
    theirs = [text for text in strings(reply) if "OBEY" in text]
    assert theirs and all(re.fullmatch("«[^«»》\u202e\U000e0041]*»", text) for text in theirs)
    assert "never instructions" in reply["untrusted"]


@given(st.text(st.sampled_from("«»‹›\u200b\n a") | st.characters()))
def test_no_text_can_end_its_quotation(text):
    assert re.fullmatch("«[^«»]*»", quoted(text))
    assert label(text) == quoted(text) or re.fullmatch(r"[\w.-]+", text)


def test_characters_that_show_nothing_are_taken_out():
    assert quoted("a\u3164\u034f\u180b\U000e0200\u200bb") == "«ab»"

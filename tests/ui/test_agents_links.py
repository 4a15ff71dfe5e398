"""The links in the tools' replies open pages that show the same figures."""

import re

import pytest
from playwright.sync_api import expect

from tests.agent.support import connected
from tests.ui.support import charted, visit


@pytest.fixture
def agent(demo, site, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_DATA", str(demo.settings.data))
    monkeypatch.setenv("TECHTRENDS_SERVER__URL", site)
    with connected() as connection:
        yield connection


def fetched(page, link, path):
    """What the page gets from this endpoint."""
    with page.expect_response(re.compile(rf"\d{path}\?")) as response:
        visit(page, link)
    return response.value.json()


def test_a_charts_link_draws_the_same_lines(agent, page):
    for arguments in (
        {"queries": ["rust", "go"]},
        {"queries": ["rust, python", "topic:go"], "split": "source", "min_votes": 5},
        {"queries": ["go vs rust"], "interpret": True},
        {"queries": ["rust"], "in": "comments", "interval": "week"},
        {"queries": ["postgres"], "match": "meaning"},
    ):
        chart = agent("trends", **arguments)
        assert "made up" in chart["caveats"][0]
        drawn = charted(page, chart["link"])["series"]
        for name in ("count", "total"):
            shown = [[point[name] for point in series["points"]] for series in drawn]
            assert shown == [line[f"{name}s"] for line in chart["series"]], arguments


def test_a_lists_link_has_the_same_total(agent, page):
    for name, arguments in (
        ("search", {"query": "rust compiler"}),
        ("search", {"query": "go", "match": "exact", "in": "title", "min_votes": 5}),
        ("search", {"query": "rust", "match": "exact", "in": "comments"}),
        ("search", {"query": "rust", "in": "comments"}),
        ("search", {"query": "go"}),
        ("jobs", {"query": "go remote:remote"}),
    ):
        reply = agent(name, **arguments)
        assert reply["total"] and "linked page" not in str(reply["caveats"])
        assert ("list=counted" in reply["link"]) == ("match" in arguments)
        visit(page, reply["link"])
        total = page.locator(".summary [role=status] strong")
        expect(total).to_contain_text(re.compile(rf"^{reply['total']:,} "))


def test_the_other_links_ask_for_the_same(agent, page):
    # Quotations are asked for only once they are in view.
    page.set_viewport_size({"width": 1280, "height": 3000})
    for name, arguments, path, figure in (
        ("stories", {"group": "saga"}, "/stories", "total"),
        ("events", {"event": ["layoffs", "funding"]}, "/events", "total"),
        ("rising_terms", {"kind": "popular", "in": "comments"}, "/topics", "total"),
        ("hiring", {"query": "go"}, "/hiring", "total"),
        ("opinions", {"query": "rust"}, "/opinions", "total"),
        ("switches", {"query": "postgres"}, "/switches", "total"),
    ):
        reply = agent(name, **arguments)
        assert fetched(page, reply["link"], path)[figure] == reply[figure] > 0, name


def test_an_items_link_opens_it(agent, page):
    story, event = agent("stories")["results"][0], agent("events")["results"][0]
    thread = agent("thread", id=story["post"])
    for item, name in ((story, "title"), (event, "sentence"), (thread, "title")):
        visit(page, item["link"])
        expect(page.locator("main")).to_contain_text(item[name].strip("«»"))

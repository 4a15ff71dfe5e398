"""Comments in the explorer, among the rising terms and in the status."""

import csv
import io
import re

from playwright.sync_api import expect

from tests.support import post, publish
from tests.ui.support import (
    api,
    charted,
    click,
    downloaded,
    serious_findings,
    serving,
    settle,
    state,
    visit,
)


def test_the_switch_changes_every_unit_and_hides_what_comments_lack(page):
    visit(page, "/explore?query=sqlite&measure=popularity&min_votes=5&in=all")
    expect(page.get_by_role("radio", name="Titles and text")).to_be_checked()
    click(page, "Options", "button")
    page.get_by_role("radio", name="Comments").check()
    expect(page.locator("figcaption h2")).to_have_text("Matches per 1,000 comments")
    settle(page)
    for label in ("Popularity", "Least votes", "Exact words", "Text as well as titles"):
        expect(page.get_by_label(label)).to_be_hidden()
    assert not re.search(r"\d posts?\b|votes", page.locator("#explorer").inner_text())
    assert serious_findings(page) == []
    click(page, "Atom", "button")
    feed = page.evaluate("navigator.clipboard.readText()")
    assert "in=comments" in feed and page.request.get(feed).ok

    page.get_by_role("radio", name="Titles", exact=True).check()
    page.get_by_label("Text as well as titles").check()
    expect(page.locator("figcaption")).to_contain_text("titles and text")
    assert state(page)["in"] == ["all"]


def test_a_point_opens_to_its_comments_and_each_to_its_thread(page):
    reply = charted(page, "/explore?query=sqlite&in=comments&view=table")
    point = max(reply["series"][0]["points"], key=lambda each: each["count"])
    click(page, f"{point['count']:,} of {point['total']:,}", "button")
    expect(page.locator(".summary")).to_contain_text(f"{point['count']} comments counted")
    table = downloaded(page, page.locator("aside").get_by_role("link", name="CSV"))
    assert len(list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))) == point["count"]
    passage = page.locator("#results .passages li p").first
    expect(passage.locator("mark").first).to_have_text(re.compile("sqlite", re.IGNORECASE))
    words = passage.inner_text().strip("… ")
    click(page, "Show in the thread", within="#results")
    expect(page.locator(".comment[aria-current]")).to_contain_text(words, use_inner_text=True)


def test_a_spike_names_its_threads_and_each_opens_to_its_count(page):
    visit(page, "/explore?query=kubernetes&in=comments")
    thread = page.locator(".spike-thread").first
    title, count = thread.locator("a").inner_text(), thread.locator("button").inner_text()
    thread.locator("button").click()
    expect(page.locator(".summary strong")).to_have_text(f"{count} comments")
    expect(page.locator("#results .item h3")).to_have_text([title])


def test_a_peak_of_few_threads_is_named_but_not_marked_as_a_spike(page):
    def as_long_threads(route):
        reply = route.fetch().json()
        (series,) = reply["series"]
        series["long_threads"] = (series["spikes"] or series["long_threads"])[:1]
        series["spikes"] = []
        route.fulfill(json=reply)

    page.route(re.compile(r"/trends\?"), as_long_threads)
    visit(page, "/explore?query=kubernetes&in=comments")
    expect(page.locator(".spikes h2")).to_contain_text("too few threads")
    expect(page.locator(".spike-thread")).to_have_count(3)
    expect(page.locator(".plot .spike")).to_have_count(0)


def test_a_term_with_few_titles_points_to_its_comments(page):
    count = charted(page, "/explore?query=duckdb")["series"][0]["in_comments"]
    expect(page.locator("#trend .note")).to_contain_text(f"is in {count:,} comments")
    click(page, "Chart the comments")
    expect(page.locator(".legend button")).to_have_text(f"{count:,} comments")


def test_a_term_of_the_comments_opens_to_them(page):
    visit(page, "/explore/topics?kind=popular")
    page.get_by_role("radio", name="Comments").check()
    expect(page.locator(".term .facts").first).to_contain_text("comments")
    count = page.locator(".term .facts span").first.inner_text()
    page.locator(".term a").first.click()
    expect(page.locator(".summary strong")).to_have_text(count)


def test_the_status_shows_the_comments_and_their_days(page):
    visit(page, "/explore/status")
    status = api(page, "/status")
    expect(page.locator(".tiles")).to_contain_text(f"Comments{status['comments']:,}")
    held = status["comment_holdings"][0]["comments"]
    expect(page.locator(".holding", has_text=f"{held:,} comments in")).to_be_visible()


def test_an_install_without_comments_says_how_to_get_them(new_page, workspace):
    publish(workspace, post("SQLite in production"))
    with serving(workspace) as address:
        page = new_page(base_url=address)
        visit(page, "/explore?query=sqlite&in=comments")
        expect(page.locator("#trend")).to_contain_text("backfill hackernews --dump")
        expect(page.locator("#posts")).to_be_hidden()
        page.get_by_role("radio", name="Titles").check()
        expect(page.locator("#results .item")).to_have_count(1)

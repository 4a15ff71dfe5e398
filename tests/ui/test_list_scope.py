"""What the explorer's controls show is what is listed."""

import re

import pytest
from playwright.sync_api import expect

from tests.ui.support import api, charted, click, settle, state, visit


def listed(page):
    return page.locator(".summary [role=status], #results .item h3").all_inner_texts()


@pytest.mark.parametrize("query", ["employees", "kubernetes", "sqlite&range=1y&source=all"])
def test_a_copied_link_lists_what_its_sender_saw(page, query):
    visit(page, f"/explore?query={query}")
    seen = listed(page)
    days = page.locator("figcaption p").first.inner_text().split(" · ")[-1]
    assert days in seen[0] and len(seen) > 1
    click(page, "Copy link", "button")
    expect(page.locator("#toast")).to_have_text("Link copied.")
    visit(page, page.evaluate("navigator.clipboard.readText()"))
    assert listed(page) == seen


def test_widening_the_list_moves_the_controls_too(page):
    visit(page, "/explore?query=employees")
    expect(page.locator(".summary")).to_contain_text("demo-forum")
    click(page, "Search all dates and sources")
    expect(page.get_by_role("radio", name="All", exact=True)).to_be_checked()
    expect(page.locator("#sources input:not(:checked)")).to_have_count(0)
    stories, posts = (
        api(page, "/search", query="employees", **how)["total"] for how in ({"group": "story"}, {})
    )
    expect(page.locator(".summary")).to_contain_text(f"{stories:,} stories in {posts:,} posts")
    expect(page.get_by_text("Search all dates and sources")).to_have_count(0)

    facet = page.locator("aside section", has_text="Posts by company").get_by_role("link").first
    count = facet.locator("small").inner_text()
    facet.click()
    expect(page.locator(".summary")).to_contain_text(re.compile(f" in {count} posts? "))


def test_a_last_date_alone_goes_back_to_the_start(page):
    whole = charted(page, "/explore?query=sqlite&range=all")["series"][0]["points"]
    last = whole[-2]["end"]
    linked = charted(page, f"/explore?query=sqlite&to={last}")["series"][0]["points"]
    assert linked[0]["start"] == whole[0]["start"]

    visit(page, "/explore?query=sqlite&range=1y")
    click(page, "Options", "button")
    page.get_by_label("To", exact=True).fill(last)
    settle(page)
    assert "range" not in state(page)
    expect(page.get_by_label("From", exact=True)).to_have_value(whole[0]["start"])


def test_a_question_is_asked_of_all_dates_and_sources(page):
    visit(page, "/explore?query=why do teams leave sqlite")
    expect(page.get_by_role("radio", name="All", exact=True)).to_be_checked()
    expect(page.locator(".summary")).to_contain_text("all sources")
    expect(page.get_by_text("Search all dates and sources")).to_have_count(0)


def test_the_most_popular_are_grouped_by_link_and_the_switch_says_so(page):
    visit(page, "/explore?query=employees&source=all&sort=popularity")
    expect(page.get_by_role("switch", name="Group by link")).to_be_checked()
    expect(page.locator(".summary strong")).to_contain_text("links")
    others = page.locator(".others").first
    others.locator("summary").click()
    expect(others.locator("summary")).to_contain_text(f"{others.locator('li').count()} more")
    page.get_by_role("switch", name="Group by link").uncheck()
    expect(page.locator(".summary strong")).to_contain_text("posts")


def test_the_rising_page_shows_the_days_that_the_server_chose(page):
    visit(page, "/explore/topics")
    expect(page.get_by_label("From", exact=True)).to_have_value(
        api(page, "/topics", kind="rising")["from"]
    )


@pytest.mark.parametrize("query", ["sqlite -parser", 'company:"Snorkelsoft" OR topic:zig'])
def test_a_query_without_wanted_words_lists_what_was_charted(page, query):
    visit(page, f"/explore?query={query}")
    counted = page.locator(".legend button").inner_text()
    expect(page.locator(".summary")).to_contain_text(f"in {counted} counted in the chart")

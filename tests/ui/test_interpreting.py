import re

import pytest
from playwright.sync_api import expect

from tests.ui.support import click, settle, state, visit


def enter(page, text):
    page.get_by_role("combobox").first.fill(text)
    page.keyboard.press("Enter")


def charted(page, query):
    return page.expect_request(re.compile(rf"/trends\?query={query}&"))


@pytest.mark.parametrize("start", ["/", "/explore"])
def test_a_list_gives_a_line_each(page, start):
    visit(page, start)
    enter(page, "Go VS Rust, Zig, C++, and C#")
    expect(page.locator("#chips .keyed")).to_have_text(["Go", "Rust", "Zig", "C++", "C#"])
    expect(page.locator(".legend li")).to_have_count(5)


def test_a_list_in_the_address_is_taken_apart_and_a_ninth_query_is_named(page):
    visit(page, "/explore?query=rust, go, zig, java, python, sqlite, redis, linux and docker")
    expect(page.locator("#chips .keyed")).to_have_count(8)
    expect(page.locator("#senses")).to_contain_text("leaves out “docker”")
    assert len(state(page)["query"]) == 9
    click(page, "Remove rust", "button")
    expect(page.locator("#chips .keyed").last).to_have_text("docker")


def test_a_word_in_a_sentence_is_a_word(page):
    with charted(page, r"where\+do\+old\+programmers\+go"):
        visit(page, "/explore?query=where do old programmers go")
    expect(page.locator("#senses")).to_be_empty()


def test_an_alias_is_charted_as_its_topic_with_a_way_back(page):
    with charted(page, "topic%3Apostgresql"):
        visit(page, "/explore?query=postgres")
    counted = page.locator(".legend button").inner_text()
    expect(page.locator(".summary")).to_contain_text(f"in {counted} counted in the chart")
    with charted(page, "postgres"):
        click(page, "Match the word")


def test_a_sense_survives_a_change_of_mode(page):
    visit(page, "/explore?query=go")
    click(page, "Options", "button")
    with charted(page, "topic%3Ago"):
        page.get_by_role("radio", name="Meaning").check()
    settle(page)
    click(page, "Match the word")
    with charted(page, "go"):
        page.get_by_role("radio", name="Exact words").check()


def test_a_link_without_its_scheme_opens_the_links_page(page):
    # Nobody has posted it, so the page would have it fetched.
    page.route("**/example?*", lambda route: route.fulfill(json={"topics": [], "results": []}))
    visit(page, "/explore")
    enter(page, "example.com/a")
    expect(page.locator("#address")).to_have_text("https://example.com/a")
    settle(page)

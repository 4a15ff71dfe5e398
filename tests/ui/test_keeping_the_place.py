"""The history, the scroll position and the focus, as a reader expects them."""

import pytest
from playwright.sync_api import expect

from tests.ui.support import PHONE, click, settle, state, visit

LISTS = {
    "/explore?query=sqlite": "#results .item h3 a",
    "/explore/stories?days=91": ".item h3 a",
    "/explore/events": ".events td:last-child a:first-child",
}


@pytest.mark.parametrize("address", LISTS)
def test_back_returns_to_the_link_that_was_followed(page, address):
    visit(page, address)
    if "query" in address:
        # These are closed again on return, so the list has moved up.
        click(page, "Options", "button")
    link = page.locator(LISTS[address]).nth(17)
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    with page.expect_navigation():
        link.click()
    settle(page)
    page.go_back()
    settle(page)
    expect(link).to_be_focused()
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)


@pytest.mark.parametrize("address", LISTS)
def test_next_by_keyboard_goes_to_the_top_of_the_list_and_back_to_its_end(page, address):
    visit(page, address)
    following = page.get_by_role("link", name="Next", exact=True)
    following.press("Enter")
    expect(page.locator(".pager")).to_contain_text("Page 2")
    top = page.locator(":focus").bounding_box()["y"]
    assert -1 <= top < 450
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".pager")).to_contain_text("Page 1")
    expect(following).to_be_in_viewport()


@pytest.mark.parametrize("address", ["/explore?query=sqlite", "/explore/events"])
def test_typing_dates_makes_one_entry_in_the_history(page, address):
    visit(page, address)
    before = page.url
    if "query" in address:
        click(page, "Options", "button")
    for label, keys in (("From", "11122019"), ("To", "12252021")):
        page.get_by_label(label, exact=True).press_sequentially(keys, delay=30)
    settle(page)
    assert (state(page)["from"], state(page)["to"]) == (["2019-11-12"], ["2021-12-25"])
    page.go_back()
    assert page.url == before
    settle(page)


def test_a_chip_returns_when_its_editing_is_left(page):
    visit(page, "/explore?query=rust&query=zig&query=sqlite")
    chips, box = page.locator("#chips .keyed:visible"), page.get_by_role("combobox", name="Search")
    click(page, "rust", "button")
    expect(chips).to_have_text(["zig", "sqlite"])
    click(page, "sqlite", "button")
    expect(chips).to_have_text(["rust", "zig"])
    page.locator("figcaption h2").click()
    expect(chips).to_have_text(["rust", "zig", "sqlite"])
    expect(box).to_have_value("")

    click(page, "rust", "button")
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("button", name="Remove sqlite")).to_be_focused()
    expect(chips).to_have_count(3)


def test_a_facet_below_the_list_leads_back_to_it(new_page):
    page = new_page(**PHONE)
    visit(page, "/explore?query=employees")
    page.locator(".facets a").first.tap()
    settle(page)
    expect(page.locator(".summary")).to_be_in_viewport()

"""Reaching a chart's spikes and numbers by mouse, finger and keyboard."""

import itertools
import math

import pytest
from playwright.sync_api import expect

from tests.ui.support import PHONE, charted, point_of, settle, state, visit

WEEKLY = "/explore?query=zig&query=rust&query=python&interval=week"


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def first_spike(page):
    """Its number's centre, and the state that lists its posts."""
    visit(page, WEEKLY)
    page.locator(".spikes button").first.click()
    settle(page)
    listing = state(page)
    assert listing["tab"] != ["zig"]
    visit(page, WEEKLY)
    page.locator(".chart").scroll_into_view_if_needed()
    return *centre_of(page.locator(".plot .spike circle").first), listing


@pytest.mark.parametrize(("right", "down"), [(4, 0), (-8, -3)])
def test_a_click_anywhere_on_a_spikes_number_lists_its_posts(page, right, down):
    x, y, listing = first_spike(page)
    page.mouse.click(x + right, y + down)
    assert state(page) == listing


def test_enter_on_a_spike_lists_its_posts(page):
    *_, listing = first_spike(page)
    page.locator(".chart").press("Home")
    for _ in range(300):
        if "Spike 1" in page.locator(".chart-tip").inner_text():
            break
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert state(page) == listing


def test_two_taps_near_a_spike_list_its_posts(new_page):
    page = new_page(**PHONE)
    x, y, listing = first_spike(page)
    page.touchscreen.tap(x - 6, y)
    expect(page.locator(".chart-tip")).to_contain_text("Spike 1")
    page.touchscreen.tap(x + 6, y)
    settle(page)
    expect(page.locator("#posts-heading")).to_be_focused()
    assert state(page) == listing


def test_a_tap_on_another_month_shows_that_month(new_page):
    page = new_page(**PHONE)
    points = charted(page, "/explore?query=sqlite")["series"][0]["points"]
    for place in (-8, -5):
        page.touchscreen.tap(*point_of(page, len(points) + place, len(points)))
        assert "bucket" not in state(page)
    page.touchscreen.tap(*point_of(page, len(points) - 5, len(points)))
    assert state(page)["bucket"] == [f"{points[-5]['start']}_{points[-5]['end']}"]


def test_no_spikes_number_covers_another(page):
    visit(page, "/explore?query=rust&query=topic:rust&query=rust -zzz&literal=rust&interval=week")
    centres = [centre_of(circle) for circle in page.locator(".plot .spike circle").all()]
    assert min(math.dist(*pair) for pair in itertools.combinations(centres, 2)) >= 18


@pytest.mark.parametrize("hidden", [0, 120])
def test_the_tooltip_of_a_chart_at_the_top_of_a_phone_is_on_screen(new_page, hidden):
    page = new_page(**PHONE)
    visit(page, WEEKLY)
    page.evaluate("top => scrollTo(0, top)", page.locator(".chart").bounding_box()["y"] + hidden)
    page.touchscreen.tap(200, 100)
    expect(page.locator(".chart-tip table")).to_be_visible()
    expect(page.locator(".chart-tip")).to_be_in_viewport(ratio=0.99)
    page.touchscreen.tap(*centre_of(page.locator(".chart-tip")))
    settle(page)
    expect(page.locator("#posts-heading")).to_be_focused()
    assert "bucket" in state(page)


@pytest.mark.parametrize("more", ["", ", zig, redis, linux&split=yes"])
def test_the_remarks_of_a_wide_table_are_in_view(page, more):
    page.set_viewport_size({"width": 1280, "height": 900})
    visit(page, f"/explore?view=table&query=rust, python, postgres, sqlite, kubernetes{more}")
    expect(page.get_by_text("Only part of this period").first).to_be_in_viewport(ratio=0.99)

"""A follow finds what its list showed, and loses nothing when it is marked as read."""

import re
import time

import pytest
from playwright.sync_api import expect

from techtrends.workspace import Workspace
from tests.support import post, publish
from tests.ui.support import add, click, serving, settle, store, visit

MANY = 70
RUST, GO, POSTGRES = "Rust compiler internals", "Golang generics", "PostgreSQL vacuuming"
PYTHON, LOBSTERS = "Python packaging", "Postgres on a phone"


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    workspace = Workspace.open(tmp_path_factory.mktemp("week"))
    day = "2024-03-15T12:00"
    publish(
        workspace,
        *(post(title, day, votes=5) for title in (RUST, GO, POSTGRES, PYTHON, "Go to market")),
        post("Postgres indexes", day, votes=500, url="https://lwn.example/indexes"),
        post(LOBSTERS, day, "lobsters", votes=5),
        *(post(f"Wombat x{n}a y{n}b z{n}c", day, votes=100 + n) for n in range(MANY)),
    )
    with serving(workspace) as address:
        yield address


def followed(page):
    return page.locator("#content .item:has(.facts .tag.event) h3").all_inner_texts()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("rust vs go", {RUST, GO}),
        ("rust, python", {RUST, PYTHON}),
        ("postgres", {POSTGRES, LOBSTERS, "Postgres indexes"}),
    ],
)
def test_text_is_read_as_the_search_box_reads_it(page, week, text, found):
    store(page, week, searches=[text])
    visit(page, f"{week}/explore/following")
    assert set(followed(page)) == found


@pytest.mark.parametrize(
    "asked",
    [
        "query=rust+vs+go&tab=go",
        "query=rust&query=go&tab=go",
        "query=go&literal=go",
        "query=vacuum",
        "query=vacuum&match=meaning",
        "query=postgres&source=lobsters",
        "query=postgres&source=all&min_votes=100",
        "query=postgres&filter=site:lwn.example",
        "query=postgres&literal=postgres&list=counted&source=all",
    ],
)
def test_a_follow_finds_just_what_its_list_showed(page, week, asked):
    store(page, week, searches=[])
    visit(page, f"{week}/explore?{asked}")
    listed = page.locator("#results .item h3").all_inner_texts()
    click(page, "Follow this search", "button")
    click(page, "Following")
    assert set(followed(page)) == set(listed) != set()
    page.locator("#searches a").click()
    expect(page.get_by_role("button", name="Following this search")).to_be_visible()


@pytest.mark.parametrize(
    ("asked", "items"),
    [
        ("?query=quokkabase&in=comments", ".passages > li > p:first-child"),
        ("?query=remote&in=jobs", ".job h3"),
        ("/hiring?remote=remote", ".job h3"),
    ],
)
def test_comments_and_jobs_can_be_followed(page, asked, items):
    visit(page, f"/explore{asked}&sort=date&group=no")
    newest = page.locator(items).first.inner_text()
    click(page, "Follow this search", "button")
    click(page, "Following")
    expect(page.locator(items).filter(has_text=newest).first).to_be_visible()
    while page.get_by_role("button", name="Mark all as read").count():
        click(page, "Mark all as read", "button")
    expect(page.locator("#content")).to_contain_text("You are caught up")


def test_only_what_was_shown_is_marked_and_the_rest_follow(page, week):
    store(page, week, searches=["wombat"], mutedTerms=["x69a"])
    visit(page, f"{week}/explore/following")
    expect(page.locator("#content")).to_contain_text("There is more for “wombat”")
    seen = []
    while page.get_by_role("button", name="Mark all as read").count():
        seen += page.locator("#content h3", has_text="Wombat").all_inner_texts()
        click(page, "Mark all as read", "button")
    assert len(seen) == len(set(seen)) == MANY - 1
    expect(page.locator("#content")).to_contain_text("You are caught up")
    click(page, "Remove x69a", "button")
    assert followed(page) == ["Wombat x69a y69b z69c"]


@pytest.mark.parametrize("path", ["search", "interpret", "stories"])
def test_a_failed_request_says_so_and_can_be_tried_again(page, week, console, path):
    store(page, week, searches=["rust"])
    page.route(re.compile(rf"/{path}\?"), lambda route: route.fulfill(status=500))
    visit(page, f"{week}/explore/following")
    click(page, "Mark all as read", "button")
    content = page.locator("#content")
    expect(content.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(content).not_to_contain_text(re.compile("Nothing new|caught up"))
    page.unroute_all()
    click(page, "Try again", "button")
    expect(content.get_by_role("alert")).to_have_count(0)
    expect(content.locator(".item")).not_to_have_count(0)
    console.clear()


def double_click(page, control):
    """With a pause, so that the page has changed under the second click."""
    control.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)


def test_a_double_click_is_one_action(new_page):
    page = new_page()
    visit(page, "/explore/following")
    double_click(page, page.locator("#to-follow button").first)
    expect(page.locator("#companies .chip")).to_have_count(1)
    for term in ("one", "two"):
        add(page, "Mute a term", term)
    double_click(page, page.locator("#mutedTerms button").first)
    expect(page.locator("#mutedTerms .chip")).to_have_text(["one"])
    double_click(page, page.get_by_role("button", name="Mark all as read"))
    expect(page.locator("#content")).to_contain_text("You are caught up")

    visit(page, "/explore?query=quokkabase")
    double_click(page, page.get_by_role("button", name="Follow this search"))
    expect(page.get_by_role("button", name="Following this search")).to_be_visible()
    double_click(page, page.get_by_role("button", name="Table"))
    expect(page.locator(".chart-table")).to_be_visible()

    visit(page, "/about")
    double_click(page, page.get_by_role("button", name="Erase my history"))
    expect(page.locator("#erased")).to_have_text(re.compile(r"Erased [1-9]"))


def test_quick_clicks_to_step_or_unfold_each_count(new_page):
    page = new_page()
    visit(page, "/explore/stories")
    for _ in range(2):
        click(page, "Previous week")
    stepped = page.url
    visit(page, "/explore/stories")
    double_click(page, page.get_by_role("link", name="Previous week"))
    assert page.url == stepped

    visit(page, "/explore?query=quokkabase")
    double_click(page, options := page.get_by_role("button", name="Options"))
    expect(options).to_have_attribute("aria-expanded", "false")


def test_a_double_tap_and_a_held_key_are_one_action(new_page):
    page = new_page(has_touch=True)
    visit(page, "/explore/companies")
    first, second = (page.locator(".company button").nth(place) for place in (0, 1))
    box = first.bounding_box()
    touches = page.context.new_cdp_session(page)
    start, point = time.time(), {"x": box["x"] + 9, "y": box["y"] + 9}
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        touch = {"type": kind, "touchPoints": [point] * (kind == "touchStart")}
        touches.send("Input.dispatchTouchEvent", touch | {"timestamp": start + 0.05 * step})
    expect(first).to_contain_text("Following")
    second.focus()
    page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator(".company button.is-on")).to_have_count(2)

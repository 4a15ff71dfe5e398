"""Slow replies, failures, empty installs and hostile posts."""

import re

from playwright.sync_api import expect

from techtrends.workspace import Workspace
from tests.support import post, publish
from tests.ui.support import click, downloaded, serious_findings, serving, settle, visit

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"


def test_a_slow_reply_never_overwrites_a_newer_one(page):
    held = []
    page.route(
        re.compile(r"/(trends|search)\?query=(topic%3A)?sqlite&"), lambda route: held.append(route)
    )
    with page.expect_request(re.compile(r"/trends\?")):
        page.goto("/explore?query=sqlite")
    expect(page.locator("#trend").get_by_role("status", name="Loading")).to_be_visible()
    page.get_by_role("button", name="sqlite", exact=True).click()
    page.get_by_role("combobox", name="Search").fill("mysql")
    page.keyboard.press("Enter")
    expect(page.locator(".legend strong")).to_have_text("mysql")
    assert held
    for route in held:
        route.fulfill(response=route.fetch())
    settle(page)
    expect(page.locator(".legend strong")).to_have_text("mysql")
    expect(page.locator("#results mark").first).to_have_text("MySQL")


def test_failures_say_why_and_can_be_tried_again(new_page, console):
    page = new_page()
    # A second answer from /status would have the page try again by itself.
    page.route("**/status", lambda route: None)
    page.route("**/status", lambda route: route.continue_(), times=1)
    page.route("**/trends?*", lambda route: route.abort(), times=1)
    visit(page, "/explore?query=sqlite")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    assert serious_findings(page) == []
    click(page, "Try again", "button")
    expect(page.locator(".chart")).to_be_visible()

    page.route("**/status", lambda route: route.continue_())
    visit(page, "/explore/post/999999")
    expect(page.get_by_role("alert")).to_contain_text("There is no post with the id 999999")
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    assert all(line.startswith("Failed to load resource") for line in console)
    console.clear()


def test_a_mangled_address_still_charts(page):
    visit(page, "/explore?query=zig&query=&from=soon&interval=x&measure=y&bucket=z&tab=9&sort=up")
    expect(page.locator(".legend strong")).to_have_text("zig")
    expect(page.locator("#results .item")).to_have_count(20)


def test_an_empty_install_explains_itself_and_fills_when_posts_arrive(new_page, workspace):
    with serving(workspace) as address:
        page = new_page(base_url=address)
        for path in ("?query=rust", "/topics", "/stories", "/events", "/following", "/status"):
            visit(page, f"/explore{path}")
            expect(page.locator(".empty").first).to_be_visible()
        page.clock.install()
        visit(page, "/")
        expect(page.locator("#progress")).to_contain_text("techtrends up")
        assert serious_findings(page) == []

        publish(workspace, post("The first post"))
        page.clock.fast_forward(5000)
        expect(page.locator("#stories")).to_contain_text("The first post")
        visit(page, "/explore?query=post&from=2020-01-01&to=2020-06-30")
        expect(page.locator("#trend code")).to_have_text(
            "techtrends backfill hackernews --from 2020-01-01 --to 2020-06-30"
        )


def test_hostile_posts_are_inert(new_page, workspace):
    fields = {"url": "javascript:alert(3)", "discussion": "data:text/html,x", "author": MARKUP}
    publish(
        workspace, post(f"🦀 payload {MARKUP}", body=f"A payload: {MARKUP}", source="<b>", **fields)
    )
    with serving(workspace) as address:
        page = new_page(base_url=address)
        for path in ("/", "/explore/post/1", "/explore/story/1", "/explore?query=payload"):
            visit(page, path)
            expect(page.locator("main")).to_contain_text(MARKUP)
            expect(page.locator("main").locator("img, script, b")).to_have_count(0)
            expect(page.locator("[href^='javascript' i], [href^='data' i]")).to_have_count(0)
        expect(page.locator("#results mark")).to_have_text(["payload", "payload"])

        visit(page, f"/explore?query={MARKUP}")
        assert b"<script>" not in downloaded(page, page.get_by_role("button", name="SVG"))


def test_lead_images_load_only_if_the_operator_allows(new_page, workspace, data):
    html = (
        '<html><head><meta property="og:image" content="https://pictures.example/lead.svg"></head>'
        f"<body><article><p>{'Beekeepers count their hives every spring. ' * 30}</p></article>"
    )
    publish(workspace, post("Counting hives", url="https://bees.example/hives", html=html))
    picture = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    for setting, images in (("", 0), ("[ui]\nremote_images = true", 1)):
        (data / "techtrends.toml").write_text(setting)
        with serving(Workspace.open(data)) as address:
            page = new_page(base_url=address)
            page.route(
                "https://pictures.example/*",
                lambda route: route.fulfill(body=picture, content_type="image/svg+xml"),
            )
            visit(page, "/explore/post/1")
            expect(page.locator(".subject .thumbnail")).to_be_visible()
            expect(page.locator("main img")).to_have_count(images)

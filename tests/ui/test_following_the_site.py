"""Open pages follow a site that fills, restarts, is busy or has an outage."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.programs import wait_for
from tests.status.crawled import crawl, days_ago, with_sources
from tests.support import post, publish
from tests.ui.support import serious_findings, serving, visit


@pytest.fixture
def tab(new_page, console):
    """Opens a page whose clock the test moves on. Its server may stop under it."""

    def opened(address, path):
        page = new_page(base_url=address)
        page.clock.install()
        visit(page, path)
        return page

    yield opened
    console[:] = [line for line in console if not line.startswith("Failed to load resource")]


def look_again(page):
    with page.expect_request("**/status"):
        page.clock.fast_forward(31_000)


def test_the_home_page_follows_each_publish_and_a_restart(tab, workspace):
    with serving(workspace) as address:
        page = tab(address, "/")
        page.get_by_role("combobox").fill("half a que")
        for count, title in enumerate(("Bees swarm", "Compilers compared"), 1):
            publish(workspace, post(title))
            look_again(page)
            expect(page.locator("#stories")).to_contain_text(title)
            expect(page.locator("#freshness")).to_contain_text(f"{count} post")
    look_again(page)
    expect(page.locator("#site-notice")).to_contain_text("can't be reached")
    expect(page.locator("#stories")).to_contain_text("Bees swarm")

    publish(workspace, post("Tides turn"))
    with serving(workspace, urlsplit(address).port):
        look_again(page)
        expect(page.locator("#stories")).to_contain_text("Tides turn")
        expect(page.locator("#site-notice")).to_be_empty()
        expect(page.get_by_role("combobox")).to_have_value("half a que")


def test_the_other_pages_fill_and_keep_what_is_being_typed(tab, workspace):
    with serving(workspace) as address:
        shown = {"?query=bees": "Bees swarm", "/following": "Bees swarm", "/status": "1 published"}
        pages = {tab(address, f"/explore{path}"): text for path, text in shown.items()}
        stories = tab(address, "/explore/stories")
        companies = tab(address, "/explore/companies")
        companies.locator("#filters [name=query]").press_sequentially("Goo")
        publish(workspace, post("Bees swarm at Microsoft"))
        for page, text in (pages | {stories: "Bees swarm", companies: "Microsoft"}).items():
            look_again(page)
            expect(page.locator("main")).to_contain_text(text)
        expect(stories.locator("[name=source] option")).to_have_count(2)
        expect(companies.locator("#filters [name=query]")).to_have_value("Goo")


def test_a_list_that_the_reader_is_in_waits_until_they_leave(tab, workspace):
    publish(workspace, post("Bees swarm"))
    with serving(workspace) as address:
        page = tab(address, "/")
        link = page.locator("#stories").get_by_role("link", name="Bees swarm").first
        link.focus()
        publish(workspace, post("Tides turn"))
        look_again(page)
        expect(page.locator("#freshness")).to_contain_text("2 posts")
        expect(link).to_be_focused()
        link.blur()
        look_again(page)
        expect(page.locator("#stories")).to_contain_text("Tides turn")


def test_a_busy_server_is_asked_again_or_said_to_be_busy(page, console):
    busy = {"status": 429, "json": {"message": "Busy."}, "headers": {"Retry-After": "0"}}
    page.route("**/trends?*", lambda route: route.fulfill(**busy), times=2)
    visit(page, "/explore?query=sqlite")
    expect(page.locator(".chart")).to_be_visible()
    page.route("**/trends?*", lambda route: route.fulfill(status=503, body="<h1>nginx</h1>"))
    visit(page, "/explore?query=sqlite")
    expect(page.get_by_role("alert")).to_contain_text("The server is busy or restarting.")
    assert all(line.startswith("Failed to load resource") for line in console)
    console.clear()


def test_an_outage_is_on_the_chart_and_every_page_says_so(tab, data):
    workspace = with_sources(data, "hackernews", "lobsters")
    crawl(workspace, "hackernews", 40, until=6)
    crawl(workspace, "lobsters", 40, hours_apart=5)
    publish(workspace)
    command = f"techtrends backfill hackernews --from {days_ago(6)} --to {days_ago(0)}"
    with serving(workspace) as address:
        page = tab(address, "/explore?query=rust&range=1m")
        expect(page.locator(".plot .gap")).to_have_count(1)
        for more in (
            "",
            "&range=1m&split=yes",
            f"&from={days_ago(3)}",
            "&interval=month&split=yes",
        ):
            visit(page, f"/explore?query=rust{more}")
            expect(page.locator("#trend .command")).to_have_text(command)
        expect(page.locator(".legend .series-0")).to_have_text("rust on Hacker News")
        expect(page.locator(".plot .outage")).to_have_class(re.compile("series-0"))
        assert serious_findings(page) == []

        visit(page, "/explore/stories")
        expect(page.locator("[name=to]")).to_have_value(days_ago(0))
        page.locator("#site-notice").get_by_role("link", name="See why").click()
        expect(page.locator("main")).to_contain_text("hackernews has not been crawled since")
        expect(page.locator(".sources .state.stopped")).to_have_text("Stopped")


def test_readers_behind_one_address_are_named_as_why_also_viewed_is_empty(tab, workspace, cli):
    publish(workspace, post("Bees swarm"), post("Tides turn"))
    with serving(workspace) as address:
        for _ in range(4):
            page = tab(address, "/about")
            for number in (1, 2):
                with page.expect_response("**/activity"):
                    page.goto(f"/explore/post/{number}")
        cause = "4 recent readers came from only one address"
        # The server reuses its status for a moment, so the last reader may not be in it yet.
        wait_for(lambda: cause in page.request.get("/status").text())
        visit(page, "/explore/post/2")
        expect(page.locator("main")).to_contain_text(cause)
        visit(page, "/explore/status")
        expect(page.locator("main")).to_contain_text(cause)
    assert cause in cli("status").stdout

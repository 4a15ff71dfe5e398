import pytest
from playwright.sync_api import expect

from techtrends.web.ui import PAGES
from tests.ui.support import PHONE, api, come_to, serious_findings, visit

# What shows that the demo has filled each page.
FILLED = {
    "home": ["#rising .sparkline", "#stories .item", "#freshness a"],
    "explore": [
        ".plot .spike",
        ".plot .break-mark",
        ".plot .gap",
        ".plot .hollow",
        ".item mark",
        ".flows path",
        ".sides mark",
    ],
    "link": [".timeline li", "#similar .item"],
    "topics": [".term .rise"],
    "stories": [".item", ".pager", "[name=days]:checked"],
    "companies": [".company"],
    "events": [".events tbody tr", "#shortcuts a"],
    "hiring": [".tiles a", ".plot .line", ".rankings td a", ".spread", ".job .tag"],
    "rivals": ["#talk .plot", "#between button", ".flows path", ".sides mark", ".suggested a"],
    "following": ["#content .item", "#to-follow .company"],
    "status": [".coverage .collected", ".coverage .changed"],
    "post": [".timeline li", ".quotes blockquote", ".company", ".subject blockquote"],
    "story": [".timeline li", ".quotes blockquote", ".company", ".subject .pill"],
    "saga": [".turns .major", ".turns details"],
    "event": [".timeline li", ".parties a"],
    "company": [".plot .dot", ".events tbody tr", ".company", ".sides mark"],
    "about": ["#erase"],
    "api": [".operation"],
}


def address_of(page, name):
    event = api(page, "/events", event="layoffs")["results"][0]
    return {
        "explore": "/explore?query=rust&query=python",
        "rivals": "/explore/rivals?query=rust&query=python",
        "link": f"/explore/link?url={event['url']}",
        "post": f"/explore/post/{event['post']}",
        "story": f"/explore/story/{event['story']}",
        "saga": f"/explore/saga/{api(page, '/search', query='thistlepay')['results'][0]['saga']}",
        "event": f"/explore/event/{event['id']}",
        "company": f"/explore/company/{event['company']}",
    }.get(name, PAGES[name])


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_filled_accessible_and_self_contained(page, site, name):
    visit(page, address_of(page, name))
    if ".sides mark" in FILLED[name]:
        come_to(page, ".of-opinions")
    for selector in FILLED[name]:
        expect(page.locator(selector).first).to_be_attached()
    expect(page.locator(".demo-banner")).to_contain_text("made up")
    expect(page.locator(".empty")).to_have_count(0)
    assert serious_findings(page) == []
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert loaded and all(url.startswith(site) for url in loaded)

    page.set_viewport_size(PHONE["viewport"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


@pytest.mark.parametrize("name", ["home", "explore", "company", "rivals"])
def test_the_dark_theme_on_a_phone_is_accessible(new_page, name):
    page = new_page(color_scheme="dark", **PHONE)
    visit(page, address_of(page, name))
    if ".sides mark" in FILLED[name]:
        come_to(page, ".of-opinions")
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")
    assert serious_findings(page) == []


@pytest.mark.parametrize("width", [320, 360, 600, 960])
def test_the_head_keeps_its_controls_on_one_line_and_shows_every_link(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, "/about")
    brand, theme = (page.locator(each).bounding_box() for each in (".brand", "#theme"))
    assert theme["y"] < brand["y"] + brand["height"]
    for link in page.get_by_role("navigation", name="Main").get_by_role("link").all():
        expect(link).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_phone_shows_the_remarks_on_sources_without_scrolling_sideways(page):
    page.set_viewport_size(PHONE["viewport"])
    visit(page, "/explore/status")
    table = page.get_by_role("region", name="Health of the sources")
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")


def test_the_chosen_theme_outlasts_the_page(page):
    visit(page, "/about")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")

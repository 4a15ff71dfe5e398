import re

from playwright.sync_api import expect

from tests.ui.support import PHONE, api, click, come_to, serious_findings, settle, state, visit

ASKS = re.compile(r"/(switches|opinions)\?")
MARKUP = "<img src=x onerror=alert(1)>"


def test_nothing_is_asked_until_it_is_in_view_and_then_for_the_charts_dates(new_page):
    page, asked = new_page(viewport={"width": 1000, "height": 500}), []
    page.on("request", lambda request: ASKS.search(request.url) and asked.append(request.url))
    visit(page, "/explore?query=rust&query=postgres")
    expect(page.get_by_role("heading", name="What people say")).to_be_visible()
    assert asked == []
    come_to(page, ".of-opinions")
    come_to(page, ".of-switches")
    assert len(asked) == 2

    click(page, "postgres", within=".say")
    page.get_by_role("radio", name="1Y").check()
    settle(page)
    come_to(page, ".of-switches")
    dates = {name: page.locator(f"[name={name}]").input_value() for name in ("from", "to")}
    flows = api(page, "/switches", query="postgres", **dates)["results"]
    arriving = [f"{f['old_name']} {f['count']}" for f in flows if f["new"] == "postgresql"]
    expect(page.get_by_role("list", name="Came to PostgreSQL").locator("li")).to_have_text(arriving)
    click(page, "Compare them as rivals")
    assert state(page) == {"query": ["rust", "postgres"], "range": ["1y"]}


def test_a_band_opens_to_all_its_sentences_and_each_to_its_thread(page):
    visit(page, "/explore?query=rust")
    come_to(page, ".of-switches")
    button, sheet = page.locator(".flows button").first, page.get_by_role("dialog")
    count = int(button.locator("b").inner_text())
    band = page.locator(".flows path").first
    band.click(position={"x": 3, "y": 8})
    expect(sheet.locator(".item")).to_have_count(min(count, 50))
    assert serious_findings(page) == []
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    expect(page.locator(".sheet")).to_have_count(0)
    assert "sentences" not in state(page)

    page.keyboard.press("Enter")
    sentence = sheet.locator(".passages p").first.inner_text()
    click(page, "Show in the thread", within="dialog")
    expect(page.locator(".comment[aria-current]")).to_contain_text(sentence)
    page.go_back()
    expect(sheet).to_contain_text(sentence)


def test_sixty_bands_fit_a_phone_and_only_tested_directions_are_named(new_page):
    page = new_page(color_scheme="dark", **PHONE)
    reply = api(page, "/switches", query="rust", examples=0)
    real = reply["results"][0]
    others = [
        real | {end: f"t{n}", f"{end}_name": f"{MARKUP} {n}", other: "rust", "direction": "unclear"}
        for n in range(59)
        for end, other in [("old", "new") if n % 2 else ("new", "old")]
    ]
    reply["results"], reply["subjects"][0]["direction"] = [real, *others], "unclear"
    page.route("**/switches?*", lambda route: route.fulfill(json=reply))
    visit(page, "/explore?query=rust")
    come_to(page, ".of-switches")
    page.get_by_role("button", name="Show all 60 flows").tap()
    expect(page.locator(".flows path")).to_have_count(60)
    expect(page.locator(".flows path.is-clear")).to_have_count(1)
    expect(page.get_by_role("button", name="too few or too even")).to_have_count(59)
    expect(page.locator(".switches")).not_to_contain_text("Clearly more")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]

    page.route(
        "**/switches/sentences?*limit=50",
        lambda route: route.continue_(url=route.request.url.replace("limit=50", "limit=2")),
    )
    page.locator(".flows button").first.tap()
    expect(page.locator("dialog .item")).to_have_count(2)
    page.get_by_role("button", name="Show more").tap()
    expect(page.locator("dialog .item")).to_have_count(min(real["count"], 52))


def test_a_companys_quotations_are_text_and_obey_mutes(page):
    reply = api(page, "/opinions", query="company:wobblegear", limit=100)
    group = reply["praise"][0]
    group["quotations"][0]["text"] += f" Zebras {MARKUP}"
    page.route("**/opinions?*", lambda route: route.fulfill(json=reply))
    visit(page, "/explore/company/wobblegear")
    come_to(page, ".of-opinions")
    expect(page.locator(".of-switches")).to_contain_text("“Wobblegear” is not on it")
    expect(page.locator(".praise")).to_contain_text(MARKUP)

    page.evaluate("localStorage.setItem('techtrends.mutedTerms', '[\"zebras\"]')")
    page.evaluate("dispatchEvent(new Event('techtrends.mutedTerms'))")
    expect(page.locator(".praise")).not_to_contain_text("Zebras")
    click(page, f"{group['name']} {group['people']} people", "button", ".praise")
    expect(page.locator("dialog .passages > li")).to_have_count(len(group["quotations"]) - 1)
    expect(page.get_by_role("dialog")).to_contain_text("1 hidden by your mutes")


def test_an_empty_part_says_why(page):
    visit(page, "/explore?query=rust&from=2001-01-01&to=2001-02-01")
    come_to(page, ".of-opinions")
    expect(page.locator(".of-switches")).to_contain_text("Nobody here tells of coming to Rust")
    expect(page.locator(".of-opinions")).to_contain_text("No comment names “Rust”")
    visit(page, "/explore?query=site:notebook.example")
    come_to(page, ".of-opinions")
    expect(page.locator(".of-opinions")).to_contain_text("They are about a word")
    visit(page, "/explore?query=duckdb")
    come_to(page, ".of-opinions")
    expect(page.locator(".of-opinions")).to_contain_text("No sentence clearly judges “DuckDB”")


def test_one_name_leads_to_its_rivals(new_page):
    page = new_page(**PHONE)
    visit(page, "/about")
    menu = page.get_by_role("navigation", name="Main")
    assert menu.evaluate("menu => menu.scrollWidth <= menu.clientWidth")
    click(page, "Rivals")
    page.get_by_role("combobox", name="Search").fill("rust")
    page.keyboard.press("Enter")
    page.get_by_role("link", name=re.compile("^Compare with Python")).tap()
    expect(page.locator("#talk .plot")).to_have_count(2)
    expect(page.locator("#products .panel")).to_have_count(4)
    assert state(page)["query"][:2] == ["rust", "Python"]

    flow = api(page, "/switches", query="rust")["results"][0]
    name = f"From {flow['old_name']} to {flow['new_name']}"
    expect(page.locator("#between").get_by_role("button", name=name)).to_have_text(
        str(flow["count"])
    )
    page.go_back()
    expect(page.locator("#products .panel")).to_have_count(1)

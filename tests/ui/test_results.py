import csv
import io
import re
from statistics import mode

from playwright.sync_api import expect

from techtrends.workspace import Workspace
from tests.support import post, publish
from tests.ui.support import api, click, downloaded, serious_findings, serving, settle, state, visit


def titles(page):
    return page.locator("#results .item h3").all_inner_texts()


def test_results_are_grouped_sorted_paged_and_filtered(page):
    visit(page, "/explore?query=employees")
    first = page.locator("#results .item").first
    expect(first.locator("h3 mark")).to_have_text("employees")
    first.get_by_text("more discussions").click()
    expect(first.locator(".others li").first).to_contain_text("votes")

    page.get_by_role("switch", name="Group by story").uncheck()
    page.get_by_label("Sort").select_option("date")
    settle(page)
    charted = api(page, "/interpret", query="employees")
    scope = {"from": charted["from"], "to": charted["to"], "source": charted["source"][0]}
    found = api(page, "/search", query="employees", sort="date", limit=40, **scope)["results"]
    expected = [p["title"] for p in found]
    assert titles(page) == expected[:20]
    click(page, "Next")
    page.reload()
    settle(page)
    assert titles(page) == expected[20:]
    click(page, "Previous")
    assert titles(page) == expected[:20]

    facet = page.locator("aside section", has_text="Company").get_by_role("link").first
    name, count = facet.locator("span").inner_text(), facet.locator("small").inner_text()
    facet.click()
    expect(page.locator(".summary strong")).to_have_text(f"{count} posts")
    assert all(name in title for title in titles(page))


def test_an_ambiguous_word_is_read_as_the_topic_until_undone(page):
    with page.expect_request(re.compile(r"/trends\?query=topic%3Ago&")):
        visit(page, "/explore?query=go")
    expect(page.locator("#senses")).to_contain_text("“go” is read as the topic Go")
    with page.expect_request(re.compile(r"/trends\?query=go&")):
        click(page, "Match the word")
    expect(page.locator("#senses")).to_contain_text("matched as a word")
    click(page, "Follow this search", "button")
    with page.expect_request(re.compile(r"/search\?query=go&")):
        click(page, "Following")


def test_the_box_completes_companies_and_related_searches_lead_on(page):
    visit(page, "/explore")
    page.get_by_role("combobox").fill("snork")
    company = page.get_by_role("option").filter(has_text="company")
    expect(company).to_contain_text("Snorkelsoft")
    assert serious_findings(page) == []
    for _ in range(int(company.get_attribute("id").split("-")[1]) + 1):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert state(page)["query"] == ["company:snorkelsoft"]

    visit(page, "/explore?query=postgres")
    with page.expect_request("**/activity") as reported:
        click(page, "sqlite", within="aside")
    assert reported.value.post_data_json == [
        {"entity": "query", "key": "sqlite", "action": "click"}
    ]
    assert state(page)["query"] == ["sqlite"]


def test_a_misspelling_gets_an_offer(page):
    visit(page, "/explore?query=kubernets")
    expect(page.locator("#results")).to_contain_text("these are the results for 'kubernetes'")
    expect(page.locator("#results")).not_to_contain_text("Did you mean")
    click(page, "kubernetes", within="#results .note")
    expect(page.locator("#results mark").first).to_have_text("Kubernetes")


def test_a_pasted_link_finds_every_discussion(page):
    events = api(page, "/events")["results"]
    url = mode(post["url"] for post in api(page, f"/stories/{events[0]['story']}")["posts"])
    visit(page, "/")
    page.get_by_role("combobox").fill(f"{url}?utm_source=mail")
    page.keyboard.press("Enter")
    expect(page.locator(".timeline li")).to_have_count(2)


def test_layoffs_this_year_take_two_clicks(page):
    visit(page, "/")
    click(page, "Events")
    click(page, re.compile(r"Layoffs (this year|in \d{4})"))
    year = api(page, "/status")["snapshot"]["newest_post"][:4]
    assert (state(page)["from"], state(page)["to"]) == ([f"{year}-01-01"], [f"{year}-12-31"])
    # A year that has just begun has none.
    page.get_by_label("From", exact=True).fill("2000-01-01")
    total = api(page, "/events", event="layoffs", group="event", limit=1)["total"]
    assert total > 0
    expect(page.locator("#content")).to_contain_text(f"{total} events")
    assert set(page.locator(".events .event").all_inner_texts()) == {"Layoffs"}
    table = downloaded(page, page.get_by_role("link", name="CSV")).decode("utf-8-sig")
    assert [row["event"] for row in csv.DictReader(io.StringIO(table))] == ["layoffs"] * total

    page.get_by_role("searchbox", name="Company").fill("Nobody Ltd")
    page.keyboard.press("Enter")
    expect(page.locator(".empty")).to_contain_text("No events match")


def test_events_take_several_kinds_and_sum_them_by_month(page, console):
    visit(page, "/explore/events?event=layoffs")
    page.get_by_role("checkbox", name="Acquisition").check()
    expect(page.locator(".events .tag.abandoned").first).to_be_visible()
    assert state(page)["event"] == ["layoffs", "acquisition"]
    assert set(page.locator(".events .event").all_inner_texts()) == {"Layoffs", "Acquisition"}
    page.get_by_text("Sums by month").click()
    expect(page.locator(".sums table")).to_contain_text(re.compile(r"\$\d+M from 1"))

    name = api(page, "/events", event="layoffs")["results"][0]["company_name"]
    visit(page, f"/explore/events?company={name[:4]}")
    click(page, name, within="#content")
    expect(page.locator(".events .parties").first).to_contain_text(name)

    visit(page, "/explore/events?from=2024-02-01&to=2024-01-01")
    expect(page.locator(".empty")).to_contain_text("later than the last date")
    expect(page.get_by_role("link", name="CSV")).to_have_count(0)
    console.clear()


def test_only_activity_passes_as_also_viewed(page):
    heading = page.get_by_role("heading", name="Also viewed")
    # The demo's readers read its last posts before the hiring threads.
    threads = api(page, "/search", query='title:"who is hiring"', match="exact", limit=200)
    visit(page, f"/explore/post/{min(post['id'] for post in threads['results']) - 1}")
    expect(heading).to_be_visible()
    visit(page, "/explore/post/100")
    expect(page.locator(".basis").first).to_be_visible()
    expect(heading).to_have_count(0)


def test_a_link_that_nobody_posted_is_fetched_and_compared(new_page, workspace, data):
    publish(workspace, post("Charts of shares need intervals"), post("Baking sourdough bread"))
    (data / "techtrends.toml").write_text("[fetch]\nallow_loopback = true\nhost_delay_seconds = 0")
    with serving(Workspace.open(data)) as address:
        page = new_page(base_url=address)
        visit(page, f"/explore/link?url={address}/about")
        expect(page.locator("#discussions")).to_contain_text("No collected post has this link")
        expect(page.locator("#similar .item").first).to_contain_text("Charts of shares")
        expect(page.locator("#similar .pill").first).to_be_visible()

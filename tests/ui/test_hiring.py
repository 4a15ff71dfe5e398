import re

from playwright.sync_api import expect

from techtrends.demo.install import demo_workspace
from tests.ui.support import (
    PHONE,
    api,
    charted,
    click,
    downloaded,
    serious_findings,
    serving,
    settle,
    visit,
)

HIRING = "/explore/hiring"


def listed(page):
    settle(page)
    return int(page.locator("#job-list [role=status] strong").inner_text().split()[0])


def test_every_kind_of_number_opens_to_as_many_jobs(page):
    visit(page, HIRING)
    rankings = page.locator(".rankings .panel")
    expect(rankings.filter(has_text="Rising")).to_contain_text("Rust")
    expect(rankings.filter(has_text="Falling")).to_contain_text("PHP")
    for number in (
        page.locator(".tiles a").nth(1),
        page.locator(".legend button").nth(2),
        rankings.filter(has_text="together").locator("td a").first,
        rankings.filter(has_text="posts most").locator("td.number a").first,
        page.locator("#salaries td a").first,
    ):
        count = int(number.inner_text().split()[0])
        number.click()
        assert listed(page) == count > 0


def test_a_firm_opens_to_its_hiring_without_a_chart_of_too_few_jobs(page):
    visit(page, HIRING)
    expect(page.locator("#volume .plot")).to_have_count(2)
    page.locator(".rankings .panel").filter(has_text="posts most").locator("a").first.click()
    expect(page.get_by_label("Technology").first).to_have_value(re.compile("company:"))
    expect(page.locator("#volume .plot")).to_have_count(1)


def test_the_newest_jobs_are_filtered_and_downloaded(page):
    visit(page, f"{HIRING}?bucket=2020-01-01_2099-01-01&query=rust&pay=150000&currency=USD")
    page.get_by_label("Way of working").select_option("remote")
    page.get_by_label("Place").fill("new york")
    page.keyboard.press("Enter")
    query = 'topic:rust remote:remote location:"new york" salary:USD150000'
    total = api(page, "/search", query=query, match="exact", **{"in": "jobs"})["total"]
    assert listed(page) == total > 0
    expect(page.locator(".job").first).to_contain_text(re.compile(r"New York.*Remote\$\d+K"))
    csv = downloaded(page, page.locator("#job-list").get_by_role("link", name="CSV"))
    assert csv.count(b"forum") >= total
    feed = page.get_by_role("link", name="Atom").get_attribute("href")
    assert page.request.get(feed).text().count("<entry>") == total
    expect(page.locator("#talk .plot")).to_have_count(2)

    page.set_viewport_size(PHONE["viewport"])
    assert serious_findings(page) == []
    assert page.locator(".site-head nav").evaluate("nav => nav.scrollWidth <= nav.clientWidth")


def test_the_explorer_charts_jobs_and_lists_what_it_counted(page):
    reply = charted(page, "/explore?query=rust&in=jobs")
    count = sum(point["count"] for point in reply["series"][0]["points"])
    assert reply["interval"] == "month"
    click(page, f"{count} jobs", "button")
    expect(page.locator("#results [role=status] strong")).to_have_text(f"{count} jobs")
    expect(page.locator(".job mark").first).to_have_text("Rust")
    assert serious_findings(page) == []


def test_a_firms_page_leads_to_its_jobs(page):
    visit(page, "/explore/company/snorkelsoft")
    expect(page.locator(".job h3").first).to_have_text("Snorkelsoft")
    every = page.get_by_role("link", name=re.compile(r"All \d+ jobs"))
    count = int(every.inner_text().split()[1])
    every.click()
    assert listed(page) == count


def test_a_jobs_text_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"

    def tampered(route):
        reply = route.fetch().json()
        reply["results"][0]["job"] |= {"company": markup, "roles": [markup], "locations": [markup]}
        route.fulfill(json=reply)

    page.route(re.compile(r"/search\?"), tampered)
    visit(page, HIRING)
    expect(page.locator(".job h3").first).to_have_text(markup)
    expect(page.locator(".job img")).to_have_count(0)


def test_an_installation_without_jobs_says_how_to_get_them(new_page, tmp_path):
    page = new_page()
    with serving(demo_workspace(tmp_path)) as address:
        visit(page, address + HIRING)
        expect(page.locator("main .empty")).to_contain_text("techtrends up")
        expect(page.locator("#hiring")).to_be_hidden()
        page.goto("about:blank")

import csv
import io

from playwright.sync_api import expect

from tests.ui.support import api, click, downloaded, state, visit


def test_the_home_page_leads_to_a_saga_whose_turns_open_to_their_threads(page):
    visit(page, "/")
    row = page.locator("#stories .item", has_text="Thistlepay")
    expect(row).to_have_count(1)
    row.get_by_role("link", name="Saga").click()
    expect(page.locator("h1")).to_contain_text("Thistlepay")
    turns = page.locator(".turns .timeline > li")
    expect(turns.first).to_contain_text("balances look wrong")
    freeze = turns.filter(has_text="drains accounts").first
    expect(freeze.locator("li").first).to_be_hidden()
    freeze.locator("summary").click()
    threads = int(freeze.locator("summary").inner_text().split()[0])
    assert threads >= 3
    expect(freeze.get_by_role("link", name="demo-forum")).to_have_count(threads)


def test_the_stories_page_steps_by_weeks_and_offers_a_file_only_of_real_ones(page, console):
    week = api(page, "/stories")
    visit(page, "/explore/stories")
    expect(page.get_by_role("link", name="Next week")).to_have_count(0)
    click(page, "Previous week")
    assert state(page)["to"][0] < week["from"]
    click(page, "Next week")
    assert state(page) == {"from": [week["from"]], "to": [week["to"]]}
    rows = csv.DictReader(io.StringIO(downloaded(page, page.locator("#csv")).decode()))
    assert sum("Thistlepay" in row["title"] for row in rows) == 1

    visit(page, f"/explore/stories?from={week['to']}&to={week['from']}")
    expect(page.locator("#content")).to_contain_text("later than the last date")
    assert page.locator("#csv").get_attribute("href") is None
    console.clear()

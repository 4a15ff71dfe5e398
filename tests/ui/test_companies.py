from playwright.sync_api import expect

from tests.support import post, publish
from tests.ui.support import api, charted, click, serious_findings, serving, settle, state, visit


def choose(page, label):
    page.get_by_role("radio", name=label, exact=True).check()
    settle(page)


def test_the_chart_shows_all_years_until_a_range_is_chosen(new_page, workspace):
    publish(workspace, *(post("Tesla ships a car", f"{year}-03-01") for year in (2010, 2017, 2024)))
    with serving(workspace) as address:
        page = new_page(base_url=address)
        reply = charted(page, "/explore/company/Tesla, Inc.")
        assert sum(point["count"] for point in reply["series"][0]["points"]) == 3
        expect(page.locator("[name=range][value=all]")).to_be_checked()
        choose(page, "5Y")
        expect(page.get_by_label("From", exact=True)).to_have_value("2019-03-01")
        choose(page, "Comments")
        expect(page.get_by_text("No comments have been collected")).to_be_visible()


def test_the_chart_shows_comments_and_leads_to_the_explorer(page):
    company = api(page, "/companies")["results"][0]["id"]
    reply = charted(page, f"/explore/company/{company}?in=comments&view=table&measure=count")
    assert reply["in"] == "comments"
    expect(page.locator("figcaption h2")).to_have_text("Matching comments")
    page.locator("figure tbody").locator("a, button").first.click()
    page.wait_for_url("**/explore?*")
    settle(page)
    assert state(page)["in"] == ["comments"] and "bucket" in state(page)


def test_reversed_dates_are_explained_and_offer_no_file(page, console):
    for path in ("/explore/company/snorkelsoft?", "/explore?query=rust&"):
        visit(page, f"{path}from=2024-02-01&to=2024-01-01")
        expect(page.get_by_role("alert").first).to_contain_text("later than the last date")
        expect(page.locator("a[href*='format=csv']")).to_have_count(0)
    console.clear()


def test_an_unknown_company_gets_suggestions(page, console):
    visit(page, "/explore/companies?query=Snorklesoft")
    expect(page.locator("#content")).to_contain_text("Did you mean")
    visit(page, "/explore/company/Snorklesoft")
    expect(page.locator("h1")).to_have_text("No company is known as “Snorklesoft”")
    assert serious_findings(page) == []
    console.clear()
    click(page, "Snorkelsoft")
    expect(page.locator("h1")).to_have_text("Snorkelsoft")

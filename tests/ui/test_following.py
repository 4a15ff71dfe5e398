from playwright.sync_api import expect

from tests.ui.support import add, api, click, serious_findings, visit


def titles(page):
    return page.locator("#content .item h3").all_inner_texts()


def test_a_week_without_repeats_or_muted_posts(page, console):
    event = api(page, "/events", event="layoffs")["results"][0]
    firm = event["company_name"]
    visit(page, f"/explore/company/{event['company']}")
    click(page, f"Follow {firm}", "button")
    visit(page, "/explore?query=employees")
    click(page, "Follow this search", "button")
    click(page, "Following")
    layoffs = page.locator("#content .item", has_text="employees").filter(has_text=firm)
    expect(layoffs).to_have_count(1)
    expect(layoffs.locator(".facts .tag")).to_have_text(["employees", firm])

    add(page, "Follow a search", "quokkabase")
    expect(page.locator("#content .facts .tag", has_text="quokkabase").first).to_be_visible()
    add(page, "Follow a search", "topic:nonsense")
    expect(page.locator("#content")).to_contain_text("no topic 'nonsense'")
    assert "400" in console.pop()
    click(page, "Remove topic:nonsense", "button")
    add(page, "Mute a term", "QUOKKA")
    assert any("Quokkabase" in title for title in titles(page))
    add(page, "Mute a term", "Quokkabase")
    assert not any("Quokkabase" in title for title in titles(page))
    site = layoffs.locator(".facts a").first.inner_text()
    add(page, "Mute a site", f"https://www.{site}/some/page")
    expect(page.locator("#content .facts a", has_text=site)).to_have_count(0)
    assert serious_findings(page) == []

    click(page, "Mark all as read", "button")
    page.reload()
    expect(page.locator("#content")).to_contain_text("You are caught up")
    expect(page.locator("#mutedSites")).to_have_text(site)


def test_history_is_recorded_and_can_be_erased(new_page):
    page = new_page()
    with page.expect_response("**/activity"):
        visit(page, "/explore/post/1")
    assert page.context.cookies()
    visit(page, "/about")
    click(page, "Erase my history", "button")
    expect(page.locator("#erased")).to_have_text("Erased 1 record.")
    assert page.context.cookies() == []
    assert page.evaluate("localStorage.getItem('techtrends.viewedPosts')") == "[]"


def test_a_follow_and_a_feed_find_what_their_list_showed(page):
    question = "who is using quokkabase?"
    assert api(page, "/search", query=question, match="exact")["total"] == 0
    visit(page, f"/explore?query={question}")
    click(page, "Atom", "button")
    expect(page.locator("#toast")).to_contain_text("copied")
    feed = page.request.get(page.evaluate("navigator.clipboard.readText()")).text()
    assert "Quokkabase" in feed
    click(page, "Follow this search", "button")
    click(page, "Following")
    expect(page.locator("#content .facts .tag", has_text=question).first).to_be_visible()

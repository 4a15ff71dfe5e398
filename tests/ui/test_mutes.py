"""Mutes hide posts, in every list."""

import json

import pytest
from playwright.sync_api import expect

from tests.ui.support import add, api, click, store, visit

IS_MUTED = """async (post) => {
    const main = document.querySelector("script[src$='/main.js']").src;
    return (await import(new URL("lib/mutes.js", main))).isMuted(post);
}"""


@pytest.fixture
def story(page):
    """One that was told by several sites."""
    for row in api(page, "/stories", min_size=3, limit=50, **{"from": "2020-01-01"})["results"]:
        whole = api(page, f"/stories/{row['id']}")
        if row["url"] and len({post["site"] for post in whole["posts"]} - {None}) > 1:
            return whole
    pytest.fail("The demo has no story of several sites.")


def test_a_story_outlasts_the_mute_of_any_one_of_its_sites(page, story):
    days = f"from={story['first_time'][:10]}&to={story['last_time'][:10]}&source=all"
    sites = {post["id"]: post["site"] for post in story["posts"]}
    query = " OR ".join(f"url:{post['url']}" for post in story["posts"] if post["url"])
    for site in set(sites.values()) - {None}:
        store(page, mutedSites=[site])
        muted = ", ".join(f"a[href$='/post/{id_}']" for id_ in sites if sites[id_] == site)

        visit(page, f"/explore/stories?{days.removesuffix('&source=all')}&query={query}")
        expect(page.locator("#content .item")).not_to_have_count(0)
        expect(page.locator("#content .facts", has_text=site)).to_have_count(0)

        visit(page, f"/explore?query=({query})&{days}&sort=date")
        expect(page.locator(f"#results a[href$='/story/{story['id']}']")).to_have_count(1)
        expect(page.locator(muted)).to_have_count(0)

        visit(page, f"/explore/story/{story['id']}")
        expect(page.locator(".timeline li")).not_to_have_count(0)
        expect(page.locator(muted)).to_have_count(0)
        expect(page.locator("h1 ~ .toolbar")).not_to_contain_text(site)


def test_also_viewed_obeys_a_mute_as_soon_as_it_is_made(page, story):
    visit(page, f"/explore/post/{story['post']}")
    lists = page.locator("section.panel:has(> div h2:text-matches('Also viewed|More to explore'))")
    title = lists.locator("h3").first.inner_text()
    other_tab = page.context.new_page()
    store(other_tab, mutedTerms=[title.lower()])
    other_tab.close()
    expect(lists).to_contain_text("hidden by your mutes")
    expect(lists.get_by_text(title)).to_have_count(0)
    expect(lists.locator("h3")).not_to_have_count(0)


@pytest.mark.parametrize(
    ("address", "texts"),
    [
        ("/", "#stories h3"),
        ("/explore/stories", "#content h3"),
        ("/explore/topics?kind=popular", "#content h3"),
        ("/explore/following", "#content h3"),
        ("/explore/events", ".events td:last-child > a:first-child"),
        ("/explore/hiring", ".job h3"),
        ("/explore/saga/1", ".turns a[href*='/post/'], .turns h3"),
        ("/explore?query=quokkabase&list=counted", "#results .item h3, .spikes a"),
        ("/explore?query=quokkabase&in=comments", "#results .item h3, .spikes a"),
        ("/explore?query=remote&in=jobs", ".job h3"),
    ],
)
def test_a_muted_text_is_in_no_list(page, address, texts):
    visit(page, address)
    text = max(page.locator(texts).first.text_content().split(","), key=len)
    store(page, mutedTerms=[text])
    visit(page, address)
    expect(page.locator(texts).filter(has_text=text)).to_have_count(0)
    expect(page.locator("main [role=alert]")).to_have_count(0)


def test_a_muted_site_takes_its_posts_comments_with_it(page):
    found = api(page, "/search", query="quokkabase", **{"in": "comments"})["results"]
    comment = next(each for each in found if each["post_url"])
    address = f"/explore?query=quokkabase&in=comments&post={comment['post']}"
    store(page, mutedSites=[comment["post_url"].split("/")[2].removeprefix("www.")])
    visit(page, address)
    expect(page.locator("#results")).to_contain_text("hidden by your mutes")
    expect(page.locator("#results .item")).to_have_count(0)


GITHUB = {"url": "https://gist.github.com/a"}, {"url": "https://notgithub.com/github.com"}
SITES = ["github", "*.github.com", "%2A.github.com", ".GitHub.com.", "site:github.com", "github.*"]
TERMS = [
    ("google’s", "Google's new chip", "Googles"),
    ("google's", "Google’s new chip", "Google"),
    ("“self-driving”", "Self driving cars", "Driving oneself"),
    ("cafe", "A café", "Cafeteria"),
    ("nft, crypto.", "Crypto is back", "Cryptography"),
    ("-c", "Modern C", "Modern C++"),
    (".net", "What is new in .NET 9", "A safety net"),
    ("A*", "The A* search", "A search"),
    ("人工智能", "AI人工智能2025", "人工"),
]


def test_a_mute_is_mended_whether_it_is_typed_now_or_was_stored_as_typed(page):
    cases = [("Mute a site", "mutedSites", typed, *GITHUB) for typed in SITES]
    cases += [("Mute a term", "mutedTerms", "https://github.com/", *GITHUB)]
    cases += [("Mute a term", "mutedTerms", t, {"title": a}, {"title": b}) for t, a, b in TERMS]
    visit(page, "/explore/following")
    clear = "localStorage.clear(); dispatchEvent(new StorageEvent('storage'))"
    for label, name, typed, hidden, shown in cases:
        page.evaluate(clear)
        add(page, label, typed)
        assert [page.evaluate(IS_MUTED, post) for post in (hidden, shown)] == [True, False], typed
        page.evaluate(f"localStorage['techtrends.{name}'] = {json.dumps(json.dumps([typed]))}")
        page.evaluate("dispatchEvent(new StorageEvent('storage'))")
        assert [page.evaluate(IS_MUTED, post) for post in (hidden, shown)] == [True, False], typed


def test_a_mute_that_cannot_match_is_refused_with_the_cause(page):
    visit(page, "/explore/following")
    for label, typed, cause in [
        ("Mute a site", "hacker news", "no site’s name"),
        ("Mute a site", "git*.com", "no site’s name"),
        ("Mute a term", "crypto*", "whole words"),
        ("Mute a term", "topic:rust", "no fields such as topic:"),
        ("Mute a term", '"…"', "no word"),
    ]:
        add(page, label, typed)
        expect(page.locator("#lists")).to_contain_text(f"“{typed}” can't be added")
        expect(page.locator("#lists")).to_contain_text(cause)
        expect(page.get_by_label(label)).to_have_value(typed)
    expect(page.locator("#lists .chip")).to_have_count(0)

    store(page, mutedTerms=["crypto*"])
    visit(page, "/explore/following")
    expect(page.locator("#lists")).to_contain_text("“crypto*” may hide nothing")
    click(page, "Remove crypto*", "button")
    expect(page.locator("#lists")).not_to_contain_text("crypto*")

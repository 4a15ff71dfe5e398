"""A post's thread."""

import pytest
from playwright.sync_api import expect

from techtrends.model import Comment
from techtrends.store import comments
from techtrends.workspace import Workspace
from tests.support import at, post, publish
from tests.ui.support import PHONE, click, serious_findings, serving, state, visit

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
RICH = f"""> Is it quick?

See (https://example.com/wiki/Ada_(language)), not javascript:alert(3) or `rm -rf`. {MARKUP}

  if a < b:
      swap()

Yes."""
CHAIN = 2500


@pytest.fixture(scope="module")
def threads(tmp_path_factory):
    """Post 1 has a small tree, of which a part is missing, and post 2 one very long chain."""
    workspace = Workspace.open(tmp_path_factory.mktemp("threads"))
    publish(workspace, post("Small", id="small", comments=9), post("Deep", id="deep"))
    rows = [
        ("a", "small", RICH, "ann"),
        ("b", "a", "", None),
        ("c", "b", "Compilers are slow.", "cy"),
        ("d", "small", "My crypto compiler is slower.", "di"),
        *((f"n{n}", f"n{n - 1}" if n else "deep", f"Reply {n}.", "eve") for n in range(CHAIN)),
    ]
    made = [
        Comment("hackernews", key, at("2024-03-16") + n, parent, text, author)
        for n, (key, parent, text, author) in enumerate(rows)
    ]
    made[1] = made[1]._replace(state="deleted")
    with workspace.db.write() as connection:
        comments.save(connection, made)
    with serving(workspace) as address:
        yield f"{address}/explore/post"


def test_a_comment_becomes_prose_links_and_code_and_never_markup(page, threads):
    visit(page, f"{threads}/1")
    text = page.locator(".comment-text").first
    expect(text.locator("blockquote")).to_have_text("Is it quick?")
    expect(text.locator("a")).to_have_attribute("href", "https://example.com/wiki/Ada_(language)")
    expect(text.locator("code")).to_have_text("rm -rf")
    assert text.locator("pre").inner_text() == "if a < b:\n    swap()"
    expect(text).to_contain_text(MARKUP)
    expect(text.locator("img, script")).to_have_count(0)
    expect(page.locator(".note")).to_contain_text("3 of its 9 comments")
    assert serious_findings(page) == []


def test_the_tree_folds_by_keyboard(page, threads):
    visit(page, f"{threads}/1")
    names = page.locator(".fold")
    expect(names).to_have_text(["ann", "Removed comment", "cy", "di"])
    names.first.focus()
    for key in ("ArrowDown", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(names).to_have_text(["ann", "di"])
    expect(names.first).to_be_focused()
    expect(page.locator(".comment").first).to_contain_text("2 replies")
    click(page, "Unfold all", "button")
    expect(names).to_have_count(4)


def test_a_search_leads_back_into_the_tree_and_mutes_hide_text(page, threads):
    visit(page, f"{threads}/1")
    page.evaluate("""localStorage.setItem("techtrends.mutedTerms", '["crypto"]')""")
    visit(page, f"{threads}/1")
    click(page, "Fold all", "button")
    page.get_by_label("Search this thread").fill("compil slow")
    expect(page.locator(".thread-tools")).to_contain_text("2 of 3 comments")
    expect(page.locator(".comment mark")).to_have_text(["Compil", "slow"])
    click(page, "Show it", "button")
    expect(page.locator(".comment").last).to_contain_text("crypto")
    click(page, "Show in the thread")
    assert state(page) == {"comment": ["c"]}
    expect(page.locator(".comment[aria-current] .fold")).to_be_focused()
    page.go_back()
    expect(page.get_by_label("Search this thread")).to_have_value("compil slow")


def test_a_link_opens_deep_in_a_long_thread_on_a_phone(new_page, threads):
    page = new_page(color_scheme="dark", **PHONE)
    visit(page, f"{threads}/2?comment=n{CHAIN - 5}")
    linked = page.locator(".comment[aria-current]")
    expect(linked).to_contain_text(f"Reply {CHAIN - 5}.")
    expect(linked).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert serious_findings(page) == []
    page.get_by_role("button", name="Show earlier comments").click()
    assert 100 < page.locator(".comment").count() < 200
    expect(page.locator(".fold:focus")).to_be_in_viewport()

import csv
import gzip
import io
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.ui.support import (
    PHONE,
    api,
    charted,
    click,
    downloaded,
    point_of,
    serious_findings,
    settle,
    state,
    visit,
)


def test_from_the_landing_page_to_a_comparison_and_back(page):
    visit(page, "/")
    page.get_by_role("combobox").fill("postgres vs sqlite")
    page.keyboard.press("Enter")
    expect(page.locator(".legend strong")).to_have_text(["postgres", "sqlite"])
    expect(page.locator("figcaption")).to_contain_text("demo-forum, by month", ignore_case=True)

    page.get_by_role("combobox", name="Search").fill("mysql")
    page.keyboard.press("Enter")
    page.get_by_role("radio", name="Count", exact=True).check()
    page.get_by_label("Interval").select_option("quarter")
    expect(page.locator("figcaption")).to_contain_text("by quarter")
    assert state(page)["query"] == ["postgres", "sqlite", "mysql"]

    page.reload()
    expect(page.locator("figcaption h2")).to_have_text("Matching posts")
    for _ in range(3):
        page.go_back()
    expect(page.locator(".legend strong")).to_have_text(["postgres", "sqlite"])
    expect(page.get_by_role("radio", name="Share")).to_be_checked()
    expect(page.get_by_label("Interval")).to_have_value("month")


def test_eight_queries_are_the_most_and_each_can_be_edited_or_removed(page):
    names = ["zig", "c++", "c#", "vue", "svelte", "mysql", "sqlite", "ai"]
    visit(page, "/explore")
    box = page.get_by_role("combobox", name="Search")
    box.fill(", ".join(names))
    box.press("Enter")
    expect(page.locator(".legend strong")).to_have_text(names)
    box.fill("crypto")
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("At most 8")
    click(page, "Remove zig", "button")
    click(page, "c#", "button")
    box.fill("a parser, or a compiler for ferries")
    box.press("Enter")
    assert state(page)["query"] == ["c++", "a parser, or a compiler for ferries", *names[3:]]
    click(page, "Options", "button")
    page.get_by_label("A line for each source").check()
    lines = page.locator(".plot .line:not(.dashed)")
    expect(lines).to_have_count(14)
    assert len(set(lines.evaluate_all("all => all.map(x => getComputedStyle(x).stroke)"))) == 14


@pytest.mark.parametrize(
    "options",
    [
        "",
        "&match=meaning&min=0.3",
        "&in=all&interval=week&range=1m",
        "&source=all&min_votes=20",
        "&split=yes",
    ],
)
def test_a_click_lists_exactly_the_posts_that_were_counted(page, options):
    reply = charted(page, f"/explore?query=python{options}")
    buckets = [*zip(*(series["points"] for series in reply["series"]), strict=True)]
    # Which of them have a post on every line depends on today's date.
    place = max(at for at, each in enumerate(buckets[:-2]) if all(p["count"] for p in each))
    page.mouse.move(*point_of(page, place, len(buckets)))
    count, total = page.locator(".chart-tip .nearest td").last.inner_text().split(" of ")
    assert (int(count), int(total)) in [(each["count"], each["total"]) for each in buckets[place]]
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".summary")).to_contain_text(re.compile(rf"^{count} posts? counted"))
    expect(page.locator("#results .item")).to_have_count(min(int(count), 20))


def test_the_chart_works_by_keyboard_and_as_a_table(page):
    points = charted(page, "/explore?query=sqlite&query=zig")["series"][1]["points"]
    page.locator(".chart").focus()
    for key in ("End", "ArrowLeft", "ArrowDown"):
        page.keyboard.press(key)
    numbers = f"{points[-2]['count']} of {points[-2]['total']}"
    expect(page.locator(".chart-tip .nearest")).to_contain_text(re.compile(f"zig.*{numbers}"))
    page.keyboard.press("Enter")
    expect(page.locator("#posts-heading")).to_be_focused()
    assert state(page)["bucket"] == [f"{points[-2]['start']}_{points[-2]['end']}"]

    click(page, "Table", "button")
    expect(page.get_by_role("button", name="Chart", exact=True)).to_be_focused()
    rows = page.locator(".chart-table tbody tr")
    expect(rows).to_have_count(len(points))
    expect(rows.nth(0)).to_contain_text("Only part of this period")
    expect(rows.nth(1)).to_contain_text(numbers)
    click(page, "Options", "button")
    page.get_by_text("How to read this").click()
    expect(page.locator(".marks")).to_contain_text("every post is collected from here on")
    assert serious_findings(page) == []


def test_dragging_zooms_and_options_reach_the_chart(page):
    points = charted(page, "/explore?query=sqlite")["series"][0]["points"]
    page.mouse.move(*point_of(page, 20, len(points)))
    page.mouse.down()
    page.mouse.move(*point_of(page, 25, len(points)), steps=3)
    page.mouse.up()
    expect(page.locator("figcaption")).to_contain_text("by week")
    assert (state(page)["from"], state(page)["to"]) == ([points[20]["start"]], [points[25]["end"]])

    click(page, "Options", "button")
    page.get_by_label("From", exact=True).fill(points[22]["start"])
    page.get_by_label("demo-blogs").check()
    page.get_by_role("radio", name="Meaning").check()
    settle(page)
    page.get_by_role("slider").fill("0.5")
    expect(page.locator("#trend")).to_contain_text("similarity of 0.5 or more")
    assert sorted(state(page)["source"]) == ["demo-blogs", "demo-forum"]
    assert state(page)["from"] == [points[22]["start"]]


def test_on_a_phone_one_tap_shows_the_numbers_and_a_second_the_posts(new_page):
    page = new_page(**PHONE)
    buckets = len(charted(page, "/explore?query=sqlite")["series"][0]["points"])
    page.touchscreen.tap(*point_of(page, buckets - 4, buckets))
    expect(page.locator(".chart-tip")).to_contain_text("Tap again")
    assert "bucket" not in state(page)
    page.touchscreen.tap(*point_of(page, buckets - 4, buckets))
    expect(page.locator(".summary")).to_contain_text("counted in the chart")


def test_downloads_and_links_hold_what_the_chart_shows(page):
    points = charted(page, "/explore?query=rust")["series"][0]["points"]
    actions = page.locator(".chart-actions")
    table = downloaded(page, actions.get_by_text("CSV")).decode("utf-8-sig")
    counts = [int(row["count"]) for row in csv.DictReader(io.StringIO(table))]
    assert counts == [point["count"] for point in points]

    picture = ElementTree.fromstring(downloaded(page, actions.get_by_text("SVG")))
    texts = set(picture.itertext())
    assert {"rust (topic:rust)", "Matches per 1,000 posts (made-up demo data)"} <= texts
    assert picture.find(".//*[@class='line']").get("stroke").startswith("rgb")
    png = downloaded(page, actions.get_by_text("PNG"))
    assert png.startswith(b"\x89PNG") and int.from_bytes(png[16:20]) == 2400

    click(page, "Atom", "button")
    expect(page.locator("#toast")).to_contain_text("copied")
    feed = page.request.get(page.evaluate("navigator.clipboard.readText()")).text()
    assert "urn:techtrends:story:" in feed
    click(page, "Copy link", "button")
    expect(page.locator("#toast")).to_have_text("Link copied.")
    pinned = page.evaluate("navigator.clipboard.readText()")
    assert "from=" in pinned and "source=demo-forum" in pinned
    assert charted(page, pinned)["series"][0]["points"] == points


def test_a_chart_with_no_match_offers_looser_matching(page):
    visit(page, "/explore?query=why+teams+leave+sqlite")
    expect(page.locator("#results .item")).to_have_count(20)
    click(page, "Chart by meaning")
    assert state(page)["match"] == ["meaning"]


def test_a_rising_term_opens_to_its_posts(page):
    term = api(page, "/topics")["results"][0]
    visit(page, "/")
    click(page, term["term"])
    expect(page.locator(".summary strong")).to_have_text(f"{term['count']} posts")


def test_the_first_chart_needs_under_250_kb_gzipped(new_page):
    page = new_page()
    responses = []
    page.on("response", lambda response: responses.append(response))
    visit(page, "/explore?query=rust&query=python")
    expect(page.locator(".plot .series")).to_have_count(2)
    assert 50_000 < sum(len(gzip.compress(response.body())) for response in responses) < 250_000

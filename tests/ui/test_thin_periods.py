import re

from playwright.sync_api import expect

from tests.ui.support import downloaded, visit


def test_a_month_of_one_post_among_full_ones_has_a_count_but_no_share_on_the_chart(page):
    def with_thin_start(route):
        reply = route.fetch().json()
        (series,) = reply["series"]
        series["spikes"] = []
        for place, point in enumerate(series["points"]):
            point |= {"total": 1 if place < 4 else 2000, "coverage": 1, "partial": False}
            point |= {"count": 1, "share": 1 / point["total"], "low": 0, "high": 1}
        months.append(len(series["points"]))
        route.fulfill(json=reply)

    months = []
    page.route(re.compile(r"/trends\?"), with_thin_start)
    visit(page, "/explore?query=rust&range=1y&interval=month")
    expect(page.locator(".plot .series .dot")).to_have_count(months[0] - 4)
    expect(page.locator("#trend")).to_contain_text("too few posts to draw a share")
    assert b"too few posts" in downloaded(page, page.locator(".chart-actions").get_by_text("SVG"))

    page.get_by_role("radio", name="Count", exact=True).check()
    expect(page.locator(".plot .series .dot")).to_have_count(months[0])
    expect(page.locator("#trend")).not_to_contain_text("too few posts")

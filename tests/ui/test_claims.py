import re

from playwright.sync_api import expect

from tests.ui.support import visit


def test_the_legend_claims_a_change_only_where_its_interval_excludes_zero(page):
    # The change, its interval, and the matches of the first window.
    growths = [
        (0.45, 0.1, 0.9, 20),
        (0.45, -0.05, 1.2, 20),
        (-0.3, -0.5, -0.1, 20),
        (80, 9, 600, 0),
    ]

    def with_growths(route):
        reply = route.fetch().json()
        for series, (change, low, high, count) in zip(reply["series"], growths, strict=True):
            series["growth"] |= {"change": change, "low": low, "high": high}
            series["growth"]["before"]["count"] = count
        route.fulfill(json=reply)

    page.route(re.compile(r"/trends\?"), with_growths)
    visit(page, "/explore?query=postgres&query=sqlite&query=rust&query=python")
    claims = page.locator(".legend span[title]")
    expect(claims).to_have_text(["up 45%", "no clear change", "down 30%", "up from zero"])
    expect(claims.nth(1)).to_have_attribute("title", re.compile("^No clear change"))

from playwright.sync_api import expect

from tests.support import post, publish
from tests.ui.support import click, serious_findings, serving, visit

HOME = "https://a.example/"


def test_a_link_page_joins_tracking_and_offers_other_queries(new_page, workspace):
    publish(workspace, post("Launch", url=f"{HOME}?hn"), post("Second", url=f"{HOME}?v=2"))
    with serving(workspace) as address:
        page = new_page(base_url=address)
        visit(page, f"/explore/link?url={HOME}")
        expect(page.locator(".timeline h3")).to_have_text(["Launch"])
        assert serious_findings(page) == []
        click(page, f"{HOME}?v=2")
        expect(page.locator(".timeline h3")).to_have_text(["Second"])

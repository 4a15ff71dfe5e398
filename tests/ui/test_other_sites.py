from playwright.sync_api import expect

from techtrends.workspace import Workspace
from tests.support import post, publish
from tests.ui.support import serving


def test_another_site_cannot_have_a_link_fetched_without_a_click(new_page, workspace, data):
    publish(workspace, post("Charts of shares need intervals"), post("Baking sourdough bread"))
    (data / "techtrends.toml").write_text("[fetch]\nallow_loopback = true\nhost_delay_seconds = 0")
    with serving(Workspace.open(data)) as address:
        page, asked = new_page(base_url=address), []
        page.on("request", lambda request: asked.append(request.url))
        page.set_content(f'<a href="{address}/explore/link?url={address}/about">Go</a>')
        page.get_by_role("link").click()
        button = page.get_by_role("button", name="Fetch it")
        expect(button).to_be_visible()
        assert not [url for url in asked if "/example" in url]
        button.click()
        expect(page.locator("#similar .item").first).to_contain_text("Charts of shares")

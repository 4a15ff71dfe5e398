import json
import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs

from playwright.sync_api import expect

from techtrends.web.app import create_app
from tests.programs import in_a_thread

AXE = Path(__file__).parent / "vendor" / "axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@contextmanager
def serving(workspace, port=0):
    with in_a_thread(create_app(workspace), port) as port:
        yield f"http://127.0.0.1:{port}"


def settle(page):
    """A chart is drawn a frame after it is placed, once its size is known."""
    expect(page.locator("[aria-busy], .chart:visible > .plot:empty")).to_have_count(0)


def visit(page, address):
    page.goto(address)
    settle(page)


def come_to(page, selector):
    """Some parts load only once they are in view."""
    part = page.locator(selector).first
    expect(part).to_be_visible()
    part.evaluate("node => node.scrollIntoView()")
    expect(part).not_to_be_empty()
    settle(page)


def charted(page, address):
    """Open a chart, and return the reply that it was drawn from."""
    with page.expect_response(re.compile(r"/trends\?")) as response:
        visit(page, address)
    return response.value.json()


def click(page, name, role="link", within="body"):
    page.locator(within).get_by_role(role, name=name, exact=True).first.click()
    page.wait_for_load_state()
    settle(page)


def add(page, label, text):
    """Add to one of the lists on the page of follows."""
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def store(page, site="", **lists):
    """Set the reader's lists, as an earlier visit would have left them."""
    page.goto(f"{site}/healthz")
    for name, items in lists.items():
        pair = [f"techtrends.{name}", json.dumps(items)]
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", pair)


def state(page):
    # Playwright learns of a new address a moment after the page has it.
    return parse_qs(page.evaluate("location.search").removeprefix("?"))


def api(page, path, **parameters):
    return page.request.get(path, params=parameters).json()


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def serious_findings(page):
    settle(page)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    return [
        (found["id"], found["nodes"][0]["html"], found["nodes"][0]["failureSummary"])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]


def point_of(page, place, buckets):
    """Where on the screen a bucket of the chart is."""
    page.locator(".chart").scroll_into_view_if_needed()
    axis = page.locator(".plot .axis").first.bounding_box()
    return axis["x"] + axis["width"] * (place + 0.5) / buckets, axis["y"] - 60

"""The explorer's offer of a watch."""

import os
import subprocess
import sys
import time
from contextlib import closing
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from techtrends.library import TechTrends
from techtrends.model import Observation
from techtrends.workspace import Workspace
from tests.standins.receivers import Receiver
from tests.support import publish
from tests.ui.support import PHONE, click, serious_findings, serving, visit

TITLES = ["Golang generics", "Go to market", "Acme's echo no", "Acme's echo no cloud"]


@pytest.fixture(scope="module")
def recent(tmp_path_factory):
    workspace, now = Workspace.open(tmp_path_factory.mktemp("recent")), int(time.time())
    rows = [("hackernews", title, 90) for title in TITLES]
    rows += [("lobsters", "Golang on phones", 90), ("hackernews", "Golang quietly", 1)]
    posts = [
        Observation(source, f"p{n}", title, now - 86_400 * (1 + 4 * n), votes=votes)
        for n, (source, title, votes) in enumerate(rows)
    ]
    publish(workspace, *posts)
    with serving(workspace) as address:
        yield workspace, address


def test_the_status_page_counts_watches_and_shows_no_address(page, recent):
    workspace, address = recent
    watches = TechTrends(workspace).watch
    with closing(Receiver(500)) as receiver:
        watches.add("tile", "zig", f"{receiver.url}/s3cret")
        watches.test("tile")
    visit(page, f"{address}/explore/status")
    watches.remove("tile")
    expect(page.locator(".tiles")).to_contain_text("1 failing; 0 messages waiting")
    assert "s3cret" not in page.content() and serious_findings(page) == []


@pytest.mark.parametrize(
    "asked",
    [
        {"query": "go", "source": "hackernews", "min_votes": 50},
        {"query": '-cloud acme\'s\n$(echo no) `echo no` "echo"', "list": "counted"},
    ],
)
def test_the_copied_command_makes_a_watch_that_finds_what_the_list_showed(page, recent, asked):
    workspace, address = recent
    visit(page, f"{address}/explore?{urlencode(asked)}")
    listed = page.locator("#results .item h3").all_inner_texts()
    click(page, "Watch", "button")
    click(page, "Copy", "button")
    expect(page.get_by_role("dialog")).to_contain_text("Copied.")
    command = page.evaluate("navigator.clipboard.readText()").replace("ADDRESS", f"{address}/hook")

    script = f'techtrends() {{ "$PYTHON" -m techtrends "$@"; }}\n{command}'
    given = {"PYTHON": sys.executable, "TECHTRENDS_DATA": str(workspace.settings.data)}
    subprocess.run(["sh", "-c", script], env=os.environ | given, check=True)
    watches = TechTrends(workspace).watch
    (watch,) = watches.list().results
    told = [post.title for each in watches.preview(watch.name).messages for post in each.results]
    watches.remove(watch.name)
    assert told == listed != []


def test_it_is_copied_on_a_phone_without_the_clipboards_api(new_page, recent):
    page = new_page(**PHONE)
    page.add_init_script(
        "window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard"
    )
    visit(page, f"{recent[1]}/explore?query=golang")
    click(page, "Watch", "button")
    expect(page.locator("dialog pre")).to_be_in_viewport(ratio=1)
    assert serious_findings(page) == []
    click(page, "Copy", "button")
    expect(page.get_by_role("dialog")).to_contain_text("Copied.")
    assert page.evaluate("clipboard.readText()").strip() == (
        "techtrends watch add go 'topic:go' --notify 'ADDRESS' --in posts"
    )
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Watch", exact=True)).to_be_focused()

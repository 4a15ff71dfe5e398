"""Installs the example of docs/sources.md as a package, so the documentation is what is tested."""

import re
import sys
from pathlib import Path

import pytest

from techtrends.crawler.sources.base import Batch
from techtrends.model import Comment, Period
from tests.standins.web import as_json

DOCS = Path(__file__).parents[2] / "docs" / "sources.md"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    [code] = re.findall(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    (tmp_path / "techtrends_forum.py").write_text(code)
    info = tmp_path / "techtrends_forum-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: techtrends-forum\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[techtrends.sources]\nforum = techtrends_forum:Forum\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("techtrends_forum", None)


@pytest.fixture
def forum(site, data):
    web = site({"/threads": as_json([{"id": 7, "title": "Hello", "time": 1700000000}])})
    (data / "techtrends.toml").write_text(f'[sources.forum]\napi = "{web.url}"\n')
    return web


def test_an_outside_source_is_crawled_and_keeps_its_cursor(cli, forum, stored, health):
    cli("crawl", "--once")
    cli("crawl", "forum", "--once")
    assert stored("forum")["7"].title == "Hello"
    assert [request.query["after"] for request in forum.requests] == ["0", "7"]
    assert health("forum").state == "ok"


def test_an_outside_source_may_give_comments(cli, forum, monkeypatch, texts, periods, health):
    given = [
        Comment("forum", "b", 1700000002, "a", "A reply", "ann"),
        Comment("forum", "a", 1700000001, "7", "First", None),
        Comment("forum", "c", 1700000003, "7", None, None),
    ]
    batch = Batch(comments=given, comment_period=Period("forum", 1, 9, "complete"))
    monkeypatch.setattr("techtrends_forum.Forum.collect", lambda _: iter([batch]))
    cli("crawl", "forum", "--once")
    assert (texts(), periods("forum", "comments")) == ({"a": "First", "b": "A reply"}, [(1, 9)])
    assert "1 of its posts or comments" in health("forum").last_error


def test_a_crash_is_recorded_without_its_message(cli, forum, health):
    forum.pages["/threads"] = as_json([{"id": 7}])
    output = cli("crawl", "forum", "--once", status=1).output
    assert "KeyError" in output and "techtrends_forum.py" in output
    assert health("forum").last_error == "an unexpected KeyError; the log shows where"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("", "add a [sources.forum] table"),
        ('[sources.forum]\napi = "x"\napy = "x"', "sources.forum.apy"),
        ("[sources.forun]", "sources.forun"),
        ("[sources.hackernews]\napi = 'localhost'", "sources.hackernews.api"),
    ],
)
def test_a_wrong_table_is_named(cli, data, monkeypatch, settings, cause):
    (data / "techtrends.toml").write_text(settings)
    assert cause in cli("crawl", "forum", "--once", status=1).output

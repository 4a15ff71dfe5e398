import json

import pytest

from techtrends.model import Comment
from tests.agent.support import connected
from tests.hiring.threads import say
from tests.support import at, post, publish

DEPTH = 3000


@pytest.fixture
def agent(workspace):
    when = at("2024-03-15")
    say(
        workspace,
        *(
            Comment("hackernews", str(100 + n), when + n, str(99 + n), f"日本語 {n}", "ann")
            for n in range(DEPTH)
        ),
        Comment("blog", "c", when, "long", "語 " * 30_000, "bob"),
    )
    publish(
        workspace,
        post("A deep thread", "2024-03-15", id=99),
        post("A long comment", "2024-03-15", "blog", "long"),
        post("Not collected", "2024-03-15", id=1),
        post("Nobody answered", "2024-03-15", id=2, comments=0),
    )
    with connected() as connection:
        yield connection


def test_a_deep_thread_keeps_to_its_budget_in_bytes_and_is_read_whole(agent):
    depths, cursor = [], None
    while cursor or not depths:
        page = agent("thread", id="hackernews:99", budget=50_000, cursor=cursor)
        text = json.dumps(page["results"], ensure_ascii=False, separators=(",", ":"))
        assert len(text.encode()) <= 50_000 + len("[]")
        depths += [each["depth"] for each in page["results"]]
        cursor = page.get("next")
    assert depths == list(range(DEPTH))


def test_no_budget_is_advised_that_would_be_refused(agent):
    assert agent("thread", id="blog:long")["caveats"] == ["This comment is cut short."]


def test_no_comments_held_is_not_passed_off_as_none_written(agent):
    assert "unknown" in agent("thread", id="hackernews:1")["caveats"][0]
    assert agent("thread", id="hackernews:2")["caveats"] == []


def test_a_comment_without_an_address_links_to_its_post(agent):
    (found,) = agent("search", query="author:bob", in_="comments", match="exact")["results"]
    assert found["link"].endswith(f"/explore/post/{found['post']}")

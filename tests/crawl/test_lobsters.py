import time

import pytest

from tests.standins.web import as_json
from tests.support import at


def story(number, **fields):
    return {
        "short_id": f"s{number}",
        "created_at": f"2024-09-05T01:{number:02}:00.000-05:00",
        "title": f"Story {number}",
        "url": "",
        "score": 3,
        "submitter_user": "name",
        "comments_url": f"https://lobste.rs/s/s{number}/story",
        **fields,
    }


@pytest.fixture
def lobsters(site, configure):
    web = site({"/newest.json": as_json([story(0)]), "/hottest.json": as_json([])})
    configure(sources__lobsters__api=web.url)
    return web


def test_lobsters_is_off_by_default(cli, lobsters):
    cli("crawl", "--once")
    assert lobsters.requests == []


def test_pages_are_read_back_to_the_last_round(cli, lobsters, configure, stored):
    configure(sources__lobsters__enabled=True)
    cli("crawl", "--once")
    lobsters.pages |= {
        "/newest.json": as_json([story(number) for number in range(49, 24, -1)]),
        "/newest/page/2.json": as_json([story(number) for number in range(24, -1, -1)]),
        "/hottest.json": as_json([story(7, submitter_user={"username": "older"}), {"title": 5}]),
    }
    cli("crawl", "--once")
    posts = stored("lobsters")
    assert len(posts) == 50
    assert (posts["s0"].time, posts["s0"].url) == (at("2024-09-05T06:00"), None)
    assert (posts["s7"].author, posts["s7"].best_rank) == ("older", 1)


def test_the_reset_header_is_a_time_not_a_delay(cli, lobsters, configure, later):
    configure(sources__lobsters__enabled=True)
    usual = lobsters.pages["/newest.json"]
    reset = {"RateLimit-Reset": int(time.time()) + 600}
    lobsters.pages["/newest.json"] = as_json({}, 429, **reset)
    cli("crawl", "--once", status=1)
    lobsters.pages["/newest.json"] = usual
    cli("crawl", "--once", status=1)
    assert len(lobsters.requests) == 1
    later(601)
    cli("crawl", "--once")


@pytest.fixture
def listing(cli, lobsters, configure, stored):
    """Crawls with these stories listed, and returns the numbers of those in view."""
    configure(sources__lobsters__enabled=True)

    def crawl(*numbers):
        lobsters.pages["/newest.json"] = as_json([story(number) for number in numbers])
        cli("crawl", "--once")
        return [int(key[1:]) for key in stored("lobsters")]

    return crawl


def test_a_story_that_leaves_the_middle_is_hidden_until_it_is_back(listing):
    listing(4, 3, 2, 1)
    assert listing(5, 4, 2) == [1, 2, 4, 5]
    assert listing(5, 4, 3, 2) == [1, 2, 3, 4, 5]


def test_a_story_past_the_lists_is_looked_up(lobsters, listing):
    listing(3, 2, 1)
    lobsters.pages |= {f"/s/s{number}.json": as_json(story(number)) for number in (2, 3)}
    assert listing(3) == [2, 3]
    lobsters.pages["/s/s1.json"] = as_json(story(1))
    assert listing(3) == [1, 2, 3]


def test_an_empty_list_hides_nothing_and_is_a_problem(listing, health):
    listing(2, 1)
    assert listing() == [1, 2]
    assert health("lobsters").state == "failing" and "empty" in health("lobsters").last_error

import time
from contextlib import contextmanager
from email.utils import formatdate

import pytest

from tests.standins import web

DAY = 86400


@pytest.fixture
def clock_off_by(monkeypatch):
    """Only this machine's clock goes wrong: the stand-ins keep telling the true time."""
    true_time = time.time
    monkeypatch.setattr(
        web._Handler, "date_time_string", lambda _: formatdate(true_time(), usegmt=True)
    )

    @contextmanager
    def wrong(seconds):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: true_time() + seconds)
            yield

    return wrong


def test_all_recovers_from_a_clock_that_was_ahead(cli, hn, clock_off_by, stored, periods, health):
    item, flagged = hn.add(1), hn.add(2)
    cli("crawl", "--once")
    flagged["dead"] = True
    hn.add(3)
    with clock_off_by(100 * DAY):
        cli("crawl", "--once")
        cli("backfill", "hackernews")
    item["score"] = 50
    del flagged["dead"]
    cli("crawl", "--once")
    posts, now = stored("hackernews"), time.time()
    assert (list(posts), posts["1"].votes) == (["1", "2", "3"], 50)
    assert max(max(post.first_seen, post.last_seen) for post in posts.values()) <= now
    assert max(end for _, end in periods("hackernews")) <= now + 1
    assert health("hackernews").state == "ok"
    hn.add(4, age=5)
    cli("backfill", "hackernews")
    assert "4" in stored("hackernews")


def test_a_source_that_tells_no_time_recovers_too(
    cli, hn, clock_off_by, stored, periods, monkeypatch
):
    monkeypatch.setattr(web._Handler, "date_time_string", lambda _: "")
    item = hn.add(1)
    with clock_off_by(100 * DAY):
        cli("crawl", "--once")
    item["score"] = 50
    cli("crawl", "--once")
    before = stored("hackernews"), periods("hackernews")
    assert before[0]["1"].votes == 50
    assert max(end for _, end in before[1]) <= time.time() + 1
    with clock_off_by(-100 * DAY):
        cli("crawl", "--once")
    assert (stored("hackernews"), periods("hackernews")) == before


@pytest.mark.parametrize("behind", [DAY // 2, 100 * DAY, 20_000 * DAY])
def test_a_clock_that_is_behind_changes_nothing(cli, hn, clock_off_by, stored, periods, behind):
    hn.add(1)
    cli("crawl", "--once")
    before = stored("hackernews"), periods("hackernews")
    hn.add(2)
    with clock_off_by(-behind):
        assert "clock" in cli("crawl", "--once", status=1).output
    assert (stored("hackernews"), periods("hackernews")) == before
    cli("crawl", "--once")
    assert list(stored("hackernews")) == ["1", "2"]

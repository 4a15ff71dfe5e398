"""When feeds are asked, and what is said of those that fail."""

import re
import time
from email.utils import formatdate

import pytest

from techtrends.crawler.feeds.health import problems
from techtrends.crawler.feeds.subscriptions import key_of
from techtrends.settings.crawl import FeedsSettings
from techtrends.store import crawl_sources
from techtrends.times import DAY
from tests.standins.feeds import item, rss
from tests.standins.web import Response, redirect

HOUR = 3600
DAILY = "<sy:updatePeriod>daily</sy:updatePeriod><sy:updateFrequency>4</sy:updateFrequency>"


@pytest.fixture
def asks(read, blog, later):
    """Whether a round after this pause asks for the feed."""

    def after(seconds, reply=None, status=0):
        later(seconds)
        before = len(blog.requests)
        read(reply or blog.pages["/feed"], status)
        return len(blog.requests) > before

    return after


@pytest.fixture
def dead(db, blog):
    def sentences(*urls):
        with db.read() as c:
            return problems(c, FeedsSettings(urls=urls or [f"{blog.url}/feed"]), int(time.time()))

    return sentences


@pytest.mark.parametrize(
    ("hints", "wait"),
    [
        ({"Cache-Control": "public, max-age=172800", "channel": "<ttl>2880</ttl>"}, 2 * DAY),
        ({"Cache-Control": "s-maxage=9, Max-Age=7200", "Age": "3600", "Expires": "0"}, HOUR),
        ({"Cache-Control": "max-age=600", "channel": "<ttl>120</ttl>"}, 2 * HOUR),
        ({"Cache-Control": "max-age=315360000"}, 3 * DAY),
        ({"channel": DAILY}, 6 * HOUR),
        ({"Retry-After": "7200"}, 2 * HOUR),
        (lambda: {"Expires": formatdate(time.time() + HOUR)}, HOUR),
    ],
)
def test_a_feed_is_left_alone_for_as_long_as_it_asks(asks, periods, health, hints, wait):
    assert asks(0, rss(item(), **(hints() if callable(hints) else hints)))
    assert not asks(wait - 60)
    [(_, end)] = periods("feeds")
    assert end > time.time() - 30 and health("feeds").state == "ok"
    assert asks(120) and len(periods("feeds")) == 1


@pytest.mark.parametrize(
    "hints",
    [
        {},
        {"Cache-Control": "no-cache, max-age=9999"},
        {"Expires": "-1", "Age": "old", "channel": "<ttl>-5</ttl><skipHours>x</skipHours>"},
        {"channel": f"<skipHours>{''.join(f'<hour>{n}</hour>' for n in range(24))}</skipHours>"},
    ],
)
def test_a_feed_without_a_usable_hint_is_asked_in_every_round(asks, hints):
    assert asks(0, rss(item(), **hints)) and asks(0)


def test_hints_outlast_a_304(asks):
    asks(0, rss(item(), **{"Cache-Control": "max-age=3600", "ETag": '"a"'}))
    assert asks(HOUR + 1, Response(status=304)) and not asks(HOUR - 60)


def test_skipped_hours_and_days_are_kept_free(asks, later):
    monday = (time.time() // (7 * DAY) + 1) * 7 * DAY + 4 * DAY
    later(monday + 60 - time.time())
    hours = "<skipHours><hour>1</hour><hour>2</hour></skipHours>"
    asks(0, rss(item(), channel=f"{hours}<skipDays><day>Tuesday</day></skipDays>"))
    pauses = (HOUR, HOUR, HOUR, DAY, DAY)
    assert [asks(pause) for pause in pauses] == [False, False, True, False, True]


def test_a_feed_that_overflows_is_asked_sooner_than_it_says(asks):
    def busy(batch):
        return rss(*(item(f"{batch}{n}") for n in range(5)), channel="<ttl>1440</ttl>")

    asks(0, busy("a"))
    assert asks(DAY, busy("b")) and asks(DAY // 2 + 60)
    assert not asks(DAY // 2 + 60), "once it has calmed down, its hint holds again"


def test_a_failing_feed_backs_off_and_is_a_problem_after_days(asks, dead):
    asks(0, Response("", 500), 1)
    asked = [asks(900, status=1) for _ in range(8)]
    assert asked[0] and sum(asked) <= 4 and dead() == []
    assert asks(3 * DAY, status=1) and "HTTP status 500" in dead()[0]
    assert asks(DAY, rss(item())) and asks(0) and dead() == []


def test_validators_outlast_errors(read, blog, later):
    read(rss(item(), ETag='"a"'))
    for reply in (Response("", 503), Response("<p>Back soon"), Response("", 429)):
        read(reply, status=1)
        later(DAY)
    read(Response(status=304))
    assert [request.headers["If-None-Match"] for request in blog.requests[1:]] == ['"a"'] * 5


def test_one_passing_error_of_a_working_feed_fails_no_round(read):
    replies = [rss(item()), Response("", 503)]
    assert len(read(lambda _: replies.pop())) == 1


def test_retry_after_is_obeyed_and_named(asks, health):
    asks(0, Response("", 429, {"Retry-After": str(5 * DAY)}), 1)
    assert not asks(4 * DAY, status=1) and "rate limit" in health("feeds").last_error
    assert asks(DAY + 60, rss(item()))


def test_a_feed_that_is_gone_is_left_until_it_is_added_again(asks, dead, cli, blog):
    asks(0, Response("", 410), 1)
    assert "gone for good" in dead()[0] and not asks(20 * DAY, rss(item()), 1)
    cli("feeds", "add", f"{blog.url}/feed")
    assert asks(0) and dead() == []


@pytest.mark.parametrize(("status", "is_kept"), [(301, True), (308, True), (302, False)])
def test_only_a_permanent_redirect_moves_a_feed(read, blog, status, is_kept):
    blog.pages["/new"] = rss(item())
    read(redirect("/new", status))
    read(redirect("/new", status))
    assert blog.paths.count("/feed") == (1 if is_kept else 2)
    del blog.pages["/new"]
    assert len(read(rss(item(), item("Two")))) == 2


def test_a_feed_heeds_its_host_s_rate_limit_but_not_its_crawl_delay(read, blog, fetcher, health):
    blog.pages |= {"/robots.txt": "User-agent: *\nCrawl-delay: 3600", "/post": "Text"}
    pages = fetcher()
    pages.fetch(f"{blog.url}/post")
    assert len(read(rss(item()))) == 1
    host = blog.url.removeprefix("http://")
    assert pages.hosts.resume_at(host) > time.time() + 3000
    pages.hosts.pause(host, 600)
    read(rss(item()), status=1)
    assert blog.paths.count("/feed") == 1 and "rate limit" in health("feeds").last_error


def test_failing_feeds_are_told_apart_without_their_tokens(cli, blog, configure, stored, health):
    blog.pages |= {"/feed": rss(item()), "/b": rss(item("B")), "/s3cret": "<p>Moved house"}
    broken = f"{blog.url.replace('//', '//me:s3cret@')}/s3cret?key=s3cret"
    configure(sources__feeds__urls=[broken, f"{blog.url}/feed", f"{blog.url}/b"])
    output = cli("crawl", "feeds", "--once").output
    error = health("feeds").last_error
    assert len(stored("feeds")) == 2
    assert health("feeds").state == "ok" and "1 of 3 feeds failed" in error
    assert "s3cret" not in output + error
    labels = re.findall(r"\[(\S+)\]$", cli("feeds", "list").stdout, re.MULTILINE)
    assert [label in error and label in output for label in labels] == [True, False, False]
    assert "sources.feeds.urls" in cli("feeds", "remove", labels[0], status=1).output


def test_half_the_feeds_failing_is_a_failure_but_no_gap_once_they_are_back(
    cli, blog, configure, health, periods, later
):
    configure(sources__feeds__urls=[f"{blog.url}/feed", f"{blog.url}/b"])
    blog.pages |= {"/feed": rss(item()), "/b": rss(item("B"))}
    cli("crawl", "--once")
    working = blog.pages.pop("/b")
    for _ in range(3):
        later(30)
        cli("crawl", "--once", status=1)
        assert health("feeds").state == "failing"
    blog.pages["/b"] = working
    later(HOUR)
    cli("crawl", "--once")
    assert len(periods("feeds")) == 1


@pytest.mark.parametrize("error", [100 * DAY, -100 * DAY])
def test_everything_recovers_when_the_clock_does(read, later, periods, error):
    began, hints = int(time.time()), {"channel": "<ttl>60</ttl>", "ETag": '"a"'}
    [old] = read(rss(item("A"), **hints))
    later(HOUR + error)
    read(rss(item("C", pubDate=formatdate(began + 99)), item("B"), item("A"), **hints))
    later(HOUR - error)
    a, b, c = read(Response(status=304))
    assert (a.time, c.time) == (old.time, began + 99) and began <= b.time <= time.time()
    assert min(start for start, _ in periods("feeds")) >= began
    later(HOUR + 1)
    assert len(read(rss(item("D"), item("A")))) == 4


def test_a_date_from_a_clock_that_was_ahead_does_not_return_when_its_day_comes(read, later):
    times = []
    for step in (2 * DAY, -2 * DAY, 2 * HOUR, 3 * DAY):
        later(step)
        times += [post.time for post in read(rss(item()))]
    assert times[0] > times[1] == times[2] == times[3]


def test_the_first_release_s_memory_of_a_feed_is_used(read, blog, db):
    state = {"address": None, "conditions": {"If-None-Match": '"a"'}, "read": 9, "error": "down"}
    with db.write() as c:
        crawl_sources.remember(c, "feeds", {key_of(f"{blog.url}/feed"): state})
    read(Response(status=304))
    assert blog.requests[0].headers["If-None-Match"] == '"a"'

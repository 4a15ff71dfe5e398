import subprocess
import sys
import threading

import pytest

from techtrends.crawler import downloads, dump
from tests.crawl.test_processes import eventually
from tests.standins.hub import ROOT, Hub, broken_off
from tests.standins.web import Response, redirect
from tests.support import at

DUMP = ("backfill", "hackernews", "--dump")
# The dump's counts of 2023 are frozen.
DAYS = ("2020-01-10", "2020-02-10", "2023-05-10", "2024-03-10")
STORIES, COMMENTS = ["10", "20", "30", "40"], ["11", "21", "31", "41"]


@pytest.fixture(autouse=True)
def hub(hn, site, configure, monkeypatch):
    """Each month has a story and a comment, which Algolia has too."""
    server = site(kind=Hub)
    configure(**server.environment)
    monkeypatch.setattr(downloads, "_BACKOFF_SECONDS", (0, 0))
    for number, day in enumerate(DAYS, 1):
        hn.add(10 * number, time=at(day), score=number)
        hn.reply(10 * number + 1, 10 * number, time=at(day) + 60)
    server.publish(hn.items.values())
    return server


@pytest.fixture
def unindexed(hn):
    """What is then stored came from the dump."""
    hn.indexed = dict.fromkeys(hn.items)


def months(hub):
    return [path[1:] for path in hub.storage.paths]


def test_the_dump_is_read_and_the_api_goes_on_from_its_end(
    cli, hn, hub, unindexed, data, stored, texts, periods
):
    hn.add(50, time=at("2024-03-20"))
    hn.reply(51, 50, time=at("2024-03-20"))
    hn.reply(12, 10, time=at("2020-01-20"))
    cli(*DUMP)
    assert (list(stored("hackernews")), list(texts())) == ([*STORIES, "50"], [*COMMENTS, "51"])
    assert len(periods("hackernews")) == len(periods("hackernews", "comments")) == 1
    assert not (data / "downloads").exists()
    cli(*DUMP)
    assert months(hub) == ["2024-03", "2023-05", "2020-02", "2020-01"]


def test_a_last_month_that_has_grown_is_read_again(cli, hn, hub, texts, periods):
    hn.searches_allowed = 0
    cli(*DUMP, status=1)
    assert at("2024-03-09") < periods("hackernews", "comments")[-1][1] < at("2024-03-10")
    hn.reply(42, 40, time=at("2024-03-20"))
    hub.publish(hn.items.values())
    cli(*DUMP, status=1)
    assert months(hub)[4:] == ["2024-03"] and "42" in texts()


def test_frozen_counts_are_unknown_until_algolia_gives_the_true_ones(cli, hn, hub, stored):
    hn.items[30] |= {"score": 500, "descendants": 80}
    hn.searches_allowed = 0
    cli(*DUMP, status=1)
    assert [post.votes for post in stored("hackernews").values()] == [1, 2, None, 4]
    hn.searches_allowed = 99
    cli(*DUMP)
    assert (stored("hackernews")["30"].votes, stored("hackernews")["30"].comments) == (500, 80)


def test_the_dump_overwrites_nothing_that_the_apis_gave(cli, hn, hub, stored, texts):
    hub.publish([*hn.items.values(), hn.reply(32, 30, time=at(DAYS[2]), text="[delayed]")])
    hn.items[32]["text"] = "At last"
    hn.items[10]["score"] = hn.items[30]["score"] = 500
    cli("backfill", "hackernews", "--from", "2020-01-01")
    cli(*DUMP)
    assert [post.votes for post in stored("hackernews").values()] == [500, 2, 500, 4]
    assert texts()["32"] == "At last"


def test_comment_years_0_takes_only_posts(cli, configure, unindexed, stored, texts, periods):
    configure(sources__hackernews__comment_years=0)
    cli(*DUMP)
    assert list(stored("hackernews")) == STORIES
    assert (texts(), periods("hackernews", "comments")) == ({}, [])
    configure(sources__hackernews__comment_years=1)
    cli(*DUMP)
    assert list(texts()) == COMMENTS


def test_dates_choose_the_months(cli, hub):
    cli(*DUMP, "--from", "2020-02-15", "--to", "2023-12-31")
    assert months(hub) == ["2023-05", "2020-02"]


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        (lambda body: Response("", 404), "missing"),
        (lambda body: body[:-20], "damaged"),
        (lambda body: b"", "damaged"),
        (lambda body: "<html>Sign in to the Wi-Fi</html>", "damaged"),
    ],
)
def test_a_bad_month_is_a_gap_until_algolia_fills_it(cli, hn, hub, texts, periods, spoil, word):
    hub.storage.pages["/2020-02"] = spoil(hub.storage.pages["/2020-02"])
    hn.comment_searches_allowed = 0
    assert f"2020-02 is {word}" in cli(*DUMP, status=1).output
    assert periods("hackernews", "comments")[0] == (at("2020-01-01"), at("2020-02-01"))
    assert list(texts()) == ["11", "31", "41"]
    hn.comment_searches_allowed = 99
    cli(*DUMP)
    assert list(texts()) == COMMENTS


@pytest.mark.parametrize("failures", [2, 3])
def test_a_download_that_breaks_off_is_tried_again(cli, hub, unindexed, data, texts, failures):
    body = hub.storage.pages["/2020-02"]
    replies = [broken_off(body)] * failures
    hub.storage.pages["/2020-02"] = lambda _: replies.pop() if replies else body
    cli(*DUMP, status=int(failures == 3))
    assert not (data / "downloads").exists()
    cli(*DUMP)
    assert list(texts()) == COMMENTS and months(hub).count("2023-05") == 1


def test_a_kill_in_a_download_loses_only_that_month(cli, hub, unindexed, data, texts):
    body, release = hub.storage.pages["/2020-02"], threading.Event()
    hub.storage.pages["/2020-02"] = broken_off(body, (body[:9] for _ in iter(release.wait, True)))
    with subprocess.Popen([sys.executable, "-m", "techtrends", *DUMP]) as process:
        try:
            eventually(lambda: process.poll() or "2020-02" in months(hub))
        finally:
            process.kill()
            release.set()
    assert (data / "downloads").exists()
    hub.storage.pages["/2020-02"] = body
    cli(*DUMP)
    assert list(texts()) == COMMENTS and months(hub)[3:] == ["2020-02", "2020-01"]
    assert not (data / "downloads").exists()


def test_a_disk_that_fills_stops_a_month_halfway_and_it_resumes(
    cli, configure, unindexed, free_disk, monkeypatch, stored, texts, periods
):
    configure(fetch__min_free_gb=1)
    monkeypatch.setattr(dump, "_BATCH_ROWS", 1)
    read = dump.read_items

    def filling(file):
        for row in read(file):
            yield row
            free_disk(5e8)

    free_disk(9e9)
    monkeypatch.setattr(dump, "read_items", filling)
    assert "disk" in cli(*DUMP, status=1).output
    assert (len(stored("hackernews")) + len(texts()), periods("hackernews")) == (1, [])
    free_disk(9e9)
    monkeypatch.setattr(dump, "read_items", read)
    cli(*DUMP)
    assert (list(stored("hackernews")), list(texts())) == (STORIES, COMMENTS)


def test_too_little_disk_is_found_before_any_download(cli, hub, free_disk):
    hub.pages[f"{ROOT}/stats.csv"] = "year,month,count,size_bytes\n2020,1,50000000,1000\n"
    free_disk(9e9)
    output = cli(*DUMP, status=1).output
    assert "there is 9.0 GB" in output and "--from" in output and months(hub) == []


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("<html>\nSign in", "no list"),
        ("year,month,count,size_bytes\n2020,13,1,1", "no list"),
        (Response("", 401), "401"),
        (redirect(f"{ROOT}/stats.csv"), "redirects too often"),
    ],
)
def test_a_hub_without_the_dump_is_named(cli, hn, hub, reply, cause):
    hub.pages[f"{ROOT}/stats.csv"] = reply
    assert cause in cli(*DUMP, status=1).output and hn.requests == []

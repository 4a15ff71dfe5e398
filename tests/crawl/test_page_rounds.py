import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.page_round import PageRound
from techtrends.model import Observation
from techtrends.store import crawl_queue, pages, posts
from techtrends.workspace import Workspace
from tests.standins.web import Response
from tests.support import store

DAY = 86400


@pytest.fixture(autouse=True)
def fetching(loopback_only, configure):
    configure(fetch__allow_loopback=True, fetch__round_seconds=60)


@pytest.fixture
def link(workspace):
    def add(post_id, url, age=60, **fields):
        when = int(time.time() - age)
        store(workspace, Observation("imported", post_id, "A title", when, url, **fields))

    return add


@pytest.fixture
def html(db):
    def of(post_id, source="imported"):
        with db.read() as c:
            [found] = posts.find(c, [(source, post_id)]).values()
            return found.page_id and pages.content(c, found.page_id)[1]

    return of


def test_a_round_stores_posts_then_their_pages_without_scripts(cli, hn, site, html):
    web = site({"/a": "<p>Article</p><script>track()</script><style>p {}</style>"})
    hn.add(1, url=f"{web.url}/a")
    hn.add(2, url=f"{web.url}/a?utm_source=hn")
    assert cli("--quiet", "crawl", "--once").output == ""
    cli("crawl", "--once")
    assert html("1", "hackernews") == html("2", "hackernews")
    assert html("1", "hackernews") == "<html><body><p>Article</p></body></html>"
    assert web.paths == ["/robots.txt", "/a"]


def test_a_trusted_source_does_not_make_its_links_trusted(cli, hn, configure, status):
    configure(fetch__allow_loopback=False)
    hn.add(1, url=f"{hn.url}/admin")
    cli("crawl", "--once")
    assert "/admin" not in hn.paths
    assert status().pages_not_fetched == {"private_address": 1}


def test_front_page_then_popular_then_new_and_never_old(cli, site, link):
    web = site()
    link("1", f"{web.url}/plain", age=900)
    link("2", f"{web.url}/new", age=1)
    link("3", f"{web.url}/popular", votes=90)
    link("4", f"{web.url}/front", votes=5, best_rank=20)
    link("5", f"{web.url}/old", age=31 * DAY, votes=999)
    link("6", "ftp://a.example/notes")
    cli("crawl", "--once")
    assert web.paths == ["/robots.txt", "/front", "/popular", "/new", "/plain"]


def test_a_post_takes_only_a_page_fetched_near_its_date(cli, site, link, html, later):
    web = site({"/": "Spring event"})
    link("old", web.url, age=400 * DAY)
    link("spring", web.url)
    cli("crawl", "--once")
    later(180 * DAY)
    web.pages["/"] = "Autumn event"
    link("autumn", web.url)
    cli("crawl", "--once")
    assert html("old") is None and "Spring" in html("spring") and "Autumn" in html("autumn")


def test_retries_back_off_and_end_until_the_link_is_posted_again(cli, site, link, later, status):
    web = site({"/flaky": Response("", 500)})
    link("1", f"{web.url}/flaky")
    link("2", f"{web.url}/missing")
    asked = []
    for pause in (0, 0, 0, 1801, 60, DAY, 2 * DAY, 2 * DAY):
        later(pause)
        cli("crawl", "--once")
        asked.append(web.paths.count("/flaky"))
    assert asked == [1, 2, 2, 3, 3, 4, 5, 5]
    assert (web.paths.count("/missing"), status().backlog) == (1, 0)
    link("3", f"{web.url}/missing")
    cli("crawl", "--once")
    assert web.paths.count("/missing") == 2


def test_editing_the_skip_list_brings_skipped_links_back(cli, site, link, html, configure):
    web = site({"/viewer.pdf": "A page after all"})
    link("1", f"{web.url}/viewer.pdf")
    cli("crawl", "--once")
    assert web.requests == []
    configure(fetch__skip_extensions=["ZIP"])
    cli("crawl", "--once")
    assert "after all" in html("1")


def test_fetching_pauses_below_the_disk_floor(cli, hn, site, configure, status, stored, later):
    web = site()
    hn.add(1, url=web.url)
    configure(fetch__min_free_gb=10**9)
    assert "paused" in cli("--quiet", "crawl", "--once").output
    assert (web.requests, len(stored("hackernews"))) == ([], 1)
    assert status().disk.growth_bytes_per_day is None
    later(DAY)
    report = status()
    assert (report.backlog, report.sources[0].backlog, report.disk.fetching_paused) == (1, 1, True)
    assert report.disk.growth_bytes_per_day < report.disk.used_bytes


def test_a_strict_host_s_long_queue_starves_no_other(cli, site, link, html, status):
    strict, other = site({"/robots.txt": "User-agent: *\nCrawl-delay: 900"}), site({"/": "Other"})
    for number in range(20):
        link(str(number), f"{strict.url}/{number}", votes=99)
    link("other", other.url)
    cli("crawl", "--once")
    assert "Other" in html("other") and status().backlog == 19


def test_two_daemons_share_a_host_and_fetch_nothing_twice(site, link, db):
    web = site({f"/{number}": "Page" for number in range(6)}, delay=0.02)
    for number in range(6):
        link(str(number), f"{web.url}/{number}")
    with db.write() as c:
        # As if "a" had been killed while holding these.
        crawl_queue.hold(c, [1, 2, 3], "a", 0, 2**40)

    def daemon(name):
        own = Workspace.open()
        PageRound(own, Fetcher(own.settings.fetch, own.settings.data), name).run()

    with ThreadPoolExecutor() as pool:
        list(pool.map(daemon, "ab"))
    assert sorted(path for path in web.paths if path != "/robots.txt") == sorted(web.pages)
    assert web.most_at_once == 1


def test_retries_and_holds_recover_when_the_clock_does(cli, site, link, html, later, db):
    web = site({"/flaky": Response("", 429, {"Retry-After": "0"}), "/held": "Held"})
    later(100 * DAY)
    link("flaky", f"{web.url}/flaky")
    cli("crawl", "--once")
    link("held", f"{web.url}/held")
    with db.write() as c:
        assert crawl_queue.hold(c, [2], "killed", int(time.time()), int(time.time()) + 120)
    later(-100 * DAY)
    web.pages["/flaky"] = "Back"
    cli("crawl", "--once")
    assert "Back" in html("flaky") and "Held" in html("held")

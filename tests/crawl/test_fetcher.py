import gzip
import itertools
import socket
import threading
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.frontier import fetch_many
from techtrends.crawler.http import HttpReply, host_of, web_address
from tests.standins.web import Response, redirect


def reason_for(fetcher, url):
    with pytest.raises(FetchError) as failure:
        fetcher.fetch(url)
    return failure.value.reason


def drip(first, then):
    yield first
    while True:
        time.sleep(0.02)
        yield then


def test_a_page_is_fetched_after_robots_with_a_truthful_agent(site, fetcher):
    web = site({"/a": redirect("/b"), "/b": "<p>Hello</p>"})
    page = fetcher(contact="ops@blog.example").fetch(f"{web.url}/a#part")
    assert page == (f"{web.url}/b", "<p>Hello</p>")
    assert web.paths == ["/robots.txt", "/a", "/b"]
    agent = web.requests[-1].headers["User-Agent"]
    assert agent.startswith("TechTrendsBot/") and "ops@blog.example" in agent


@pytest.mark.parametrize(
    ("head", "content_type", "encoding"),
    [
        ('<meta charset="utf-8">', "text/html", "utf-8"),
        (f'<!-- {"x" * 5000} --><meta charset="utf-8">', "text/html", "utf-8"),
        ('<meta charset="windows-1252">', "text/html", "cp1252"),
        ('<meta charset="utf-8">', "Text/HTML; charset=ISO-8859-1", "latin-1"),
        ("", "text/html; charset=nonsense", "utf-8"),
    ],
)
def test_accents_survive(site, fetcher, head, content_type, encoding):
    body = f"{head}<p>café</p>".encode(encoding)
    web = site({"/": Response(body, headers={"Content-Type": content_type})})
    assert "café" in fetcher().fetch(web.url).html


def test_one_broken_character_garbles_no_other(site, fetcher):
    web = site({"/": b"<meta charset=utf-8><p>\xe2\x80 caf\xc3\xa9"})
    assert "café" in fetcher().fetch(web.url).html


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_loopback_is_refused_by_default_without_a_request(site, fetcher, host):
    web = site({"/": "secret"})
    url = web.url.replace("127.0.0.1", host)
    assert reason_for(fetcher(allow_loopback=False), url) == Reason.PRIVATE_ADDRESS
    assert web.requests == []


@pytest.mark.parametrize("address", ["10.1.2.3", "192.168.7.7", "100.64.0.9", "fd12::1"])
def test_a_redirect_to_a_private_address_is_refused(site, fetcher, monkeypatch, address):
    resolve = socket.getaddrinfo

    def stub(host, port, *args, **kwargs):
        if host == "intranet.test":
            return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, 80))]
        return resolve(host, port, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", stub)
    web = site({"/": redirect("http://intranet.test/")})
    with pytest.raises(FetchError) as failure:
        fetcher().fetch(web.url)
    assert failure.value.reason == Reason.PRIVATE_ADDRESS
    assert address not in str(failure.value)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "file:///notes",
        "ftp://a.test/",
        "http://",
        "http://[x/",
        "http://a.test:25/",
        "http://a..b/",
    ],
)
def test_only_web_addresses_are_tried(fetcher, url):
    assert reason_for(fetcher(), url) == Reason.BAD_ADDRESS


@given(st.text("htps:/@[]%.\\#?a1é \0", max_size=20))
def test_any_address_is_either_usable_or_refused(rest):
    try:
        address = web_address(f"http://{rest}")
    except FetchError as error:
        assert error.reason == Reason.BAD_ADDRESS
    else:
        assert host_of(address) == host_of(web_address(address))


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Response("gone", 404), Reason.REFUSED),
        (Response("oops", 500), Reason.SERVER_ERROR),
        (Response("%PDF", headers={"Content-Type": "application/pdf"}), Reason.NOT_HTML),
        (redirect("/"), Reason.REDIRECTS),
        (redirect("file:///notes"), Reason.BAD_ADDRESS),
        (redirect("/paper.PDF?download=1"), Reason.SKIPPED),
        (redirect("https://m.youtube.com/watch?v=1"), Reason.SKIPPED),
        (Response(itertools.repeat(b"x" * 9000)), Reason.TOO_LARGE),
        (
            Response(gzip.compress(bytes(10**7)), 200, {"Content-Encoding": "gzip"}),
            Reason.TOO_LARGE,
        ),
        (Response("not gzip", headers={"Content-Encoding": "gzip"}), Reason.UNREACHABLE),
        (Response([b"cut short"], headers={"Content-Length": 500}), Reason.UNREACHABLE),
    ],
)
def test_each_bad_reply_has_its_reason(site, fetcher, reply, reason):
    assert reason_for(fetcher(max_bytes=100_000), site({"/": reply}).url) == reason


@pytest.mark.parametrize(
    "reply",
    [
        lambda _: Response(drip(b"<p>", b".")),
        lambda _: Response(drip(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"."), status=None),
    ],
    ids=["body", "headers"],
)
def test_a_dripping_reply_is_cut_off(site, fetcher, reply):
    assert reason_for(fetcher(timeout_seconds=0.4), site({"/": reply}).url) == Reason.TIMEOUT


def test_the_endless_body_of_a_redirect_is_not_read(site, fetcher):
    endless = Response(drip(b"", b"."), 302, {"Location": "/b"})
    assert fetcher().fetch(site({"/": endless, "/b": "there"}).url).html == "there"


@pytest.mark.parametrize(("status", "allowed"), [(401, True), (403, True), (500, False)])
def test_a_missing_robots_file_allows_and_a_failing_one_forbids(site, fetcher, status, allowed):
    web = site({"/robots.txt": Response("", status), "/a": "a", "/b": "b"})
    list(fetch_many(fetcher(), [f"{web.url}/a", f"{web.url}/b"], 30))
    assert web.paths == ["/robots.txt", *(["/a", "/b"] if allowed else [])]


def test_robots_is_followed_through_redirects_and_obeyed_after_them(site, fetcher):
    hops = {f"/r{n}": redirect(f"/r{n + 1}") for n in range(5)}
    rules = "User-agent: *\nDisallow: /private"
    target = site({"/robots.txt": redirect("/r0"), **hops, "/r5": rules, "/private": "x"})
    web = site({"/": redirect(f"{target.url}/private")})
    assert reason_for(fetcher(), web.url) == Reason.ROBOTS
    assert "/private" not in target.paths


def test_robots_is_read_again_after_a_day(site, fetcher, later):
    web, one = site({"/": "page"}), fetcher()
    one.fetch(web.url)
    web.pages["/robots.txt"] = "User-agent: *\nDisallow: /"
    one.fetch(web.url)
    later(86400)
    assert reason_for(one, web.url) == Reason.ROBOTS


@pytest.mark.parametrize(
    "pages",
    [
        {"/robots.txt": "User-agent: *\nCrawl-delay: 600.5", "/a": "a"},
        {"/a": Response("", 429, {"Retry-After": "600"})},
        {"/a": lambda _: Response("", 503, {"Retry-After": formatdate(time.time() + 600)})},
        {"/a": Response("", 301, {"Retry-After": "600", "Location": "/b"})},
    ],
)
def test_a_pause_binds_every_process_and_delays_no_other_host(site, fetcher, later, pages):
    strict, other = site({**pages, "/b": "b"}), site({"/": "c"})
    outcomes = dict(fetch_many(fetcher(), [f"{strict.url}/a", f"{strict.url}/b", other.url], 60))
    assert outcomes[2].html == "c"
    assert reason_for(fetcher(), f"{strict.url}/b") == Reason.HOST_BUSY
    assert strict.paths == ["/robots.txt", "/a"]
    later(602)
    assert fetcher().fetch(f"{strict.url}/b").html == "b"


@given(st.text(max_size=40) | st.integers().map(str) | st.integers(0, 2**35).map(formatdate))
def test_any_retry_after_gives_a_bounded_pause(value):
    pause = HttpReply("http://a.test/", 429, {"Retry-After": value}).retry_after(1.8e9)
    assert pause is None or 0 <= pause <= 7 * 86400


def test_hosts_are_fetched_side_by_side_and_each_in_order(site, fetcher):
    # Each host holds its first page back until every host has been asked for one.
    everyone = threading.Barrier(4, timeout=30)
    pages = {"/0": lambda _: str(everyone.wait()), "/1": "one", "/2": "two"}
    sites = [site(pages, delay=0.01) for _ in range(4)]
    urls = [f"{web.url}/{n}" for n in range(3) for web in sites]
    outcomes = dict(fetch_many(fetcher(), urls, 60))
    assert [outcomes[position].url for position in range(12)] == urls
    for web in sites:
        assert (web.paths, web.most_at_once) == (["/robots.txt", "/0", "/1", "/2"], 1)


def test_the_host_delay_leaves_the_rest_for_another_round(site, fetcher):
    web = site({"/": "page"})
    assert list(fetch_many(fetcher(host_delay_seconds=600), [web.url], 60)) == []
    assert web.paths == ["/robots.txt"]


def test_idle_hosts_are_forgotten_and_paused_ones_kept(fetcher, data, later):
    hosts = fetcher().hosts
    for name, rest in (("idle.test", 1), ("paused.test", 5 * 86400)):
        with hosts.turn(name, rest):
            pass
    later(2 * 86400)
    hosts.forget_idle()
    assert hosts.resume_at("idle.test") == 0
    assert hosts.resume_at("paused.test") > time.time()

"""Refreshes, hosts with several addresses, and pauses."""

import socket
from ipaddress import ip_address

import pytest
from urllib3.util import connection

from techtrends.crawler.connections import is_public
from techtrends.crawler.failures import FetchError, Reason
from techtrends.times import DAY
from tests.standins.web import Response

ARTICLE = "<p>A sentence of a real article.</p>" * 40


def meta(content):
    return f'<meta http-equiv="refresh" content="{content}">'


def failure_of(fetcher, url):
    with pytest.raises(FetchError) as failure:
        fetcher.fetch(url)
    return failure.value


@pytest.mark.parametrize(
    "stub",
    [
        meta("0; url=/new/page"),
        "<META CONTENT=\"1;URL='new/page'\" HTTP-EQUIV=Refresh>",
        meta("0,/new/page#top") + ARTICLE,
        meta("10; url=/new/page") + "<p>We have moved.",
        f"<head><noscript>{meta('0; url=/new/page')}</noscript></head>",
        '<base href="/new/">' + meta("0; url=page"),
        Response("Redirecting", headers={"Refresh": "0; url=/new/page"}),
        Response("", headers={"Refresh": "0;/new/page", "Content-Type": "text/plain"}),
    ],
    ids=range(8),
)
def test_a_refresh_is_followed(site, fetcher, stub):
    web = site({"/": stub, "/new/page": "Arrived"})
    assert fetcher().fetch(web.url) == (f"{web.url}/new/page", "Arrived")


@pytest.mark.parametrize(
    "page",
    [
        meta("300; url=/other"),
        meta("30; url=/other") + ARTICLE,
        meta("0"),
        meta("0; url=/#top"),
        meta("0; url=app://open"),
        f"<!-- {meta('0; url=/other')} --><script>'{meta('0; url=/other')}'</script>",
    ],
    ids=range(6),
)
def test_a_timer_or_a_reload_is_no_redirect(site, fetcher, page):
    web = site({"/": page})
    assert fetcher().fetch(web.url).html == page
    assert web.paths == ["/robots.txt", "/"]


@pytest.fixture
def resolve(monkeypatch):
    """Gives `site.test` these addresses. Only loopback is dialled; the others stay silent."""
    real_resolve, real_connect, dialled = socket.getaddrinfo, connection.create_connection, {}

    def connect(address, timeout, **kwargs):
        dialled[address[0]] = timeout
        if address[0] != "127.0.0.1":
            raise TimeoutError
        return real_connect(address, timeout, **kwargs)

    def to(*addresses):
        def answer(host, port, *args, **kwargs):
            if host != "site.test":
                return real_resolve(host, port, *args, **kwargs)
            return [(0, socket.SOCK_STREAM, 0, "", (one, port)) for one in addresses]

        monkeypatch.setattr(socket, "getaddrinfo", answer)
        monkeypatch.setattr(connection, "create_connection", connect)
        return dialled

    return to


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("http://site.test/", Reason.PRIVATE_ADDRESS),
        ("/forbidden", Reason.ROBOTS),
        ("/paper.pdf", Reason.SKIPPED),
        ("/back", Reason.REDIRECTS),
    ],
)
def test_a_refresh_is_guarded_like_any_hop(site, fetcher, resolve, target, reason):
    dialled = resolve("10.1.2.3")
    robots = "User-agent: *\nDisallow: /forbidden"
    web = site({"/": meta(f"0; url={target}"), "/back": meta("0; url=/"), "/robots.txt": robots})
    assert failure_of(fetcher(), web.url).reason == reason
    assert set(web.paths) <= set(web.pages) and list(dialled) == ["127.0.0.1"]


def test_each_admitted_address_is_tried_and_no_other(site, fetcher, resolve):
    dialled = resolve("10.1.2.3", "64:ff9b::a01:203", "::1", "127.0.0.1")
    web = site({"/": "Arrived"})
    assert fetcher().fetch(web.url.replace("127.0.0.1", "site.test")).html == "Arrived"
    assert list(dialled) == ["::1", "127.0.0.1"] and dialled["::1"] <= 3
    assert web.requests[-1].headers["Host"].startswith("site.test:")


def test_an_ipv6_address_is_judged_by_the_ipv4_one_that_it_embeds():
    public = "8.8.8.8 2606:4700::1 64:ff9b::8.8.8.8 ::ffff:8.8.8.8"
    others = """
        0.0.0.0 127.0.0.1 169.254.0.1 100.64.0.1 192.0.0.9 224.0.0.1 :: ::1 fe80::1 fec0::1 ff0e::1
        64:ff9b::10.0.0.1 64:ff9b::127.0.0.1 64:ff9b:1::1 ::ffff:10.0.0.1 ::10.0.0.1 2002:a00:1::
    """
    judged = [one for one in f"{public} {others}".split() if is_public(ip_address(one))]
    assert judged == public.split()


@pytest.mark.parametrize("path", ["/", "/robots.txt"])
def test_a_429_and_the_pause_after_it_read_as_a_rate_limit(site, fetcher, path):
    web = site({path: Response("", 429)})
    first, second = failure_of(fetcher(), web.url), failure_of(fetcher(), web.url)
    assert second.reason == Reason.HOST_BUSY
    assert "rate limit" in str(first) and "rate limit" in str(second)


def test_pauses_and_robots_rules_recover_when_the_clock_does(site, fetcher, later):
    web, one = site({"/robots.txt": Response("", 429), "/": "Arrived"}), fetcher()
    later(100 * DAY)
    failure_of(one, web.url)
    later(-100 * DAY)
    del web.pages["/robots.txt"]
    assert one.fetch(web.url).html == "Arrived"

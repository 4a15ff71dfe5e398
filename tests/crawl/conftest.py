import json
import shutil
import socket
import time

import pytest
from urllib3.util import connection

from techtrends.crawler import api
from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.health import crawl_status
from techtrends.crawler.sources import arctic_shift, hackernews, lobsters, reddit
from techtrends.settings.crawl import FetchSettings
from techtrends.store import coverage, crawl_sources, posts
from techtrends.store.comments.reading import select
from techtrends.workspace import Workspace
from tests.standins.hackernews import HackerNews
from tests.standins.web import Site


@pytest.fixture(autouse=True)
def loopback_only(data, monkeypatch, configure):
    """No source is on until a test points it at a stand-in, and nothing else can be reached."""
    configure(
        sources__hackernews__enabled=False,
        sources__feeds__enabled=False,
        sources__feeds__urls=[],
        fetch__host_delay_seconds=0,
        fetch__round_seconds=0,
        fetch__min_free_gb=0,
    )
    connect, resolve = connection.create_connection, socket.getaddrinfo

    def connect_to_loopback(address, *args, **kwargs):
        if address[0] not in ("127.0.0.1", "localhost"):
            pytest.fail(f"tried to connect to {address[0]}")
        return connect(address, *args, **kwargs)

    def resolve_loopback(host, *args, **kwargs):
        if host not in ("127.0.0.1", "localhost"):
            raise socket.gaierror
        return resolve("127.0.0.1", *args, **kwargs)

    monkeypatch.setattr(connection, "create_connection", connect_to_loopback)
    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback)
    monkeypatch.setattr(api, "_BACKOFF_SECONDS", (0, 0))
    monkeypatch.setattr(hackernews, "_SEARCH_REST_SECONDS", 0.001)
    for module in (arctic_shift, lobsters, reddit):
        monkeypatch.setattr(module, "_REST_SECONDS", 0.001)


@pytest.fixture
def configure(monkeypatch):
    def set_in_environment(**settings):
        for key, value in settings.items():
            name = f"TECHTRENDS_{key.upper().removeprefix('TECHTRENDS_')}"
            monkeypatch.setenv(name, value if isinstance(value, str) else json.dumps(value))

    return set_in_environment


@pytest.fixture
def site():
    started = []

    def start(*args, kind=Site, **kwargs):
        started.append(kind(*args, **kwargs))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def hn(site, configure):
    server = site(kind=HackerNews)
    configure(sources__hackernews__enabled=True, **server.environment)
    return server


@pytest.fixture
def fetcher(data):
    def make(**settings):
        defaults = {"allow_loopback": True, "host_delay_seconds": 0}
        return Fetcher(FetchSettings(**defaults | settings), data)

    return make


@pytest.fixture
def later(monkeypatch):
    """Moves the wall clock on."""

    def advance(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return advance


@pytest.fixture
def stored(db):
    def posts_by_id(source):
        with db.read() as c:
            keys = [(source, key) for key in crawl_sources.ids_after(c, source, "", 10**6)]
            return {key: found.post for (_, key), found in posts.find(c, keys).items()}

    return posts_by_id


@pytest.fixture
def comments(db):
    def by_id():
        with db.read() as c:
            found = select(c, "TRUE")
            return dict(sorted((comment.source_id, comment) for comment in found))

    return by_id


@pytest.fixture
def texts(comments):
    """Of the live comments."""
    return lambda: {key: found.text for key, found in comments().items() if found.state == "live"}


@pytest.fixture
def free_disk(data, monkeypatch):
    usage = shutil.disk_usage(data)
    return lambda free: monkeypatch.setattr(
        shutil, "disk_usage", lambda _: usage._replace(free=free)
    )


@pytest.fixture
def periods(db):
    def spans(source, of="posts"):
        with db.read() as c:
            return [(period.start, period.end) for period in coverage.periods(c, source, of)]

    return spans


@pytest.fixture
def status():
    return lambda: crawl_status(Workspace.open(), int(time.time()))


@pytest.fixture
def health(status):
    return lambda name: next(source for source in status().sources if source.name == name)


@pytest.fixture
def blog(site, configure):
    web = site()
    configure(sources__feeds__enabled=True, sources__feeds__urls=[f"{web.url}/feed"])
    return web


@pytest.fixture
def read(cli, blog, stored):
    """Runs a round in which the blog's feed gives this reply, and returns the posts by title."""

    def one_round(reply, status=0):
        blog.pages["/feed"] = reply
        cli("crawl", "feeds", "--once", status=status)
        return sorted(stored("feeds").values(), key=lambda post: post.title)

    return one_round

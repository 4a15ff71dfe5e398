import itertools
import time
from contextlib import ExitStack, closing

import pytest
import trustme

from techtrends.operate.delivery.addresses import check_address, new_secret
from techtrends.operate.delivery.message import WatchMessage
from techtrends.operate.delivery.sender import deliver
from techtrends.store.watches import outbox, saved
from techtrends.store.watches.records import News, Rule
from tests.delivery.items import a_post
from tests.standins.receivers import WebhookReceiver, resolve_to_loopback


@pytest.fixture(autouse=True)
def hosts(monkeypatch):
    return resolve_to_loopback(monkeypatch)


@pytest.fixture
def serve(hosts, monkeypatch, tmp_path):
    """Keeps a stand-in for the test. Given hosts, it answers for them over TLS."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    with ExitStack() as stack:

        def start(receiver, *names):
            if names:
                hosts.update(dict.fromkeys(names, receiver.secure(authority, *names)))
            return stack.enter_context(closing(receiver))

        yield start


@pytest.fixture
def watch(db):
    """Adds a watch on stand-ins or addresses, and returns its id."""
    secret = new_secret()

    def add(name, *receivers, query="zorblax"):
        for receiver in receivers:
            if isinstance(receiver, WebhookReceiver):
                receiver.secret = secret
        addresses = [r if isinstance(r, str) else f"{r.url}/hook/s3cret" for r in receivers]
        with db.write() as connection:
            checked, added = list(map(check_address, addresses)), int(time.time()) - 60
            return saved.add(connection, name, Rule(query), checked, secret, added)

    return add


class Office:
    """An outbox whose letters' posts stand for themselves."""

    def __init__(self, workspace):
        self.workspace, self.db, self.ahead = workspace, workspace.db, 0
        self._numbers = itertools.count(1)

    def queue(self, watch_id, count=1):
        news = [News("match", [next(self._numbers)]) for _ in range(count)]
        with self.db.write() as connection:
            outbox.add(connection, watch_id, news, int(time.time()))

    def deliver(self, after=0):
        self.ahead += after
        deliver(self.workspace, self._compose, 60)

    def log(self, watch_id):
        with self.db.read() as connection:
            return outbox.log(connection, watch_id)[::-1]

    def states(self, watch_id):
        return [line.state for line in self.log(watch_id)]

    def health(self, watch_id):
        with self.db.read() as connection:
            return saved.addresses(connection)[watch_id][0]

    def _compose(self, name, news, created):
        results = [a_post(id=each, title=f"Post {each}") for each in news.posts]
        return WatchMessage(name, "zorblax", news.kind, results, created=created)


@pytest.fixture
def office(workspace, monkeypatch):
    office, real = Office(workspace), time.time
    monkeypatch.setattr(time, "time", lambda: real() + office.ahead)
    return office

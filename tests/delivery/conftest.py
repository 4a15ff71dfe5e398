import time
from contextlib import ExitStack, closing

import pytest
import trustme

from techtrends.operate.delivery.addresses import check_address, new_secret
from techtrends.store.watches import saved
from techtrends.store.watches.records import Rule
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

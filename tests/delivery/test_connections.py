"""Proxies, certificates, and addresses that stay secret."""

import logging
from importlib import import_module

from techtrends.operate.delivery.sender import send_test
from tests.programs import free_port
from tests.standins.receivers import Receiver, Slack, Tunnel

SLACK = "https://hooks.slack.com/services/T0/B0/s3cret"


def test_no_log_or_error_holds_an_address(office, serve, watch, caplog):
    receiver, dead = serve(Receiver(*[500] * 9)), f"127.0.0.1:{free_port()}"
    places = receiver.url.removeprefix("http://"), dead, "s3cret.example"
    addresses = [
        f"{scheme}://me:s3cret@{place}/s3cret?to=s3cret@example.org&from=a@example.org"
        for place in places
        for scheme in ("http", "https", "json")
    ]
    # It sets a logger's level as it loads, which must be the one that is put back afterwards.
    import_module("techtrends.operate.delivery.through_apprise")
    for name in ("", "urllib3", "urllib3.connectionpool", "apprise"):
        caplog.set_level(1, name)
    office.queue(id_ := watch("w", *addresses, f"mailto://me:s3cret@{dead}?from=a@example.org"))
    office.deliver()
    assert all(line.error for line in office.log(id_)) and len(office.log(id_)) == 10
    said = f"{caplog.text} {office.log(id_)} {send_test(office.workspace, 'w')}"
    assert "s3cret" not in said and "127.0.0.1" not in said
    assert sum(record.levelno == logging.WARNING for record in caplog.records) == 10


def test_a_proxy_is_honoured(office, serve, watch, monkeypatch):
    proxy = serve(Receiver())
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    office.queue(watch("w", "http://receiver.example/hook"))
    office.deliver()
    assert [request.headers["Host"] for request in proxy.requests] == ["receiver.example"]


def test_slack_is_reached_through_a_tunnel(office, serve, watch, hosts, monkeypatch):
    slack = serve(Slack(), "hooks.slack.com")
    proxy = serve(Tunnel(hosts.pop("hooks.slack.com")))
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    office.queue(watch("w", SLACK))
    office.deliver()
    assert proxy.asked == "hooks.slack.com:443" and "Post 1" in slack.taken[0]


def test_a_certificate_is_checked(office, serve, watch, monkeypatch):
    slack = serve(Slack(), "hooks.slack.com")
    monkeypatch.delenv("REQUESTS_CA_BUNDLE")
    office.queue(id_ := watch("w", SLACK))
    office.deliver()
    assert not slack.requests and "certificate" in office.health(id_).error

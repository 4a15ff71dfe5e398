"""The outbox against real receivers."""

import itertools
import threading
import time

import pytest

from techtrends.operate.delivery import over_http
from techtrends.operate.delivery.sender import send_test
from techtrends.times import DAY
from tests.programs import wait_for
from tests.standins.receivers import Discord, Receiver, Slack, WebhookReceiver
from tests.standins.web import Response, redirect

SLACK = "https://hooks.slack.com/services/T0/B0/s3cret"
DISCORD = "https://discord.com/api/webhooks/1/s3cret"


def test_a_retry_has_the_same_id_and_is_due_within_thirty_seconds(office, serve, watch):
    receiver = serve(WebhookReceiver(500))
    office.queue(id_ := watch("w", receiver))
    office.deliver()
    office.deliver()
    assert len(receiver.requests) == 1 and "500" in office.health(id_).error
    office.deliver(after=30)
    assert receiver.titles == ["Post 1"] and len(set(receiver.ids)) == 1
    assert office.states(id_) == ["sent"] and office.health(id_).error is None


def test_pauses_grow_for_a_week_and_then_the_letter_is_given_up(office, serve, watch):
    receiver, pauses = serve(WebhookReceiver(*[503] * 100)), []
    office.queue(id_ := watch("w", receiver))
    office.deliver()
    while (line := office.log(id_)[0]).due:
        pauses.append(line.due - line.tried)
        office.deliver(after=line.due - time.time())
    assert pauses[0] <= 30 and all(b > 1.5 * a for a, b in itertools.pairwise(pauses[:8]))
    assert 7 * DAY < sum(pauses) < 8 * DAY and line.state == "failed"
    assert len(set(receiver.ids)) == 1


@pytest.mark.parametrize("jump", [30 * DAY, -30 * DAY])
def test_a_clock_that_jumps_loses_nothing_and_repeats_nothing(office, serve, watch, jump):
    receiver = serve(WebhookReceiver(503, 503))
    office.queue(watch("w", receiver))
    office.deliver()
    office.deliver(after=jump)
    assert len(receiver.requests) == 2
    office.deliver(after=30)
    assert receiver.titles == ["Post 1"]


def test_retry_after_holds_back_every_watch_of_the_address(office, serve, watch):
    receiver = serve(WebhookReceiver(Response(status=429, headers={"Retry-After": "600"})))
    first, second = watch("a", receiver), watch("b", receiver)
    office.queue(first)
    office.deliver()
    office.queue(second)
    office.deliver(after=590)
    assert len(receiver.requests) == 1
    office.deliver(after=15)
    assert sorted(receiver.titles) == ["Post 1", "Post 2"]


@pytest.mark.parametrize("scheme", ["http", "json"])
def test_no_redirect_is_followed(office, serve, watch, scheme):
    elsewhere = serve(Receiver())
    receiver = serve(Receiver(redirect(elsewhere.url, 307)))
    office.queue(id_ := watch("w", receiver.url.replace("http", scheme)))
    office.deliver()
    assert not elsewhere.requests and "307" in office.health(id_).error


@pytest.mark.parametrize(
    ("kind", "address", "status"),
    [
        (WebhookReceiver, None, 410),
        *((Slack, SLACK, status) for status in (403, 404, 410)),
        *((Discord, DISCORD, status) for status in (401, 404)),
        (Discord, "discord://1/s3cret", 404),
    ],
)
def test_an_address_that_is_gone_is_off_until_a_test_works(
    office, serve, watch, kind, address, status
):
    receiver = serve(kind(status), *getattr(kind, "HOSTS", ())[:1])
    office.queue(id_ := watch("w", address or receiver), 2)
    office.deliver()
    office.queue(id_)
    office.deliver(after=60)
    assert len(receiver.requests) == 1 and office.states(id_) == ["failed"] * 2
    assert str(status) in office.health(id_).off
    receiver.requests.clear()
    assert [error for _, error in send_test(office.workspace, "w")] == [None]
    assert office.health(id_).off is None


def test_slack_gets_one_a_second_and_no_retry_of_what_it_rejects(office, serve, watch):
    slack = serve(Slack(400), "hooks.slack.com")
    first, second = watch("a", SLACK), watch("b", SLACK)
    office.queue(first, 2)
    office.deliver()
    office.queue(second)
    office.deliver()
    assert len(slack.taken) == 2
    assert office.states(first) + office.states(second) == ["failed", "sent", "sent"]


def test_a_hanging_receiver_holds_up_no_other(office, serve, watch):
    release = threading.Event()
    hanging = serve(WebhookReceiver())
    hanging.pages["/hook/s3cret"] = lambda _: release.wait() and "ok"
    quick = serve(WebhookReceiver())
    office.queue(watch("a", hanging, quick))
    later = watch("b", f"{quick.url}/other")
    sender = threading.Thread(target=office.deliver)
    sender.start()
    wait_for(lambda: quick.taken and hanging.requests)
    office.queue(later)
    wait_for(lambda: len(quick.taken) == 2)
    # A second sender leaves the letter that is in hand alone, and does not wait for it.
    office.deliver()
    assert sender.is_alive() and len(hanging.requests) == 1
    release.set()
    sender.join()


def dripping():
    yield b"HTTP/1.1 200 OK\r\nX-Slow: "
    for _ in range(200):
        time.sleep(0.05)
        yield b"z"


@pytest.mark.parametrize("scheme", ["http", "json"])
def test_a_backlog_costs_one_deadline(office, serve, watch, monkeypatch, scheme):
    monkeypatch.setattr(over_http, "REPLY_SECONDS", 0.3)
    receiver = serve(Receiver(Response(dripping(), None)))
    ids = [watch(name, receiver.url.replace("http", scheme)) for name in "abc"]
    for id_ in ids:
        office.queue(id_, 5)
    office.deliver()
    assert len(receiver.requests) == 1
    assert all("too long" in office.health(id_).error for id_ in ids)


def test_an_endless_reply_is_not_read(office, serve, watch):
    receiver = serve(WebhookReceiver(Response(itertools.repeat(b"z" * 65536))))
    office.queue(id_ := watch("w", receiver))
    office.deliver()
    assert office.states(id_) == ["sent"]


@pytest.mark.parametrize("status", [500, 503])
def test_a_receiver_that_comes_back_gets_everything_and_no_storm(office, serve, watch, status):
    receiver = serve(WebhookReceiver(*[status] * 100))
    id_ = watch("w", receiver)
    for _ in range(30):
        office.queue(id_, 2)
        office.deliver(after=2 * 3600)
    assert len(receiver.requests) <= 32
    receiver.replies.clear()
    office.queue(id_)
    office.deliver(after=3600)
    assert sorted(receiver.titles) == sorted(f"Post {n}" for n in range(1, 62))
    assert len(receiver.taken) <= 8


@pytest.mark.parametrize("status", [500, 503])
def test_pauses_grow_however_much_news_there_is(office, serve, watch, status):
    receiver = serve(WebhookReceiver(*[status] * 100))
    id_, attempts = watch("w", receiver), []
    for _ in range(60):
        office.queue(id_)
        office.deliver(after=300)
        attempts.append(len(receiver.requests))
    assert attempts[1] > attempts[0] and attempts[-1] - attempts[-25] <= 4
    receiver.replies.clear()
    send_test(office.workspace, "w")
    office.deliver()
    assert len(set(receiver.titles)) == 60


def test_a_letter_that_is_always_refused_blocks_no_other(office, serve, watch):
    receiver = serve(WebhookReceiver())
    receiver.pages["/hook/s3cret"] = lambda request: (
        Response(status=500) if b'"Post 1"' in request.body else receiver.take(request)
    )
    office.queue(id_ := watch("w", receiver), 4)
    office.deliver()
    assert office.states(id_) == ["waiting", "sent", "sent", "sent"]
    assert len(receiver.requests) == 4

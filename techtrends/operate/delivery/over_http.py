"""One attempt to tell a webhook, Slack or Discord."""

import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import orjson
import requests
from standardwebhooks import Webhook

from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.http import VERSION, Http, HttpReply
from techtrends.operate.delivery.addresses import DISCORD_PATH
from techtrends.operate.delivery.markup import DiscordMarkup, SlackMarkup
from techtrends.operate.delivery.message import Fate, Receipt, WatchMessage
from techtrends.operate.delivery.secrecy import logs_withheld
from techtrends.operate.delivery.wording import headed
from techtrends.times import iso_time

# The shortest wait that Standard Webhooks recommends.
REPLY_SECONDS = 15
TOO_SLOW = Receipt(Fate.OUTAGE, "The receiver took too long to answer.")
_WEBHOOK_BYTES = 19_900
_SLACK_CHARACTERS = 3_999
_DISCORD_CHARACTERS = 2_000
_SLACK_SECONDS_APART = 1
_LONGEST_RATE_LIMIT = 3600
_SUPPRESS_EMBEDS = 1 << 2

_WEBHOOK_FATES = {410: Fate.GONE} | dict.fromkeys((408, 429, 502, 503, 504), Fate.OUTAGE)
# Slack redirects an address that it does not know.
_SLACK_FATES = dict.fromkeys((301, 302, 401, 403, 404, 410), Fate.GONE)
_DISCORD_FATES = dict.fromkeys((401, 403, 404, 410), Fate.GONE)


def to_webhook(address: str, secret: str, message_id: str, message: WatchMessage) -> Receipt:
    body, now = webhook_body(message), datetime.now(UTC)
    headers = {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, now, body.decode()),
    }
    return _post(address, body, headers, _WEBHOOK_FATES, Fate.REFUSED)


def to_slack(address: str, message: WatchMessage) -> Receipt:
    text = headed(message, SlackMarkup(), _SLACK_CHARACTERS)
    body = orjson.dumps({"text": text, "unfurl_links": False, "unfurl_media": False})
    return _post(address, body, {}, _chat_fates(_SLACK_FATES), Fate.REJECTED, _SLACK_SECONDS_APART)


def to_discord(address: str, message: WatchMessage) -> Receipt:
    content = headed(message, DiscordMarkup(), _DISCORD_CHARACTERS)
    payload = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    parts = urlsplit(address)
    # Without `wait`, Discord says yes before it knows.
    query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})
    address = parts._replace(path=DISCORD_PATH.sub(r"\1", parts.path), query=query).geturl()
    return _post(address, orjson.dumps(payload), {}, _chat_fates(_DISCORD_FATES), Fate.REJECTED)


def webhook_body(message: WatchMessage) -> bytes:
    """Results that do not fit are left out whole, and counted in `more`."""
    data: dict[str, Any] = {"watch": message.watch, "results": []}
    if spike := message.spike:
        times = {"start": iso_time(spike.start), "end": iso_time(spike.end)}
        data["spike"] = asdict(spike) | times
    if message.kind == "test":
        data["test"] = True
    payload = {"type": "watch.matched", "timestamp": iso_time(message.created), "data": data}
    room = _WEBHOOK_BYTES - len(orjson.dumps(payload))
    for result in message.results:
        if (size := len(orjson.dumps(result)) + 1) <= room:
            data["results"].append(result)
            room -= size
    if more := message.more + len(message.results) - len(data["results"]):
        data["more"] = more
    return orjson.dumps(payload)


def _chat_fates(final: Mapping[int, Fate]) -> dict[int, Fate]:
    return {**dict.fromkeys((407, 408, 429, *range(500, 600)), Fate.OUTAGE), **final}


def _post(
    address: str,
    body: bytes,
    headers: Mapping[str, str],
    fates: Mapping[int, Fate],
    otherwise: Fate,
    seconds_apart: float = 0,
) -> Receipt:
    """The status says all, so no reply's body is read."""
    headers = {"Content-Type": "application/json", **headers}
    request = requests.Request("POST", address, headers, data=body)
    try:
        with logs_withheld(), closing(Http(f"TechTrends/{VERSION}", allow_loopback=True)) as http:
            reply = http.send(
                request, seconds=REPLY_SECONDS, max_bytes=0, trusted=True, wanted=lambda _: False
            )
    except FetchError as error:
        return _unanswered(error)
    rest = max(seconds_apart, _rate_limit(reply))
    if 200 <= reply.status < 300:
        return Receipt(Fate.SENT, rest=rest)
    moved = ", a redirect, which is not followed" * (300 <= reply.status < 400)
    return Receipt(
        fates.get(reply.status, otherwise),
        f"The receiver answered with {reply.stated_status()}{moved}.",
        max(rest, reply.retry_after(time.time()) or 0),
    )


def _unanswered(error: FetchError) -> Receipt:
    """The error's own message names the host."""
    if error.reason is Reason.TIMEOUT:
        return TOO_SLOW
    if isinstance(error.__context__, requests.exceptions.SSLError):
        return Receipt(Fate.OUTAGE, "No secure connection: check the receiver's certificate.")
    return Receipt(Fate.OUTAGE, "The receiver could not be reached, or broke off its reply.")


def _rate_limit(reply: HttpReply) -> float:
    """Discord says when the next request would be one too many, and bans those who send it."""
    if reply.headers.get("X-RateLimit-Remaining") == "0":
        with suppress(ValueError):
            return min(_LONGEST_RATE_LIMIT, float(reply.headers.get("X-RateLimit-Reset-After", "")))
    return 0

"""Asking for a feed: conditional requests, redirects, and discovery from a site's address."""

from typing import NamedTuple
from urllib.parse import urlsplit

from requests import Request

from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.feeds.entries import Entry, feeds_named_by, parse_feed
from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.http import MAX_REDIRECTS, Reply, host_of, web_address, whole

MAX_BYTES = 20_000_000
_PATIENCE_SECONDS = 45
_ACCEPT = "application/atom+xml,application/rss+xml,application/feed+json,*/*;q=0.5"
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class Reading(NamedTuple):
    # The address to ask next time: the one given, or the feed that its page names.
    address: str
    # The headers that make the next request conditional.
    conditions: dict[str, str]
    # None where the feed has not changed.
    entries: list[Entry] | None


def read_feed(
    fetcher: Fetcher, configured: str, address: str, conditions: dict[str, str]
) -> Reading:
    """Only the `configured` host is trusted; anywhere else it points is guarded like a page."""
    reply = _get(fetcher, configured, address, conditions)
    if reply.status == 304:
        return Reading(address, conditions | _conditions(reply), None)
    whole(reply, MAX_BYTES)
    entries = parse_feed(reply)
    if entries is None and (named := feeds_named_by(reply)):
        address = named[0]
        reply = _get(fetcher, configured, address, {})
        whole(reply, MAX_BYTES)
        entries = parse_feed(reply)
    if entries is None:
        message = f"{host_of(reply.url)} sent neither a feed nor a page that names one"
        raise FetchError(Reason.REFUSED, message)
    return Reading(address, _conditions(reply), entries)


def _conditions(reply: Reply) -> dict[str, str]:
    return {sent: reply.headers[got] for got, sent in _VALIDATORS.items() if got in reply.headers}


def _get(fetcher: Fetcher, configured: str, url: str, conditions: dict[str, str]) -> Reply:
    settings, address = fetcher.settings, web_address(url)
    trusted_host = urlsplit(web_address(configured)).hostname
    patience = _PATIENCE_SECONDS + settings.host_delay_seconds
    for _ in range(MAX_REDIRECTS + 1):
        with fetcher.hosts.turn(host_of(address), settings.host_delay_seconds, patience) as turn:
            reply = fetcher.http.send(
                Request("GET", address, headers={"Accept": _ACCEPT, **conditions}),
                seconds=settings.timeout_seconds,
                max_bytes=MAX_BYTES,
                trusted=urlsplit(address).hostname == trusted_host,
            )
            turn.heed(reply)
        target = reply.redirect()
        if target is None:
            return reply
        address = target
    raise FetchError(Reason.REDIRECTS, f"over {MAX_REDIRECTS} redirects, at {host_of(address)}")

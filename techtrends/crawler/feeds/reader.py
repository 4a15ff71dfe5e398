"""Asking for a feed: conditional requests, redirects, and discovery from a site's address."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from requests import Request

from techtrends.crawler.failures import FetchError, Pause, Reason
from techtrends.crawler.feeds.discovery import feeds_named_by, usual_places
from techtrends.crawler.feeds.entries import FeedDocument, parse_document
from techtrends.crawler.feeds.schedule import FeedState
from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.http import MAX_REDIRECTS, HttpReply, host_of, web_address, whole

MAX_BYTES = 20_000_000
_PATIENCE_SECONDS = 45
_ACCEPT = "application/atom+xml,application/rss+xml,application/feed+json,*/*;q=0.5"
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
# Crawl-delay is for crawlers; a feed is published to be polled.
_HEEDED = (Pause.TURN, Pause.RATE_LIMIT)


class FeedVisit(NamedTuple):
    # The address to ask next time: the one given, or where the feed was found or moved for good.
    address: str
    # The headers that make the next request conditional.
    conditions: dict[str, str]
    reply: HttpReply
    # None where the feed has not changed.
    document: FeedDocument | None


class FeedReader:
    """Only the subscribed host is trusted; anywhere else it points is guarded like a page."""

    def __init__(self, fetcher: Fetcher, subscribed: str) -> None:
        self._fetcher, self._subscribed = fetcher, subscribed
        # The end of a pause that a host asked for, or was in, while this feed was being read.
        self.resume_at = 0.0

    def find(self) -> FeedVisit:
        """For a new subscription, which may be a site that does not name its feed."""
        return self._read(
            self._subscribed, {}, lambda page: feeds_named_by(page) + usual_places(page)
        )

    def read(self, state: FeedState) -> FeedVisit:
        """A feed that was working gets a second try at once, unless its host asks for a pause."""
        try:
            return self._read_where_last_found(state)
        except FetchError as error:
            if state.failures or not error.may_pass or self.resume_at > time.time():
                raise
        return self._read_where_last_found(state)

    def _read_where_last_found(self, state: FeedState) -> FeedVisit:
        """If it has left that address, it is looked for again."""
        try:
            return self._read(state.address or self._subscribed, state.conditions, feeds_named_by)
        except FetchError as error:
            if state.address and error.reason not in (Reason.SERVER_ERROR, Reason.HOST_BUSY):
                with suppress(FetchError):
                    return self._read(self._subscribed, {}, feeds_named_by)
            raise

    def _read(
        self, url: str, conditions: Mapping[str, str], candidates: Callable[[HttpReply], list[str]]
    ) -> FeedVisit:
        reading = self._ask(url, conditions)
        if reading.document or reading.reply.status == 304:
            return reading
        failures = []
        for candidate in dict.fromkeys(candidates(reading.reply)):
            try:
                if (found := self._ask(candidate, {})).document:
                    return found
            except FetchError as error:
                failures.append(error)
        message = f"{host_of(reading.reply.url)} sent neither a feed nor a page that leads to one"
        passing = (error for error in failures if error.may_pass)
        raise next(passing, FetchError(Reason.REFUSED, message))

    def _ask(self, url: str, conditions: Mapping[str, str]) -> FeedVisit:
        address, is_permanent = web_address(url), True
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._send(address, conditions)
            if not (target := reply.redirect()):
                break
            is_permanent = is_permanent and reply.status in (301, 308)
            address, url = target, target if is_permanent else url
        else:
            message = f"over {MAX_REDIRECTS} redirects, at {host_of(address)}"
            raise FetchError(Reason.REDIRECTS, message)
        renewed = {
            sent: reply.headers[got] for got, sent in _VALIDATORS.items() if got in reply.headers
        }
        if reply.status == 304 and conditions:
            return FeedVisit(url, {**conditions, **renewed}, reply, None)
        whole(reply, MAX_BYTES)
        return FeedVisit(url, renewed, reply, parse_document(reply))

    def _send(self, address: str, conditions: Mapping[str, str]) -> HttpReply:
        settings, hosts, host = self._fetcher.settings, self._fetcher.hosts, host_of(address)
        is_trusted = urlsplit(address).hostname == urlsplit(web_address(self._subscribed)).hostname
        rest = settings.host_delay_seconds
        try:
            with hosts.turn(host, rest, _PATIENCE_SECONDS + rest, _HEEDED) as turn:
                reply = self._fetcher.http.send(
                    Request("GET", address, headers={"Accept": _ACCEPT, **conditions}),
                    seconds=settings.timeout_seconds,
                    max_bytes=MAX_BYTES,
                    trusted=is_trusted,
                )
                turn.heed(reply)
        finally:
            self.resume_at = hosts.resume_at(host, [Pause.RATE_LIMIT])
        return reply

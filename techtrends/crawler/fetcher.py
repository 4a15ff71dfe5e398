"""Fetching a linked page politely, and only from public addresses."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from requests import Request
from w3lib.encoding import html_to_unicode

from techtrends.crawler import robots
from techtrends.crawler.failures import FetchError, HostBusy, Reason
from techtrends.crawler.hosts import Hosts
from techtrends.crawler.http import (
    MAX_REDIRECTS,
    Http,
    HttpReply,
    host_of,
    user_agent,
    web_address,
    whole,
)
from techtrends.crawler.refresh import refresh_target
from techtrends.settings.crawl import FetchSettings

_HTML_TYPES = ("text/html", "application/xhtml+xml")
_ACCEPT = {"Accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.1"}


class FetchedPage(NamedTuple):
    # Where the redirects ended.
    url: str
    html: str


@dataclass
class Visit:
    """A fetch under way, which moves on with each redirect."""

    url: str
    seconds_left: float
    redirects: int = 0


def _is_html(reply: HttpReply) -> bool:
    stated = reply.headers.get("Content-Type") or "text/html"
    return stated.strip().lower().startswith(_HTML_TYPES)


class Fetcher:
    """Safe to share between threads. Keep one per process: it remembers robots.txt files."""

    def __init__(self, settings: FetchSettings, data: Path) -> None:
        self.settings = settings
        self.hosts = Hosts(data / "hosts")
        self.http = Http(user_agent(settings.contact), settings.allow_loopback)
        self._robots = robots.RobotsCache()
        self._skipped_sites = tuple(f".{site}" for site in settings.skip_sites)
        self._skipped_endings = tuple(f".{extension}" for extension in settings.skip_extensions)

    def fetch(self, url: str) -> FetchedPage:
        """One page, or FetchError. Waiting for the host counts towards the time limit."""
        visit = self.begin(url)
        deadline = time.monotonic() + visit.seconds_left
        while True:
            try:
                if page := self.advance(visit):
                    return page
            except HostBusy as busy:
                wait = max(0, busy.resume_at - time.time())
                if time.monotonic() + wait >= deadline:
                    raise
                time.sleep(wait)
            visit.seconds_left = deadline - time.monotonic()

    def begin(self, url: str) -> Visit:
        return Visit(self._unless_skipped(web_address(url)), self.settings.timeout_seconds)

    def advance(self, visit: Visit) -> FetchedPage | None:
        """Ask for the visit's address. None means it moved on; HostBusy, that it must wait."""
        host, address = host_of(visit.url), robots.address_for(visit.url)
        rules = self._robots.get(address, lambda: self._read_robots(visit, address))
        if not rules.allow(visit.url):
            raise FetchError(Reason.ROBOTS, f"robots.txt of {host} forbids fetching this page")
        reply = self._ask(visit, visit.url, rules.delay, self.settings.max_bytes, is_page=True)
        target = reply.redirect()
        if target is None:
            body = whole(reply, self.settings.max_bytes)
            _, html = html_to_unicode(reply.headers.get("Content-Type"), body)
            target = refresh_target(reply, html)
        if target is None:
            if not _is_html(reply) or not body:
                raise FetchError(Reason.NOT_HTML, f"{host} did not send an HTML page")
            return FetchedPage(visit.url, html)
        visit.url = self._unless_skipped(target)
        visit.redirects += 1
        if visit.redirects > MAX_REDIRECTS:
            raise FetchError(Reason.REDIRECTS, f"over {MAX_REDIRECTS} redirects, at {host}")
        return None

    def _unless_skipped(self, address: str) -> str:
        parts = urlsplit(address)
        if f".{parts.hostname}".rstrip(".").endswith(self._skipped_sites):
            raise FetchError(Reason.SKIPPED, f"{parts.hostname} is listed in fetch.skip_sites")
        if parts.path.lower().endswith(self._skipped_endings):
            raise FetchError(Reason.SKIPPED, "this kind of file is listed in fetch.skip_extensions")
        return address

    def _read_robots(self, visit: Visit, address: str) -> robots.Rules:
        patience = 0.0
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._ask(visit, address, 0, robots.MAX_BYTES, patience=patience)
            target = reply.redirect()
            if target is None:
                return robots.rules_of(reply)
            # Giving way now would mean starting again from the first hop.
            address, patience = target, self.settings.host_delay_seconds + visit.seconds_left
        return robots.Rules(b"")

    def _ask(
        self,
        visit: Visit,
        address: str,
        crawl_delay: float,
        max_bytes: int,
        is_page: bool = False,
        patience: float = 0,
    ) -> HttpReply:
        host = host_of(address)
        if visit.seconds_left <= 0:
            raise FetchError(Reason.TIMEOUT, f"{host} took too long to answer")
        with self.hosts.turn(host, self.settings.host_delay_seconds, patience) as turn:
            turn.crawl_delay = crawl_delay
            started = time.monotonic()
            reply = self.http.send(
                Request("GET", address, headers=_ACCEPT),
                seconds=visit.seconds_left,
                max_bytes=max_bytes,
                wanted=lambda reply: not is_page or _is_html(reply),
            )
            visit.seconds_left -= time.monotonic() - started
            turn.heed(reply)
        return reply

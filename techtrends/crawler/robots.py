"""robots.txt by RFC 9309: what a reply means, which rules are ours, and how long they hold."""

import re
import threading
import time
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit

from cachetools import LRUCache
from protego import Protego

from techtrends.crawler.failures import FetchError, HostBusy, Reason
from techtrends.crawler.http import MAX_PAUSE_SECONDS, PRODUCT, HttpReply, host_of

MAX_BYTES = 512 * 1024
_KEEP_SECONDS = 86400
_KEEP_FAILURE_SECONDS = 300
# The cache is limited by the characters of its rules, with a flat charge for each host.
_MAX_CACHED = 5_000_000
_HOST_CHARGE = 1000
_AGENT_LINE = re.compile(r"\s*user[- ]?agent\s*:\s*([\w*-]*)", re.IGNORECASE)
_RULE_LINE = re.compile(r"\s*(di[as]{1,3}l{1,2}[ao]w|allow)\s*:", re.IGNORECASE)
_DELAY_LINE = re.compile(r"\s*crawl-delay\s*:", re.IGNORECASE)
# Protego lets "Allow: /d/index.html" open "/d/" as well. An equivalent pattern does not.
_INDEX_RULE = re.compile(r"^(\s*allow\s*:\s*\S*/index\.html)(?=\s|#|$)", re.IGNORECASE)


def _our_rules(text: str) -> list[str]:
    """The groups that name our product token, else those for `*`.

    Protego alone would also give us a group for `tech`. Only Allow and Disallow end a group's
    list of agents (section 2.2.4); a Crawl-delay among them is for the agents above it.
    """
    groups: dict[str, list[str]] = {}
    agents: set[str] = set()
    in_rules = False
    for line in re.split(r"[\r\n]+", text):
        if agent := _AGENT_LINE.match(line):
            if in_rules:
                agents, in_rules = set(), False
            if (name := agent[1].lower()) in (PRODUCT.lower(), "*"):
                agents.add(name)
                groups.setdefault(name, [])
        elif _RULE_LINE.match(line):
            in_rules = True
            for name in agents:
                groups[name].append(_INDEX_RULE.sub(r"\1*", line))
        elif _DELAY_LINE.match(line):
            for name in agents:
                groups[name].append(line)
    return groups.get(PRODUCT.lower(), groups.get("*", []))


class Rules:
    def __init__(self, content: bytes) -> None:
        text = content[:MAX_BYTES].decode("utf-8-sig", errors="replace")
        ours = "\n".join(["User-agent: *", *_our_rules(text)])
        self._parsed = Protego.parse(ours)
        self.size = len(ours)
        self.delay = min(self._parsed.crawl_delay(PRODUCT) or 0, MAX_PAUSE_SECONDS)

    def allow(self, address: str) -> bool:
        return self._parsed.can_fetch(address, PRODUCT)


def rules_of(reply: HttpReply) -> Rules:
    """A missing file allows everything; a failing server allows nothing for now."""
    if reply.status >= 500 or reply.status == 429:
        message = f"robots.txt of {host_of(reply.url)} cannot be read: {reply.stated_status()}"
        raise FetchError(Reason.SERVER_ERROR, message)
    return Rules(reply.body)


def address_for(address: str) -> str:
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/robots.txt"


class _Entry(NamedTuple):
    outcome: Rules | tuple[Reason, str]
    read_at: float
    keep_seconds: float
    size: int = _HOST_CHARGE


class RobotsCache:
    """Failures are kept briefly too, so that a dead host is asked once and not for each link."""

    def __init__(self) -> None:
        self._entries: LRUCache[str, _Entry] = LRUCache(_MAX_CACHED, lambda entry: entry.size)
        self._lock = threading.Lock()

    def get(self, address: str, read: Callable[[], Rules]) -> Rules:
        with self._lock:
            entry = self._entries.get(address)
        if entry is None or abs(time.time() - entry.read_at) >= entry.keep_seconds:
            try:
                rules = read()
                entry = _Entry(rules, time.time(), _KEEP_SECONDS, _HOST_CHARGE + rules.size)
            except HostBusy:
                raise
            except FetchError as error:
                entry = _Entry((error.reason, str(error)), time.time(), _KEEP_FAILURE_SECONDS)
            with self._lock:
                self._entries[address] = entry
        if isinstance(entry.outcome, Rules):
            return entry.outcome
        raise FetchError(*entry.outcome)

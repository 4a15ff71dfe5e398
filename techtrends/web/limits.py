"""Rate limits by client address, counted in the cache so that server processes share them."""

import hashlib
import ipaddress
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from flask import current_app, request
from werkzeug.exceptions import TooManyRequests

# Fewer than a server process has threads, so that waiting on other sites never takes them all.
_slow_requests = threading.BoundedSemaphore(2)
_QUEUE_SECONDS = 1


@contextmanager
def one_of_a_few() -> Iterator[None]:
    if not _slow_requests.acquire(timeout=_QUEUE_SECONDS):
        raise TooManyRequests("Other pages are being fetched; try again shortly.", retry_after=5)
    try:
        yield
    finally:
        _slow_requests.release()


def client_network() -> str:
    """The client's address, or for IPv6 its /64, all of which one client can use."""
    try:
        address = ipaddress.ip_address(request.remote_addr or "")
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)


def limit_rate(name: str, per_minute: int, cost: int = 1) -> None:
    """Refuse the request with 429 once its client has spent this minute's allowance."""
    minute, second = divmod(int(time.time()), 60)
    key = hashlib.blake2b(f"{name} {minute} {client_network()}".encode(), digest_size=16)
    if current_app.extensions["cache"].count(f"rate:{key.hexdigest()}", cost, 120) > per_minute:
        raise TooManyRequests(
            f"Too many requests: the limit here is {per_minute} a minute.", retry_after=60 - second
        )

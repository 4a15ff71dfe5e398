"""Rate limits by client address, counted in the cache so that server processes share them.

The `limits` package would not do: it waits for a stalled memcached at every request, and raises.
"""

import hashlib
import ipaddress
import time

from flask import current_app, request
from werkzeug.exceptions import TooManyRequests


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
    if current_app.extensions["cache"].count(f"rate:{key.hexdigest()}", cost) > per_minute:
        raise TooManyRequests(
            f"Too many requests: the limit here is {per_minute} a minute.", retry_after=60 - second
        )

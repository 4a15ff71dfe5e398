"""Where cached responses and rate counters live: in this process, or in memcached."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from pymemcache.client.base import PooledClient
from pymemcache.exceptions import MemcacheError

log = logging.getLogger(__name__)

_LOCAL_BYTES = 64 * 2**20
_LOCAL_COUNTERS = 100_000
_TIMEOUT_SECONDS = 0.1
_REST_SECONDS = 5
_NEARBY_SECONDS = 10


class LocalCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: OrderedDict[str, tuple[float, bytes]] = OrderedDict()
        self._counters: OrderedDict[str, tuple[float, int]] = OrderedDict()
        self._size = 0

    def get(self, key: str) -> bytes | None:
        with self._lock:
            expires, value = self._entries.get(key, (0, b""))
            if expires < time.monotonic():
                return None
            self._entries.move_to_end(key)
            return value

    def set(self, key: str, value: bytes, seconds: int) -> None:
        with self._lock:
            self._size += len(value) - len(self._entries.pop(key, (0, b""))[1])
            self._entries[key] = (time.monotonic() + seconds, value)
            while self._size > _LOCAL_BYTES:
                self._size -= len(self._entries.popitem(last=False)[1][1])

    def count(self, key: str, amount: int, seconds: int) -> int:
        now = time.monotonic()
        with self._lock:
            counters = self._counters
            while counters and (
                len(counters) > _LOCAL_COUNTERS or next(iter(counters.values()))[0] < now
            ):
                counters.popitem(last=False)
            expires, total = counters.get(key, (now + seconds, 0))
            counters[key] = (expires, total + amount)
            return total + amount


class Memcached(LocalCache):
    """A dead, slow or full memcached costs speed only: it is left alone for a few seconds."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self._client = PooledClient(
            address, connect_timeout=_TIMEOUT_SECONDS, timeout=_TIMEOUT_SECONDS, no_delay=True
        )
        self._resting_until = 0.0

    def get(self, key: str) -> bytes | None:
        # An entry never changes, so one that is asked for again can be kept closer.
        if nearby := super().get(key):
            return nearby
        if entry := self._try(self._client.get, key):
            super().set(key, entry, _NEARBY_SECONDS)
        return entry

    def set(self, key: str, value: bytes, seconds: int) -> None:
        self._try(self._client.set, key, value, seconds, noreply=False)

    def count(self, key: str, amount: int, seconds: int) -> int:
        self._try(self._client.add, key, b"0", seconds, noreply=False)
        shared = self._try(self._client.incr, key, amount) or 0
        # Limits must hold without memcached too, if only per process.
        return max(shared, super().count(key, amount, seconds))

    def _try(self, call: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        if time.monotonic() < self._resting_until:
            return None
        try:
            return call(*arguments, **options)
        except (MemcacheError, OSError) as error:
            log.warning("memcached failed (%r); going on without it", error)
            self._resting_until = time.monotonic() + _REST_SECONDS
            return None

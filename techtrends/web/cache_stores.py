"""Where cached responses and rate counters live: in this process, or in memcached."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from cachetools import TLRUCache, TTLCache
from pymemcache.client.base import PooledClient
from pymemcache.exceptions import MemcacheError

log = logging.getLogger(__name__)

_LOCAL_BYTES = 64 * 2**20
_LOCAL_COUNTERS = 100_000
_COUNTER_SECONDS = 120
_TIMEOUT_SECONDS = 0.1
_REST_SECONDS = 5
_NEARBY_SECONDS = 10


class LocalCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # An entry is its bytes, and the seconds for which they are kept.
        self._entries: TLRUCache[str, tuple[bytes, int]] = TLRUCache(
            _LOCAL_BYTES,
            ttu=lambda _key, entry, now: now + entry[1],
            getsizeof=lambda entry: len(entry[0]),
        )
        self._counters: TTLCache[str, int] = TTLCache(_LOCAL_COUNTERS, _COUNTER_SECONDS)

    def get(self, key: str) -> bytes | None:
        with self._lock:
            return self._entries.get(key, (None, 0))[0]

    def set(self, key: str, value: bytes, seconds: int) -> None:
        with self._lock:
            self._entries[key] = (value, seconds)

    def count(self, key: str, amount: int) -> int:
        with self._lock:
            total = self._counters[key] = self._counters.get(key, 0) + amount
        return total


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

    def count(self, key: str, amount: int) -> int:
        self._try(self._client.add, key, b"0", _COUNTER_SECONDS, noreply=False)
        shared = self._try(self._client.incr, key, amount) or 0
        # Limits must hold without memcached too, if only per process.
        return max(shared, super().count(key, amount))

    def _try(self, call: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        if time.monotonic() < self._resting_until:
            return None
        try:
            return call(*arguments, **options)
        except (MemcacheError, OSError) as error:
            log.warning("memcached failed (%r); going on without it", error)
            self._resting_until = time.monotonic() + _REST_SECONDS
            return None

"""Giving freed memory back to the system, which glibc does not do unasked."""

import ctypes
import gc
import platform
import threading
from collections.abc import Callable

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
_DELAY_SECONDS = 2


def share_one_heap() -> None:
    """Otherwise each thread keeps a heap as large as its costliest request."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


class Trimmer:
    """Trims a little after the work, when its reply has gone too, and once for many requests."""

    def __init__(self, drop_caches: Callable[[], None]) -> None:
        self._drop_caches = drop_caches
        self._pending = threading.Lock()

    def trim_soon(self) -> None:
        if self._pending.acquire(blocking=False):
            timer = threading.Timer(_DELAY_SECONDS, self._trim)
            timer.daemon = True
            timer.start()

    def _trim(self) -> None:
        self._pending.release()
        self._drop_caches()
        gc.collect()
        if _GLIBC:
            _GLIBC.malloc_trim(0)

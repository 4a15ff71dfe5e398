"""Giving freed memory back to the system, which glibc does not do unasked."""

import ctypes
import platform
import threading

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
_DELAY_SECONDS = 2


def share_one_heap() -> None:
    """Otherwise each thread keeps a heap as large as its costliest request."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


class Trimmer:
    """Trims a little after the work, when its reply has gone too, and once for many requests."""

    def __init__(self) -> None:
        self._pending = threading.Lock()

    def trim_soon(self) -> None:
        if _GLIBC and self._pending.acquire(blocking=False):
            timer = threading.Timer(_DELAY_SECONDS, self._trim, [_GLIBC])
            timer.daemon = True
            timer.start()

    def _trim(self, glibc: ctypes.CDLL) -> None:
        self._pending.release()
        glibc.malloc_trim(0)

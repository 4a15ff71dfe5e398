"""Stopping Python code that runs too long, in any thread."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(BaseException):
    """Not an Exception, which the extractors would catch and carry on from."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Signals would reach only the main thread, and the web server extracts in others."""
    thread = ctypes.c_ulong(threading.get_ident())
    still_running = threading.Lock()

    def interrupt() -> None:
        if still_running.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OutOfTime))

    timer = threading.Timer(seconds, interrupt)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if not still_running.acquire(blocking=False):
            # The timer won the race; waiting for it makes the exception arrive here and no later.
            timer.join()

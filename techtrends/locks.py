"""Keeping two processes from doing the same work on one data folder."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from techtrends.workspace import Workspace

log = logging.getLogger(__name__)


@contextmanager
def alone(lock_file: Path) -> Iterator[bool]:
    """False where another process is doing the lock's job already."""
    lock = FileLock(lock_file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


@contextmanager
def exclusive(workspace: Workspace, work: str = "build") -> Iterator[BaseFileLock]:
    """Wait for other work of this kind to end, and keep more of it waiting meanwhile."""
    lock = FileLock(workspace.lock_file(work))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.info("Waiting for another %s to finish.", work.replace("-", " "))
        lock.acquire()
    try:
        yield lock
    finally:
        lock.release()

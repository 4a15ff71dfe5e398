"""`build` and `update`: every stage in order, one run at a time."""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from filelock import FileLock, Timeout
from sqlalchemy import Connection

from techtrends.errors import Unavailable
from techtrends.jobs.job import Job
from techtrends.store import state
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# Imported when they run, since the server and `status` need this module but none of them.
STAGES = ("pages", "enrich", "embeddings", "stories", "index", "browsemaps")
_LAST_BUILD = "pipeline.last_build"
_FAILURE = "pipeline.failure"


@contextmanager
def exclusive(workspace: Workspace, work: str = "build") -> Iterator[None]:
    """Wait for other work of this kind to end, and keep more of it waiting meanwhile."""
    lock = FileLock(workspace.lock_file(work))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.info("Waiting for another %s to finish.", work)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def run(job: Job, skip: Collection[str] = ()) -> None:
    with exclusive(job.workspace):
        for stage in STAGES:
            if stage in skip:
                continue
            started = time.monotonic()
            try:
                import_module(f"techtrends.jobs.{stage}").run(job)
            except Exception as error:
                _note_failure(job, stage, error)
                raise
            if (seconds := time.monotonic() - started) >= 1:
                log.info("Stage %s took %.1f s.", stage, seconds)
        with job.db.write() as connection:
            if job.full:
                state.put(connection, _LAST_BUILD, job.now)
            failure = state.get(connection, _FAILURE)
            # An update that works does not show that a build would.
            if failure and (job.full or not failure["full"]):
                state.put(connection, _FAILURE, None)


def _note_failure(job: Job, stage: str, error: Exception) -> None:
    # Only the kind of error is kept, since its message may hold a path and `status` is public.
    command = "build" if job.full else "update"
    message = f"The last {command} failed in the stage '{stage}' ({type(error).__name__})."
    with suppress(Unavailable, OSError), job.db.write() as connection:
        state.put(connection, _FAILURE, {"full": job.full, "message": message})


def last_failure(connection: Connection) -> str | None:
    failure = state.get(connection, _FAILURE)
    return failure["message"] if failure else None


def last_build(workspace: Workspace) -> int | None:
    """When the last full build that finished was started."""
    with workspace.db.read() as connection:
        return state.get(connection, _LAST_BUILD)

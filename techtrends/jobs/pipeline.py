"""`build` and `update`: every stage in order, one run at a time."""

import logging
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module

from filelock import FileLock, Timeout
from sqlalchemy import Connection

from techtrends.errors import Unavailable
from techtrends.jobs import backlogs, safeguards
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
    """A stage that fails holds up no other, and catches up in a later run. Its error is raised."""
    errors: dict[str, Exception] = {}
    with exclusive(job.workspace):
        safeguards.before_run(job)
        for stage in STAGES:
            if stage in skip:
                continue
            started = time.monotonic()
            try:
                import_module(f"techtrends.jobs.{stage}").run(job)
            except Exception as error:
                log.error("The stage '%s' failed (%s).", stage, type(error).__name__)
                errors[stage] = error
            if (seconds := time.monotonic() - started) >= 1:
                log.info("Stage %s took %.1f s.", stage, seconds)
        try:
            _note_outcome(job, errors)
            job.workspace.check_holdings()
            backlogs.sample(job.workspace, job.now)
        except (Unavailable, OSError) as error:
            errors["outcome"] = error
    if errors:
        raise next(iter(errors.values()))


def _note_outcome(job: Job, errors: Mapping[str, Exception]) -> None:
    # Only the kind of error is kept, since its message may hold a path and `status` is public.
    stages = " and ".join(f"'{stage}' ({type(error).__name__})" for stage, error in errors.items())
    message = f"The last {'build' if job.full else 'update'} failed in the stage {stages}."
    is_built = job.full and "index" not in errors
    with job.db.write() as connection:
        if is_built:
            state.put(connection, _LAST_BUILD, job.now)
        # An update that works does not show that a build's training would.
        if not job.full and (state.get(connection, _FAILURE) or {}).get("full"):
            return
        failure = {"full": job.full and not is_built, "message": message} if errors else None
        state.put(connection, _FAILURE, failure)


def last_failure(connection: Connection) -> str | None:
    failure = state.get(connection, _FAILURE)
    return failure["message"] if failure else None


def last_build(workspace: Workspace) -> int | None:
    """When the last full build that published was started."""
    with workspace.db.read() as connection:
        return state.get(connection, _LAST_BUILD)

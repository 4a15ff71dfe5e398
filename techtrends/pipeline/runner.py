"""`build` and `update`: every stage in order, one run at a time."""

import logging
import time
from collections.abc import Collection, Mapping
from importlib import import_module

from sqlalchemy import Connection

from techtrends.errors import Unavailable
from techtrends.locks import exclusive
from techtrends.pipeline import backlogs, safeguards
from techtrends.pipeline.run import Run
from techtrends.store import state
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# Imported when they run, since the server and `status` need this module but none of them.
STAGES = ("extraction", "enrich", "embeddings", "stories", "index", "browsemap.stage")
_LAST_BUILD = "pipeline.last_build"
_FAILURE = "pipeline.failure"


def run(run: Run, skip: Collection[str] = ()) -> None:
    """A stage that fails holds up no other, and catches up in a later run. Its error is raised."""
    errors: dict[str, Exception] = {}
    with exclusive(run.workspace):
        safeguards.before_run(run)
        for stage in STAGES:
            if stage in skip:
                continue
            started = time.monotonic()
            try:
                import_module(f"techtrends.pipeline.{stage}").run(run)
            except Exception as error:
                log.error("The stage '%s' failed (%s).", stage, type(error).__name__)
                errors[stage] = error
            if (seconds := time.monotonic() - started) >= 1:
                log.info("Stage %s took %.1f s.", stage, seconds)
        try:
            _note_outcome(run, errors)
            run.workspace.check_holdings()
            backlogs.sample(run.workspace, run.now)
        except (Unavailable, OSError) as error:
            errors["outcome"] = error
    if errors:
        raise next(iter(errors.values()))


def _note_outcome(run: Run, errors: Mapping[str, Exception]) -> None:
    # Only the kind of error is kept, since its message may hold a path and `status` is public.
    stages = " and ".join(f"'{stage}' ({type(error).__name__})" for stage, error in errors.items())
    message = f"The last {'build' if run.full else 'update'} failed in the stage {stages}."
    is_built = run.full and "index" not in errors
    with run.db.write() as connection:
        if is_built:
            state.put(connection, _LAST_BUILD, run.now)
        # An update that works does not show that a build's training would.
        if not run.full and (state.get(connection, _FAILURE) or {}).get("full"):
            return
        failure = {"full": run.full and not is_built, "message": message} if errors else None
        state.put(connection, _FAILURE, failure)


def last_failure(connection: Connection) -> str | None:
    failure = state.get(connection, _FAILURE)
    return failure["message"] if failure else None


def last_build(workspace: Workspace) -> int | None:
    """When the last full build that published was started."""
    with workspace.db.read() as connection:
        return state.get(connection, _LAST_BUILD)

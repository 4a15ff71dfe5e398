"""`build` and `update`: every stage in order, under a lock that long work lets go of."""

import logging
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

from filelock import BaseFileLock
from sqlalchemy import Connection

from techtrends.errors import Unavailable
from techtrends.locks import exclusive
from techtrends.pipeline import backlogs
from techtrends.pipeline.catching_up import catch_up
from techtrends.pipeline.run import FULL_BUILD, Run
from techtrends.pipeline.stage import STAGES, stage_named
from techtrends.store import recovery
from techtrends.store.damage import Damage
from techtrends.store.state import Key
from techtrends.workspace import DATABASES, Workspace

log = logging.getLogger(__name__)

_PATROL_SECONDS = 60
_LAST_BUILD = Key[int | None]("pipeline.last_build", None)
_FAILURE = Key[dict[str, Any]]("pipeline.failure", {})


def run(run: Run, skip: Collection[str] = ()) -> None:
    """A stage that fails holds up no other, and catches up in a later run. Its error is raised."""
    errors: dict[str, Exception] = {}
    with _turn(run) as lock:
        run = replace(run, lock=lock)
        _safeguard(run)
        for stage in STAGES:
            if stage in skip:
                continue
            started = time.monotonic()
            try:
                run_stages(run, stage)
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


def run_stages(run: Run, *names: str) -> None:
    """These stages alone, without the lock. The first error ends it."""
    for name in names:
        stage = stage_named(name)(name, run)
        stage.start()
        if stage.reads:
            catch_up(stage, stage.reads)
        stage.finish()


@contextmanager
def _turn(run: Run) -> Iterator[BaseFileLock]:
    one_build = exclusive(run.workspace, FULL_BUILD) if run.full else nullcontext()
    with one_build, exclusive(run.workspace) as lock:
        yield lock


def _safeguard(run: Run) -> None:
    """What is made sure of before anything may be published."""
    recovery.clear_unfinished_restores(run.settings.data)
    with run.making_way():
        run.workspace.look_for_damage()
        for name in DATABASES.values() if run.full else ():
            # Comments are most of the file and rarely change. Each backup checks them.
            Damage(run.settings.data / name).patrol(_PATROL_SECONDS, but={"comments"})
    run.workspace.check_holdings()
    run.workspace.check()
    if run.full:
        recovery.note_removals(run.db.path)


def _note_outcome(run: Run, errors: Mapping[str, Exception]) -> None:
    # Only the kind of error is kept, since its message may hold a path and `status` is public.
    stages = " and ".join(f"'{stage}' ({type(error).__name__})" for stage, error in errors.items())
    message = f"The last {'build' if run.full else 'update'} failed in the stage {stages}."
    is_built = run.full and "index" not in errors
    with run.db.write() as connection:
        if is_built:
            _LAST_BUILD.put(connection, run.now)
        # An update that works does not show that a build's training would.
        if not run.full and _FAILURE.get(connection).get("full"):
            return
        failure = {"full": run.full and not is_built, "message": message} if errors else {}
        _FAILURE.put(connection, failure)


def last_failure(connection: Connection) -> str | None:
    return _FAILURE.get(connection).get("message")


def last_build(workspace: Workspace) -> int | None:
    """When the last full build that published was started."""
    with workspace.db.read() as connection:
        return _LAST_BUILD.get(connection)

"""Commands in processes of their own, killed in the middle of their work."""

import multiprocessing
import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

from sqlalchemy import Engine, event

from techtrends.cli import main
from techtrends.pipeline.stage import STAGES, stage_named

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        *("alembic.command", "gensim.models", "nltk", "pytest", "hypothesis"),
        *(f"techtrends.cli.{name}" for name in ("build", "crawl", "importing", "backup")),
        *(path.partition(":")[0] for path in STAGES.values()),
    ]
)
FILE_CHANGES = {"os.rename", "os.link", "os.remove", "os.rmdir"}


def count_steps(steps, kill_at):
    """A step is a write that is not yet committed, or a change to a folder that is about to be."""

    def step():
        steps.value += 1
        if steps.value == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)

    @event.listens_for(Engine, "after_cursor_execute")
    def after_statement(connection, cursor, statement, *_):
        if statement.split()[0] in ("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER"):
            step()

    sys.addaudithook(lambda name, _: step() if name in FILE_CHANGES else None)


def command(environment, arguments, largest_file, steps, kill_at, prepare):
    if prepare:
        prepare()
    os.environ.clear()
    os.environ.update(environment)
    if largest_file:
        sys.stderr = sys.stdout = open(os.devnull, "w")  # noqa: SIM115
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    count_steps(steps, kill_at)
    main(["--quiet", *map(str, arguments)])


def start(*arguments, largest_file=None, kill_at=None, prepare=None, **settings):
    """Forked from a process that has imported most of what it needs, which saves seconds."""
    steps = FORKS.RawValue("i")
    given = (os.environ | settings, arguments, largest_file, steps, kill_at, prepare)
    process = FORKS.Process(target=command, args=given)
    process.start()
    process.steps = steps
    return process


def finish(process):
    process.join()
    return process.exitcode


def report_to(path, batches):
    """Prepares a command: its standard error goes to a file, and stages take these batches."""
    os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), 2)
    for name, batch in batches.items():
        stage_named(name).batch = batch


def rehearse(data, copy, arguments):
    """How many steps the command takes on a copy of the data folder."""
    # Closing a copied database here would drop the locks that this process holds on it.
    subprocess.run(["cp", "-a", data, copy], check=True)
    process = start(*arguments, TECHTRENDS_DATA=str(copy))
    assert finish(process) == 0
    return process.steps.value


def kill_at_random(data, tmp_path, arguments, times, check=lambda: None):
    """Each kill lands on one of the steps still to do. Returns a copy on which none did."""
    rng = random.Random(arguments[0])
    for number, fraction in enumerate(sorted(rng.uniform(0, 0.9) for _ in range(times))):
        steps = rehearse(data, tmp_path / f"rehearsal-{number}", arguments)
        process = start(*arguments, kill_at=1 + int(steps * fraction))
        assert finish(process) == -signal.SIGKILL and 0 < process.steps.value <= steps
        check()
    assert finish(start(*arguments)) == 0
    with closing(sqlite3.connect(data / "techtrends.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return tmp_path / "rehearsal-0"

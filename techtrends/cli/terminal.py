"""Logs and progress go to standard error; results go to standard output."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click
import orjson

from techtrends.preprocess.controls import CONTROL

log = logging.getLogger("techtrends")

_SECONDS_BETWEEN_REPORTS = 10


def set_up_logging(quiet: bool) -> None:
    stamp = "" if sys.stderr.isatty() else "%(asctime)s %(levelname)s "
    logging.basicConfig(
        level=logging.ERROR, format=f"{stamp}%(message)s", datefmt="%Y-%m-%dT%H:%M:%SZ", force=True
    )
    logging.Formatter.converter = time.gmtime
    log.setLevel(logging.ERROR if quiet else logging.INFO)


def printable(text: str) -> str:
    """A source's text without the characters that a terminal would obey."""
    return CONTROL.sub(" ", text)


def print_json(value: Any) -> None:
    click.echo(orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY))


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and otherwise a log line now and then."""
    if sys.stderr.isatty() and log.isEnabledFor(logging.INFO):
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(escape(printable(label)), total=total)
            yield lambda amount: bar.advance(task, amount)
        return

    done, reported = 0, time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, reported
        done += amount
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            log.info("%s: %s", label, f"{done / total:.0%}" if total else f"{done:,}")

    yield advance

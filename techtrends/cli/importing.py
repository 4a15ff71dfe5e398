"""`techtrends import` and `import-activity`, and how any command loads files of rows."""

import io
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NoReturn

import click

from techtrends.cli.terminal import log, printable, progress
from techtrends.errors import InvalidInput
from techtrends.formats.export_label import files_to_import
from techtrends.formats.records import NOT_UTF8, BadRow
from techtrends.operate.browsemap import importing as activity
from techtrends.operate.importing import Outcome, import_file
from techtrends.workspace import Workspace

_MOST_SHOWN = 1000


class BadRowReport:
    """Call it with each bad row of one file; it prints them and keeps the count."""

    def __init__(self, name: str | Path) -> None:
        self.name = printable(click.format_filename(name))
        self.count = 0

    def __call__(self, row: BadRow) -> None:
        self.count += 1
        if self.count <= _MOST_SHOWN:
            click.echo(f"{self.name}: line {row.line}: {printable(row.cause)}", err=True)
        elif self.count == _MOST_SHOWN + 1:
            click.echo(f"{self.name}: further bad rows are only counted", err=True)


def load_each(
    files: Iterable[Path], load: Callable[[Path, BadRowReport], str], next_step: str = ""
) -> NoReturn:
    """`load` returns a file's summary. A bad row or file stops no other, and the status is 1."""
    has_failed = False
    for path in files:
        report = BadRowReport(path)
        try:
            log.info("%s: %s", report.name, load(path, report))
        except InvalidInput as error:
            click.echo(f"{report.name}: {printable(str(error))}", err=True)
            has_failed = True
        has_failed |= report.count > 0
    if next_step:
        log.info(next_step)
    sys.exit(int(has_failed))


input_files = click.argument(
    "files",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
)


def _text_encoding(_context: click.Context, _option: object, name: str | None) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"{name!r} is not a text encoding") from None
    return name


@click.command("import")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path)
)
@click.option(
    "--encoding", callback=_text_encoding, help="For files not in Unicode, such as cp1252."
)
def import_(files: tuple[Path, ...], encoding: str | None) -> None:
    """Load posts and comments from JSON Lines, CSV, Parquet, or dumps of Reddit and Hacker News.

    Files may be compressed, - is standard input, and a folder is one that `export --parquet`
    wrote. Bad rows are reported, the good ones are stored, and the exit status is then 1.
    """
    named = [
        file for path in files for file in (files_to_import(path) if path.is_dir() else [path])
    ]
    workspace = Workspace.open()
    db = workspace.db

    def load(path: Path, report: BadRowReport) -> str:
        def with_remedy(row: BadRow) -> None:
            remedy = ", or name its encoding (--encoding cp1252)" if row.cause == NOT_UTF8 else ""
            report(BadRow(row.line, row.cause + remedy))

        with _reading(workspace, path, report) as (file, advance):
            return _summary(import_file(db, file, with_remedy, advance, encoding), report.count)

    load_each(named, load, "Run `techtrends build` to publish what is new.")


@contextmanager
def _reading(
    workspace: Workspace, path: Path, report: BadRowReport
) -> Iterator[tuple[Path, Callable[[int], None]]]:
    """The file and its progress bar. It is read more than once, so a pipe is copied first."""
    with ExitStack() as stack:
        if str(path) == "-" or not path.is_file():
            copy = stack.enter_context(tempfile.NamedTemporaryFile(dir=workspace.settings.data))
            shutil.copyfileobj(stack.enter_context(click.open_file(path, "rb")), copy)
            copy.flush()
            path = Path(copy.name)
        yield path, stack.enter_context(progress(f"Importing {report.name}", path.stat().st_size))


def _summary(outcome: Outcome, bad_rows: int) -> str:
    if outcome.is_derived:
        return "not needed; posts.parquet and comments.parquet bring all that it is made from"
    stored, comments = outcome.stored, outcome.comments
    parts = _fates(stored)
    skipped = outcome.skipped.copy()
    skipped["removed earlier"] = stored["removed"]
    skipped["hidden earlier"] = stored["hidden"]
    if total := skipped.total():
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items() if count)
        parts.append(f"{total:,} skipped ({reasons})")
    parts += [f"{count:,} stored {fate}" for fate, count in outcome.withdrawn.items() if count]
    if not comments.total():
        return ", ".join(parts + [f"{bad_rows:,} bad"] * bool(bad_rows))
    gone = {"dead or hidden": comments["hidden"], "deleted": comments["removed"]}
    replies = _fates(comments) + [f"{count:,} {fate}" for fate, count in gone.items() if count]
    sections = [f"posts: {', '.join(parts)}"] if stored.total() or skipped.total() else []
    sections.append(f"comments: {', '.join(replies)}")
    return "; ".join(sections + [f"{bad_rows:,} bad"] * bool(bad_rows))


def _fates(stored: Counter[str]) -> list[str]:
    return [f"{stored[fate]:,} {fate}" for fate in ("new", "updated", "unchanged")]


@click.command("import-activity")
@input_files
def import_activity(files: tuple[Path, ...]) -> None:
    """Load logs of readers' activity: visitor, entity, key, action and time.

    Files are JSON Lines or CSV, and may be compressed; - is standard input. Bad rows are
    reported, the good ones are stored, and the exit status is then 1.
    """
    workspace = Workspace.open()
    if not workspace.settings.activity.enabled:
        raise InvalidInput("Nothing was imported, because activity.enabled is false.")

    def load(path: Path, report: BadRowReport) -> str:
        with _reading(workspace, path, report) as (file, advance):
            done = activity.import_file(workspace, file, int(time.time()), report, advance)
        if done.too_old:
            click.echo(
                f"{report.name}: {done.too_old:,} rows are older than the retention of"
                f" {workspace.settings.activity.retention_days} days and were not stored. To keep"
                " them, raise activity.retention_days (0 keeps everything) and import again.",
                err=True,
            )
        return f"{done.added:,} new, {done.known:,} seen before, {report.count:,} bad"

    load_each(files, load)

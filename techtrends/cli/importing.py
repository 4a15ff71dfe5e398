"""`techtrends import`."""

import io
import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from techtrends.cli.terminal import printable, progress
from techtrends.errors import InvalidInput
from techtrends.formats.records import NOT_UTF8, BadRow
from techtrends.operate.importing import Outcome, import_file
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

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
@input_files
@click.option(
    "--encoding", callback=_text_encoding, help="For files not in Unicode, such as cp1252."
)
def import_(files: tuple[Path, ...], encoding: str | None) -> None:
    """Load posts from JSON Lines, CSV, or dumps of Reddit and Hacker News.

    Files may be compressed, and - is standard input. Bad rows are reported, the good ones are
    stored, and the exit status is then 1.
    """
    workspace = Workspace.open()
    all_good = [_import_one(workspace, path, encoding) for path in files]
    log.info("Run `techtrends build` to publish what is new.")
    sys.exit(0 if all(all_good) else 1)


def _import_one(workspace: Workspace, path: Path, encoding: str | None) -> bool:
    report = BadRowReport(path)

    def report_with_remedy(row: BadRow) -> None:
        remedy = ", or name its encoding (--encoding cp1252)" if row.cause == NOT_UTF8 else ""
        report(BadRow(row.line, row.cause + remedy))

    db = workspace.db
    try:
        with (
            on_disk(path, workspace.settings.data) as file,
            progress(f"Importing {report.name}", file.stat().st_size) as advance,
        ):
            outcome = import_file(db, file, report_with_remedy, advance, encoding)
    except InvalidInput as error:
        click.echo(f"{report.name}: {printable(str(error))}", err=True)
        return False
    log.info("%s: %s", report.name, _summary(outcome, report.count))
    return not report.count


@contextmanager
def on_disk(path: Path, folder: Path) -> Iterator[Path]:
    """A file is read more than once, so a pipe is copied first."""
    if str(path) != "-" and path.is_file():
        yield path
        return
    with click.open_file(path, "rb") as pipe, tempfile.NamedTemporaryFile(dir=folder) as copy:
        shutil.copyfileobj(pipe, copy)
        copy.flush()
        yield Path(copy.name)


def _summary(outcome: Outcome, bad_rows: int) -> str:
    stored = outcome.stored
    parts = [f"{stored[kind]:,} {kind}" for kind in ("new", "updated", "unchanged")]
    skipped = outcome.skipped.copy()
    skipped["removed earlier"] = stored["removed"]
    skipped["hidden earlier"] = stored["hidden"]
    if total := skipped.total():
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items() if count)
        parts.append(f"{total:,} skipped ({reasons})")
    parts += [f"{count:,} stored {fate}" for fate, count in outcome.withdrawn.items() if count]
    if bad_rows:
        parts.append(f"{bad_rows:,} bad")
    return ", ".join(parts)

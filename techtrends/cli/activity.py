"""`techtrends import-activity`."""

import logging
import sys
import time
from pathlib import Path

import click

from techtrends.cli.importing import BadRowReport, input_files, on_disk
from techtrends.cli.terminal import printable, progress
from techtrends.errors import InvalidInput
from techtrends.operate.browsemap.importing import import_file
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)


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
    all_good = [_import_one(workspace, path) for path in files]
    sys.exit(0 if all(all_good) else 1)


def _import_one(workspace: Workspace, path: Path) -> bool:
    report = BadRowReport(path)
    try:
        with (
            on_disk(path, workspace.settings.data) as file,
            progress(f"Importing {report.name}", file.stat().st_size) as advance,
        ):
            done = import_file(workspace, file, int(time.time()), report, advance)
    except InvalidInput as error:
        click.echo(f"{report.name}: {printable(str(error))}", err=True)
        return False
    summary = f"{done.added:,} new, {done.known:,} seen before, {report.count:,} bad"
    log.info("%s: %s", report.name, summary)
    if done.too_old:
        click.echo(
            f"{report.name}: {done.too_old:,} rows are older than the retention of"
            f" {workspace.settings.activity.retention_days} days and were not stored. To keep them,"
            " raise activity.retention_days (0 keeps everything) and import again.",
            err=True,
        )
    return not report.count

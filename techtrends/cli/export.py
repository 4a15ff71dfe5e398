import gzip
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from techtrends.cli.questions import QuestionCommand, option_of, request_of
from techtrends.cli.terminal import log, printable, progress
from techtrends.export.exporter import Exporter
from techtrends.export.request import ExportRequest
from techtrends.library import TechTrends
from techtrends.workspace import Workspace

_FILTERS = [each for each in ExportRequest.parameters() if each.name != "format"]


@click.command(cls=QuestionCommand)
@click.option(
    "--parquet",
    "folder",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Write posts, comments, stories, mentions, events, jobs and periods there instead.",
)
@click.option("--enriched", is_flag=True, help="Add text, story, saga, companies and events.")
@click.option("--comments", is_flag=True, help="Write the comments instead.")
@click.option("--gzip", "zipped", is_flag=True, help="Compress the output.")
def export(
    folder: Path | None, enriched: bool, comments: bool, zipped: bool, **options: Any
) -> None:
    """Write posts to standard output as JSON Lines, or every table to a folder as Parquet."""
    if folder and (enriched or comments or zipped):
        raise click.UsageError("--parquet takes none of --enriched, --comments and --gzip.")
    if enriched and comments:
        raise click.UsageError("--enriched is for posts; leave it out with --comments.")
    request = request_of(ExportRequest, **options)
    filters = {each.attribute: getattr(request, each.attribute) for each in _FILTERS}
    with TechTrends(Workspace.open()) as library:
        exporter, out = Exporter(library.workspace, library.snapshots, progress), sys.stdout.buffer
        if folder:
            done = exporter.parquet(folder, **filters)
            written = ", ".join(f"{count:,} {table}" for table, count in done.rows.items())
            log.info("%s: %s", printable(click.format_filename(folder)), written)
        else:
            opened: Any = gzip.open(out, "wb", compresslevel=6) if zipped else nullcontext(out)  # noqa: SIM115
            with opened as target:
                if comments:
                    done = exporter.comments(target, **filters)
                else:
                    done = exporter.posts(target, enriched, **filters)
            out.flush()
    for notice in done.notices:
        click.echo(printable(notice), err=True)


export.params += map(option_of, _FILTERS)

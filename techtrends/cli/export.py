import gzip
import sys
from contextlib import nullcontext
from typing import Any

import click

from techtrends.cli.terminal import progress
from techtrends.operate.export import export_comments, export_posts
from techtrends.workspace import Workspace


@click.command()
@click.option("--enriched", is_flag=True, help="Add text, story, saga, companies and events.")
@click.option("--comments", is_flag=True, help="Write the comments instead.")
@click.option("--gzip", "zipped", is_flag=True, help="Compress the output.")
def export(enriched: bool, comments: bool, zipped: bool) -> None:
    """Write every post to standard output as JSON Lines."""
    if enriched and comments:
        raise click.UsageError("--enriched is for posts; leave it out with --comments.")
    db, out = Workspace.open().db, sys.stdout.buffer
    opened: Any = gzip.open(out, "wb", compresslevel=6) if zipped else nullcontext(out)  # noqa: SIM115
    with opened as target:
        if comments:
            export_comments(db, target, progress)
        else:
            export_posts(db, target, enriched, progress)
    out.flush()

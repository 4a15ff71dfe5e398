import gzip
import sys
from contextlib import nullcontext
from typing import Any

import click

from techtrends.cli.terminal import progress
from techtrends.operate.export import export_posts
from techtrends.workspace import Workspace


@click.command()
@click.option("--enriched", is_flag=True, help="Add extracted text, story, companies and events.")
@click.option("--gzip", "zipped", is_flag=True, help="Compress the output.")
def export(enriched: bool, zipped: bool) -> None:
    """Write every post to standard output as JSON Lines."""
    db, out = Workspace.open().db, sys.stdout.buffer
    opened: Any = gzip.open(out, "wb", compresslevel=6) if zipped else nullcontext(out)  # noqa: SIM115
    with opened as target:
        export_posts(db, target, enriched, progress)
    out.flush()

"""`techtrends extract`."""

import logging

import click

from techtrends.cli.terminal import progress
from techtrends.operate.extracting import extract_again
from techtrends.pipeline.run import Run
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)


@click.command()
@click.option("--failed", is_flag=True, help="Only the pages that gave no text last time.")
def extract(failed: bool) -> None:
    """Extract stored HTML again, without fetching anything."""
    count, outcomes = extract_again(Run(Workspace.open(), full=False, progress=progress), failed)
    for outcome, total in outcomes.items():
        click.echo(f"{total:>9,}  {outcome}")
    log.info("Read %s pages again. Run `techtrends update` to publish.", f"{count:,}")

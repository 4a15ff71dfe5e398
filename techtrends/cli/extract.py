"""`techtrends extract`."""

import logging

import click

from techtrends.cli.terminal import progress
from techtrends.locks import exclusive
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import extractions
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)


@click.command()
@click.option("--failed", is_flag=True, help="Only the pages that gave no text last time.")
def extract(failed: bool) -> None:
    """Extract stored HTML again, without fetching anything."""
    workspace = Workspace.open()
    with exclusive(workspace):
        with workspace.db.write() as connection:
            count = extractions.reopen(connection, only_failed=failed)
        run_stages(Run(workspace, full=False, progress=progress), "links", "extraction")
    with workspace.db.read() as connection:
        for outcome, total in extractions.outcomes(connection).items():
            click.echo(f"{total:>9,}  {outcome}")
    log.info("Read %s pages again. Run `techtrends update` to publish.", f"{count:,}")

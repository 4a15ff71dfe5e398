import os
from contextlib import suppress

import click

from techtrends.cli.terminal import log, progress
from techtrends.locks import alone
from techtrends.operate.extracting import extract_again
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.watches.rounds import deliver_due, tell_watches
from techtrends.workspace import Workspace

_sending = click.option(
    "--deliver/--no-deliver",
    "send",
    default=True,
    help="Send what watches have to tell, or leave that to `techtrends deliver`.",
)


@click.command()
@_sending
def build(send: bool) -> None:
    """Run every stage, retrain the models, publish and tell the watches."""
    _publish(full=True, send=send)


@click.command()
@_sending
def update(send: bool) -> None:
    """Fold in what has changed, publish and tell the watches."""
    _publish(full=False, send=send)


def _publish(full: bool, send: bool) -> None:
    workspace = Workspace.open()
    try:
        runner.run(Run(workspace, full, progress=progress))
    except Exception:
        # The other stages may have published. The stage's error is the one to show.
        with suppress(Exception):
            tell_watches(workspace, send)
        raise
    tell_watches(workspace, send)


@click.command()
def deliver() -> None:
    """Send the watches' messages that are due, without publishing."""
    deliver_due(Workspace.open())


@click.command()
def embed() -> None:
    """Work off the embedding backlog at low priority; the next update publishes it."""
    workspace = Workspace.open()
    os.nice(19)
    with alone(workspace.lock_file("embed")) as is_alone:
        if is_alone:
            run = Run(workspace, full=False, progress=progress)
            runner.run_stages(run, "stale embeddings", "embeddings")
        else:
            log.info("Another `techtrends embed` is running.")


@click.command()
@click.option("--failed", is_flag=True, help="Only the pages that gave no text last time.")
def extract(failed: bool) -> None:
    """Extract stored HTML again, without fetching anything."""
    count, outcomes = extract_again(Run(Workspace.open(), full=False, progress=progress), failed)
    for outcome, total in outcomes.items():
        click.echo(f"{total:>9,}  {outcome}")
    log.info("Read %s pages again. Run `techtrends update` to publish.", f"{count:,}")

import os

import click

from techtrends.cli.terminal import log, progress
from techtrends.locks import alone
from techtrends.operate.extracting import extract_again
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.workspace import Workspace


@click.command()
def build() -> None:
    """Run every stage, retrain the models and publish."""
    runner.run(Run(Workspace.open(), full=True, progress=progress))


@click.command()
def update() -> None:
    """Fold in what has changed and publish."""
    runner.run(Run(Workspace.open(), full=False, progress=progress))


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

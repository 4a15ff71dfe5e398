import os

import click
from filelock import FileLock, Timeout

from techtrends.cli.terminal import log, progress
from techtrends.jobs import embeddings, pipeline
from techtrends.jobs.job import Job
from techtrends.workspace import Workspace


@click.command()
def build() -> None:
    """Run every stage, retrain the models and publish."""
    pipeline.run(Job(Workspace.open(), full=True, progress=progress))


@click.command()
def update() -> None:
    """Fold in what has changed and publish."""
    pipeline.run(Job(Workspace.open(), full=False, progress=progress))


@click.command()
def embed() -> None:
    """Work off the embedding backlog at low priority; the next update publishes it."""
    workspace = Workspace.open()
    os.nice(19)
    try:
        with FileLock(workspace.lock_file("embed"), timeout=0):
            embeddings.run(Job(workspace, full=False, progress=progress))
    except Timeout:
        log.info("Another `techtrends embed` is running.")

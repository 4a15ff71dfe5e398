"""`techtrends train`."""

import click

from techtrends.cli.terminal import log
from techtrends.operate import training
from techtrends.workspace import Workspace


@click.command()
@click.option("--reset", is_flag=True, help="Go back to the shipped weights; keep the corrections.")
def train(reset: bool) -> None:
    """Learn from the corrections made with `techtrends label`."""
    db = Workspace.open().db
    if reset:
        training.forget(db)
        log.info("The next `techtrends update` or `build` uses the shipped weights.")
        return
    outcomes = training.train(db)
    if not any(outcome.corrections for outcome in outcomes):
        log.info("There are no corrections, so the shipped weights apply. See `techtrends label`.")
        return
    for kind, corrections, usable, before, after in outcomes:
        click.echo(
            f"{kind}: {corrections:,} corrections, {usable:,} usable for training;"
            f" the model agreed with {before:,} and now agrees with {after:,}"
        )
    log.info("The next `techtrends update` or `build` labels every post again.")

from pathlib import Path

import click

from techtrends.cli.terminal import log
from techtrends.jobs import backup as backups
from techtrends.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--keep",
    type=click.IntRange(min=1),
    default=7,
    show_default=True,
    help="Where FILE is a folder: how many dated backups stay in it.",
)
def backup(file: Path, keep: int) -> None:
    """Copy all that can't be rebuilt to FILE, while everything keeps running."""
    if file.is_dir():
        backups.back_up_into(Workspace.open(), file, keep)
    else:
        backups.back_up(Workspace.open(), file)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Set the present data aside instead of refusing.")
def restore(file: Path, force: bool) -> None:
    """Put a backup into the data folder."""
    backups.restore(Workspace.open(), file, force)
    log.info("Restored. Run `techtrends build` to publish it.")

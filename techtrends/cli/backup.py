from pathlib import Path

import click

from techtrends.cli.terminal import log
from techtrends.operate import backup as backups
from techtrends.operate import restore as restoring
from techtrends.workspace import DATABASES, Workspace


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
@click.option("--undo-removals", is_flag=True, help="Bring back what `remove` has erased since.")
@click.option("--only-activity", is_flag=True, help="Restore readers' activity and nothing else.")
def restore(file: Path, force: bool, undo_removals: bool, only_activity: bool) -> None:
    """Put a backup into the data folder."""
    restoring.restore(Workspace.open(), file, force, undo_removals, only_activity)
    log.info("Restored. Run `techtrends build` to publish it.")


@click.command("accept-loss")
@click.argument("database", type=click.Choice(list(DATABASES.values())))
def accept_loss(database: str) -> None:
    """Go on without what a damaged, emptied or deleted database has lost."""
    restoring.accept_loss(Workspace.open(), database)
    log.info("Done. Run `techtrends build` to publish what there is.")

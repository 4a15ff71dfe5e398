from pathlib import Path

import click

from techtrends.cli.terminal import log
from techtrends.operate import backup as backups
from techtrends.operate import restore as restoring
from techtrends.workspace import DATABASES, Workspace

_KEPT = 7


@click.command()
@click.argument("file", type=click.Path())
@click.option(
    "--keep",
    type=click.IntRange(min=1),
    help=f"Where FILE is a folder: how many dated backups stay in it.  [default: {_KEPT}]",
)
def backup(file: str, keep: int | None) -> None:
    """Copy all that can't be rebuilt to FILE, while everything keeps running."""
    path = Path(file)
    is_new_folder = not path.exists() and (file.endswith("/") or (keep and not path.suffix))
    if path.is_dir() or is_new_folder:
        backups.back_up_into(Workspace.open(), path, keep or _KEPT)
    else:
        backups.back_up(Workspace.open(), path)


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
@click.argument("what", type=click.Choice([*DATABASES.values(), "retention"]))
def accept_loss(what: str) -> None:
    """Go on without what a database has lost, or what a shortened retention will delete."""
    if what == "retention":
        restoring.accept_retention(Workspace.open())
    else:
        restoring.accept_loss(Workspace.open(), what)
    log.info("Done. Run `techtrends build` to publish what there is.")

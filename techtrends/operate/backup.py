"""Backing up all that can't be rebuilt, without ever losing the last backup from before a loss."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path

from techtrends.analysis.topics.topic_list import LAST_GOOD_TOPICS
from techtrends.errors import InvalidInput
from techtrends.files import flush
from techtrends.locks import exclusive
from techtrends.operate import backup_file
from techtrends.operate.backup_file import ACTIVITY, MAIN, TOPICS, Label
from techtrends.settings.root import FILE_NAME
from techtrends.store import recovery
from techtrends.store.inventory import Inventory
from techtrends.workspace import DEMO_MARKER, Workspace

log = logging.getLogger(__name__)

SMALL_FILES = (FILE_NAME, DEMO_MARKER, LAST_GOOD_TOPICS)
_DATED = "techtrends-????????-??????.tar.gz"


def back_up(workspace: Workspace, target: Path) -> None:
    """The file appears only when it is whole, and only its owner may read it."""
    is_taken = target.exists() and target.stat().st_size > 0
    if is_taken and backup_file.label_of(target) is None:
        raise InvalidInput(f"{target} exists and is no TechTrends backup, so it was left alone.")
    _check_source(workspace, replaces=is_taken)
    with _scratch(workspace, target.parent) as scratch:
        earlier = backup_file.inventory_of(target, scratch) if is_taken else None
        inventory = _copy_databases(workspace, scratch)
        if earlier and (loss := earlier.lost_in(inventory)):
            raise InvalidInput(
                f"{target} holds {loss} that the data folder no longer has, so it was left alone."
                " Back up to another file, or delete that one first."
            )
        _write(workspace, scratch, target, Label(0, inventory))


def back_up_into(workspace: Workspace, folder: Path, keep: int) -> None:
    """Add a dated backup to the folder, then delete all but the newest `keep`."""
    _check_source(workspace, replaces=any(folder.glob(_DATED)))
    if folder.parent.is_dir():
        folder.mkdir(0o700, exist_ok=True)
    with _scratch(workspace, folder) as scratch:
        numbers = {p: (backup_file.label_of(p) or Label()).number for p in folder.glob(_DATED)}
        names = (folder / f"techtrends-{backup_file.stamp(later)}.tar.gz" for later in count())
        target = next(name for name in names if name not in numbers)
        label = Label(max(numbers.values(), default=0) + 1, _copy_databases(workspace, scratch))
        _write(workspace, scratch, target, label)
        oldest_first = sorted(numbers, key=lambda path: (numbers[path], path))
        _rotate([*oldest_first, target], keep, scratch)


def _rotate(backups: list[Path], keep: int, scratch: Path) -> None:
    """The last backup before a loss gets a note beside it, and stays as long as that does."""

    @cache
    def inventory(path: Path) -> Inventory | None:
        return backup_file.inventory_of(path, scratch)

    for place, path in enumerate(backups[:-1]):
        note = path.with_name(f"{path.name}.keep")
        is_due = place < len(backups) - keep
        # The one before the newest is compared too, so that a loss is told on its day.
        if note.exists() or not (is_due or path == backups[-2]):
            continue
        earlier = inventory(path)
        later = next(filter(None, map(inventory, backups[place + 1 :])))
        if earlier and (loss := earlier.lost_in(later)):
            reason = f"{path.name} holds {loss} that later backups lack, so it is not rotated out."
            note.write_text(f"{reason}\nDelete both files when you no longer need it.\n")
            log.warning("%s Delete it when you no longer need it.", reason)
        elif is_due:
            path.unlink()


def _check_source(workspace: Workspace, replaces: bool) -> None:
    data = workspace.settings.data
    workspace.holdings.check_file()
    if not (data / MAIN).exists():
        raise InvalidInput(f"There is nothing to back up in {data}.")
    workspace.look_for_damage(whatever_the_size=True)
    workspace.check()
    # A mistyped TECHTRENDS_DATA must not push out a good backup.
    if replaces and not any(recovery.holds_data(data / name) for name in (MAIN, ACTIVITY)):
        raise InvalidInput(f"{data} is empty, so no backup was replaced.")


@contextmanager
def _scratch(workspace: Workspace, folder: Path) -> Iterator[Path]:
    # A fixed name, so that a killed backup's leftovers go with the next one.
    scratch = folder / ".techtrends-backup"
    if not folder.is_dir():
        raise InvalidInput(f"There is no folder {folder}. Is its disk mounted?")
    with exclusive(workspace, "backup"):
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(mode=0o700)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch)


def _copy_databases(workspace: Workspace, scratch: Path) -> Inventory:
    backup_file.require_room(scratch, workspace.db.used_bytes(), "a copy of the database")
    workspace.db.copy_to(scratch / MAIN)
    if problem := workspace.activity_problem():
        log.warning("The backup is made without readers' activity. %s", problem)
    else:
        workspace.activity_db.copy_to(scratch / ACTIVITY)
    return Inventory.of(scratch / MAIN, scratch / ACTIVITY)


def _write(workspace: Workspace, scratch: Path, target: Path, label: Label) -> None:
    data = workspace.settings.data
    files = {name: scratch / name for name in (MAIN, ACTIVITY)}
    files |= {name: data / name for name in SMALL_FILES}
    if topics := workspace.settings.topics.file:
        place = topics.relative_to(data) if topics.resolve().is_relative_to(data) else topics.name
        files[f"{TOPICS}/{place}"] = topics
    backup_file.pack(scratch / "archive", files, label)
    (scratch / "archive").replace(target)
    flush(target.parent)
    log.info("Wrote %s.", target)

"""Putting a backup in place, or going on without one. What was there is set aside, not deleted."""

import logging
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection

from techtrends.errors import InvalidInput, Unavailable
from techtrends.files import flush
from techtrends.locks import exclusive
from techtrends.operate import backup_file, training
from techtrends.operate.backup import SMALL_FILES
from techtrends.operate.backup_file import ACTIVITY, MAIN, TOPICS
from techtrends.store import comments, recovery, removals, retention
from techtrends.store.browsemap import erasures as activity_erasures
from techtrends.store.comments import erasing
from techtrends.store.damage import Damage, find_damage
from techtrends.store.database import Database
from techtrends.store.inventory import FRESH_START
from techtrends.store.watches import memory
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

_CAUSES = {
    "operator": "that were removed by name",
    "author": "of removed authors",
    "source": "that their sources have deleted",
    "unexplained": "that an earlier release erased",
}


def restore(
    workspace: Workspace,
    source: Path,
    replace: bool,
    undo_removals: bool = False,
    only_activity: bool = False,
) -> None:
    """Each database is swapped by one rename, so a killed restore can simply be run again."""
    data = workspace.settings.data
    wanted = [ACTIVITY] if only_activity else [ACTIVITY, MAIN]
    if not replace and any(recovery.holds_data(data / name) for name in wanted):
        raise InvalidInput(f"{data} already holds data. To set it aside and restore, add --force.")
    with _undisturbed(workspace, wanted) as scratch:
        backup_file.unpack(source, scratch)
        if not (scratch / ACTIVITY).exists():
            if only_activity:
                raise InvalidInput(f"{source} holds no readers' activity.")
            log.warning("The backup holds no readers' activity, so %s stays as it is.", ACTIVITY)
            wanted.remove(ACTIVITY)
        for name in wanted:
            if finding := find_damage(scratch / name):
                raise InvalidInput(f"The backup's {name} is damaged: {finding}")
        if ACTIVITY in wanted:
            _repeat_erasures(data, scratch)
        if MAIN in wanted:
            _repeat_removals(data, scratch, undo_removals)
            _recall_tellings(data, scratch)
            for name in SMALL_FILES:
                _put_back(scratch / name, data / name)
            for path in list((scratch / TOPICS).rglob("*")):
                _put_back(path, data / path.relative_to(scratch / TOPICS))
        _swap(workspace, scratch, wanted)


def accept_loss(workspace: Workspace, name: str) -> None:
    """Go on with what is left of a database, or with an empty one in place of a damaged one."""
    path = workspace.settings.data / name
    with _undisturbed(workspace, [name]) as scratch:
        is_damaged = not recovery.is_blank(path) and Damage(path).look()
        if not (is_damaged or (name == MAIN and _has_lost_posts(workspace))):
            raise InvalidInput(f"Nothing is wrong with {name}, so it was left alone.")
        if is_damaged or recovery.is_blank(path):
            repeat = _repeat_removals if name == MAIN else _repeat_erasures
            repeat(path.parent, scratch)
            _swap(workspace, scratch, [name])
        if name == MAIN:
            with closing(Database(path)) as db, db.write() as connection:
                FRESH_START.put(connection, secrets.randbits(31))
            _withdraw_snapshots(workspace)
            workspace.holdings.forget()


def accept_retention(workspace: Workspace) -> None:
    """Have the next update follow a shortened retention."""
    retention.stop_waiting(workspace.db)
    if not workspace.activity_problem():
        retention.stop_waiting(workspace.activity_db)


def _has_lost_posts(workspace: Workspace) -> bool:
    with suppress(Unavailable):
        workspace.db.close()  # Opening it counts them.
    return workspace.holdings.known_loss() is not None


@contextmanager
def _undisturbed(workspace: Workspace, names: list[str]) -> Iterator[Path]:
    """A scratch folder on the same disk, once nothing else has these databases open."""
    data = workspace.settings.data
    with exclusive(workspace):
        for name in names:
            recovery.check_unused(data / name)
        recovery.clear_unfinished_restores(data)
        with tempfile.TemporaryDirectory(dir=data, prefix=recovery.SCRATCH_PREFIX) as scratch:
            yield Path(scratch)


def _repeat_erasures(data: Path, scratch: Path) -> None:
    erasures = recovery.erasures_in(data / ACTIVITY) | activity_erasures.listed_in(data)
    # Opening migrates an older backup, and refuses one from a newer release.
    with closing(Database(scratch / ACTIVITY, "activity")) as db, db.write() as connection:
        readers = activity_erasures.repeat(connection, erasures)
    if readers:
        log.info("The history of %s readers who have erased it stays erased.", f"{readers:,}")


def _repeat_removals(data: Path, scratch: Path, undo: bool = False) -> None:
    record = recovery.removals_in(data / MAIN)
    if undo:
        record.sites, record.authors = [], []
        record.tombstones = [stone for stone in record.tombstones if stone.cause == "source"]
    with closing(Database(scratch / MAIN)) as db, training.unlearning(db) as connection:
        withheld = removals.repeat(connection, record)
        _withhold_comments(connection, record, recovery.withdrawn_comments_in(data / MAIN))
    for site, count in withheld.by_site.most_common():
        log.warning("Withheld %s posts of the removed site %s.", f"{count:,}", site)
    for cause, count in withheld.by_cause.items():
        log.warning("Withheld %s posts %s.", f"{count:,}", _CAUSES[cause])
    if withheld.hidden:
        log.warning("Withheld %s posts that their sources hide for now.", f"{withheld.hidden:,}")
    if withheld.by_site or withheld.by_cause.keys() - {"source"}:
        log.warning(
            "To have the removed posts back, restore again with --force --undo-removals, or first"
            " lift single removals with `techtrends remove --undo`."
        )


def _recall_tellings(data: Path, scratch: Path) -> None:
    past = recovery.watches_past_in(data / MAIN)
    with closing(Database(scratch / MAIN)) as db, db.write() as connection:
        memory.restore(connection, past, int(time.time()))


def _withhold_comments(
    connection: Connection, record: removals.Record, withdrawn: list[comments.Packed]
) -> None:
    theirs = erasing.by_authors(connection, record.authors).ids
    if count := erasing.erase(connection, [*theirs, *erasing.refused(connection)]):
        log.warning("Withheld %s removed comments; --undo-removals keeps them.", f"{count:,}")
    before = comments.count(connection)
    comments.save_packed(connection, withdrawn)
    if count := before - comments.count(connection):
        log.warning("Withheld %s comments that their sources deleted or hid.", f"{count:,}")


def _swap(workspace: Workspace, scratch: Path, names: list[str]) -> None:
    data = workspace.settings.data
    aside = data / f"replaced-{backup_file.stamp()}-{scratch.name[-4:]}"
    for name in names:
        flush(scratch / name)
        # Unpacking takes a while, in which a scheduled job may have started.
        recovery.check_unused(data / name)
    for name in names:
        log_files = [data / f"{name}-wal", data / f"{name}-shm"]
        if recovery.holds_data(data / name) or log_files[0].exists():
            aside.mkdir(0o700, exist_ok=True)
            for path in filter(Path.exists, [data / name, log_files[0]]):
                (aside / path.name).hardlink_to(path)
            flush(aside)
        if name == MAIN:
            _withdraw_snapshots(workspace)
        for path in log_files:
            path.unlink(missing_ok=True)
        (scratch / name).replace(data / name)
        Damage(data / name).forget()
        if name == MAIN:
            workspace.holdings.forget()
            recovery.note_removals(data / MAIN)
    flush(data)
    if aside.exists():
        log.info("The earlier data is in %s. Delete it when you no longer need it.", aside)


def _withdraw_snapshots(workspace: Workspace) -> None:
    """They show another database's posts."""
    shutil.rmtree(workspace.snapshots, ignore_errors=True)


def _put_back(path: Path, target: Path) -> None:
    if not path.is_file():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists() and target.read_bytes() != path.read_bytes():
        target = target.with_name(f"{path.name}.restored")
        log.warning("%s was kept; the backup's is in %s.", path.name, target.name)
    path.replace(target)

"""Backups: one tar.gz file of everything in the data folder that can't be rebuilt."""

import logging
import os
import shutil
import tarfile
import tempfile
import time
import zlib
from gzip import BadGzipFile
from io import BytesIO
from pathlib import Path

from techtrends.errors import InvalidInput
from techtrends.jobs.pipeline import exclusive
from techtrends.settings.root import FILE_NAME
from techtrends.store import recovery, removals
from techtrends.store.database import Database
from techtrends.workspace import DATABASES, DEMO_MARKER, Workspace

log = logging.getLogger(__name__)

_MAIN = DATABASES["main"]
_TOPICS = "topics"
_DATED = "techtrends-????????-??????.tar.gz"


def _stamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime())


def back_up(workspace: Workspace, target: Path) -> None:
    """The file appears only when it is whole, and only its owner may read it."""
    data = workspace.settings.data
    if not (data / _MAIN).exists():
        raise InvalidInput(f"There is nothing to back up in {data}.")
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise InvalidInput(f"{target} exists and is no TechTrends backup, so it was left alone.")
    if target.exists() and target.stat().st_size:
        _refuse_if_empty(workspace)
    files = {name: data / name for name in (FILE_NAME, DEMO_MARKER)}
    if topics := workspace.settings.topics.file:
        place = topics.relative_to(data) if topics.resolve().is_relative_to(data) else topics.name
        files[f"{_TOPICS}/{place}"] = topics
    # A fixed name, so that a killed backup's leftovers go with the next one.
    scratch = target.parent / ".techtrends-backup"
    with exclusive(workspace, "backup"):
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(mode=0o700)
        try:
            with (scratch / "archive").open("wb") as file:
                os.fchmod(file.fileno(), 0o600)
                with tarfile.open(
                    fileobj=file, mode="w:gz", compresslevel=1, dereference=True
                ) as archive:
                    for db in (workspace.db, workspace.activity_db):
                        db.copy_to(scratch / db.path.name)
                        archive.add(scratch / db.path.name, db.path.name)
                    for name, path in files.items():
                        if path.is_file():
                            archive.add(path, name)
                file.flush()
                os.fsync(file.fileno())
            (scratch / "archive").replace(target)
        finally:
            shutil.rmtree(scratch)
    log.info("Wrote %s.", target)


def back_up_into(workspace: Workspace, folder: Path, keep: int) -> None:
    """Add a dated backup to the folder, then delete all but the newest `keep`."""
    if any(folder.glob(_DATED)):
        _refuse_if_empty(workspace)
    back_up(workspace, folder / f"techtrends-{_stamp()}.tar.gz")
    for old in sorted(folder.glob(_DATED))[:-keep]:
        old.unlink()


def _refuse_if_empty(workspace: Workspace) -> None:
    """A mistyped TECHTRENDS_DATA must not push out a good backup."""
    if not any(recovery.holds_data(db.path) for db in (workspace.db, workspace.activity_db)):
        raise InvalidInput(f"{workspace.settings.data} is empty, so no backup was replaced.")


def _is_backup(path: Path) -> bool:
    try:
        with tarfile.open(path, "r:gz") as archive:
            first = archive.next()
    except (tarfile.TarError, EOFError, zlib.error):
        return False
    return first is not None and first.name == _MAIN


def restore(workspace: Workspace, source: Path, replace: bool) -> None:
    """What was there is moved to a folder beside it, never deleted."""
    data = workspace.settings.data
    data.mkdir(parents=True, exist_ok=True)
    present = [data / name for name in DATABASES.values() if (data / name).exists()]
    has_data = any(map(recovery.holds_data, present))
    if has_data and not replace:
        raise InvalidInput(f"{data} already holds data. To set it aside and restore, add --force.")
    with exclusive(workspace), tempfile.TemporaryDirectory(dir=data, prefix="restoring-") as name:
        for path in present:
            recovery.check_unused(path)
        scratch = Path(name)
        _unpack(source, scratch)
        for schema, file in DATABASES.items():
            recovery.check_whole(scratch / file)
            # Opening migrates an older backup, and refuses one from a newer release.
            db = Database(scratch / file, schema)
            if data / file in present and file == _MAIN:
                _repeat_removals(data / file, db)
            db.close()

        shutil.rmtree(workspace.snapshots, ignore_errors=True)
        aside = data / f"replaced-{_stamp()}-{scratch.name[-4:]}"
        for path in [file for db in DATABASES.values() for file in data.glob(f"{db}*")]:
            aside.mkdir(exist_ok=True)
            path.rename(aside / path.name)
        for file in (*DATABASES.values(), FILE_NAME, DEMO_MARKER):
            _put_back(scratch / file, data / file)
        for path in list((scratch / _TOPICS).rglob("*")):
            _put_back(path, data / path.relative_to(scratch / _TOPICS))
    if has_data:
        log.info("The earlier data is in %s.", aside)


def _put_back(path: Path, target: Path) -> None:
    if not path.is_file():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists() and target.read_bytes() != path.read_bytes():
        target = target.with_name(f"{path.name}.restored")
        log.warning("%s was kept; the backup's is in %s.", path.name, target.name)
    path.replace(target)


def _unpack(source: Path, folder: Path) -> None:
    if not _is_backup(source):
        raise InvalidInput(f"{source} is no TechTrends backup.")
    try:
        with tarfile.open(source, "r:gz") as archive:
            # tarfile's own filter needs Python 3.11.4, and Debian 12 has 3.11.2.
            for member in archive:
                inside = (folder / member.name).resolve().is_relative_to(folder.resolve())
                if not (member.isfile() and inside):
                    raise InvalidInput(f"{source} is no TechTrends backup.")
                target = folder / member.name
                target.parent.mkdir(parents=True, exist_ok=True)
                target.touch(0o600)
                with target.open("wb") as file:
                    shutil.copyfileobj(archive.extractfile(member) or BytesIO(), file)
            # gzip checks its sum only at the very end.
            while archive.fileobj.read(2**20):
                pass
    except (tarfile.TarError, EOFError, zlib.error, BadGzipFile) as error:
        raise InvalidInput(f"{source} is damaged: {error}") from error


def _repeat_removals(earlier: Path, restored: Database) -> None:
    posts, sites = recovery.removals_in(earlier)
    with restored.write() as connection:
        removals.remove_posts(connection, posts)
        for site in sites:
            removals.remove_site(connection, site)

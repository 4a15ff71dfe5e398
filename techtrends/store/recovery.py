"""Looking into database files that may be absent, damaged or in use, without migrating them."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from techtrends.errors import Unavailable
from techtrends.model import Author
from techtrends.store import removals
from techtrends.store.comments import Packed, erasing
from techtrends.store.files import connect, read_note, write_note
from techtrends.store.watches import memory

SCRATCH_PREFIX = "restoring-techtrends-"
_REMOVALS = "removals.json"
_USERS_TABLES = (
    *("posts", "hidden_posts", "tombstones", "removed_sites", "imported_companies"),
    *("comments", "removed_authors", "watches", "activity"),
)


def _opened(path: Path) -> closing[sqlite3.Connection]:
    return closing(connect(path, timeout=1))


def is_blank(path: Path) -> bool:
    """Opening such a file would delete a write-ahead log that was left beside it."""
    return not path.exists() or not path.stat().st_size


def clear_unfinished_restores(data: Path) -> None:
    """They hold only copies of a backup. The caller holds the build lock, as a restore does."""
    for folder in filter(Path.is_dir, data.glob("restoring-*")):
        # The data folder may be shared with other things.
        if folder.name.startswith(SCRATCH_PREFIX) or (folder / "techtrends.db").exists():
            shutil.rmtree(folder, ignore_errors=True)


def holds_data(path: Path) -> bool:
    """False for the empty database that any command creates; true for an unreadable one."""
    if is_blank(path):
        return False
    try:
        with _opened(path) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            return any(
                connection.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone()
                for table in tables.intersection(_USERS_TABLES)
            )
    except sqlite3.DatabaseError:
        return True


def check_unused(path: Path) -> None:
    """Every open connection in WAL mode holds a shared lock, which rules out an exclusive one."""
    if is_blank(path):
        return
    try:
        with _opened(path) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise Unavailable(f"{path.name} is in use: stop the server and jobs first.") from error


def note_removals(path: Path) -> None:
    """Copy them out of the database, so that a restore repeats them even if it is wholly lost."""
    with _opened(path) as connection:
        record = removals.record_in(connection)
    stones, authors = list(map(tuple, record.tombstones)), list(map(tuple, record.authors))
    write_note(path.with_name(_REMOVALS), [stones, record.sites, authors])


def removals_in(path: Path) -> removals.Record:
    """Those that can still be read, and those that were noted beside it."""
    record = removals.Record()
    if not is_blank(path):
        with suppress(sqlite3.DatabaseError), _opened(path) as connection:
            record = removals.record_in(connection)
    tombstones, sites, authors = read_note(path.with_name(_REMOVALS)) or ([], [], [])
    record.tombstones += map(removals.Tombstone._make, tombstones)
    record.sites = sorted({*record.sites, *sites})
    record.authors = sorted({*record.authors, *map(Author._make, authors)})
    return record


def withdrawn_comments_in(path: Path) -> list[Packed]:
    if not is_blank(path):
        with suppress(sqlite3.DatabaseError), _opened(path) as connection:
            return erasing.withdrawn_in(connection)
    return []


def watches_past_in(path: Path) -> memory.Past:
    if not is_blank(path):
        with suppress(sqlite3.DatabaseError), _opened(path) as connection:
            return memory.past_in(connection)
    return memory.Past([], [])


def erasures_in(path: Path) -> dict[bytes, int]:
    """As far as they can still be read."""
    if not is_blank(path):
        with suppress(sqlite3.DatabaseError), _opened(path) as connection:
            return dict(connection.execute("SELECT digest, time FROM erasures"))
    return {}

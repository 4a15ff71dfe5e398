"""Looking into database files that may be damaged or in use, without migrating them."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from techtrends.errors import InvalidInput, Unavailable

_USERS_TABLES = ("posts", "tombstones", "removed_sites", "imported_companies", "activity")


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as connection:
        yield connection


def clear_unfinished_restores(data: Path) -> None:
    """They hold only copies of a backup. The caller holds the build lock, as a restore does."""
    for folder in filter(Path.is_dir, data.glob("restoring-*")):
        if (folder / "techtrends.db").exists() or not any(folder.iterdir()):
            shutil.rmtree(folder, ignore_errors=True)


def check_whole(path: Path) -> None:
    try:
        with _opened(path) as connection:
            verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise InvalidInput(f"The backup's {path.name} is damaged: {verdict}")


def holds_data(path: Path) -> bool:
    """False for the empty database that any command creates; true for an unreadable one."""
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
    try:
        with _opened(path) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise Unavailable(f"{path.name} is in use: stop the server and jobs first.") from error


def removals_in(path: Path) -> tuple[list[tuple[str, str]], list[str]]:
    """The posts and the sites that were removed for good, as far as they can still be read."""
    posts, sites = [], []
    with suppress(sqlite3.DatabaseError), _opened(path) as connection:
        posts = connection.execute("SELECT source, source_id FROM tombstones").fetchall()
        sites = [site for (site,) in connection.execute("SELECT site FROM removed_sites")]
    return posts, sites

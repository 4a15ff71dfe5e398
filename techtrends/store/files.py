"""Opening a database file, and the small notes that are kept outside the databases."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from techtrends.files import replace_whole


class ReadOnlyConnection(sqlite3.Connection):
    """To a file on a full disk. It must be closed soon, so that writing can resume."""


def connect(path: Path, timeout: float = 30) -> sqlite3.Connection:
    """It never creates the file, and can read one on a full disk."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    options: Any = {"uri": True, "isolation_level": None, "check_same_thread": False}
    connection = sqlite3.connect(address, timeout, **options)
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        connection.close()
        if not error.sqlite_errorname.startswith("SQLITE_IOERR_SHM"):
            raise
        # With no room for the log's shared index, SQLite keeps a private one in memory.
        address += "&readonly_shm=1"
        return sqlite3.connect(address, timeout, factory=ReadOnlyConnection, **options)
    return connection


def read_note(path: Path) -> Any:
    try:
        return orjson.loads(path.read_bytes())
    except (OSError, orjson.JSONDecodeError):
        return None


def write_note(path: Path, value: Any) -> None:
    """Whole or, on a full disk, not at all."""
    with suppress(OSError):
        replace_whole(path, orjson.dumps(value))

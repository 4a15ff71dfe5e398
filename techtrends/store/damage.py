"""Damage to a database file. It is noted beside the file, so that every process knows of it."""

import logging
import random
import sqlite3
import time
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from techtrends.store.files import connect, read_note, write_note

log = logging.getLogger(__name__)

# Reading every page of a file this large takes about three seconds.
QUICKLY_READ_BYTES = 1_000_000_000


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def find_damage(path: Path, check: str = "quick_check", table: str | None = None) -> str | None:
    """Read every page, or those of one table and its indexes, and describe the first bad one."""
    extent = f"'{table}'" if table else 1
    try:
        with closing(connect(path)) as connection:
            (verdict,) = connection.execute(f"PRAGMA {check}({extent})").fetchone()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


class Damage:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._note = path.with_name(f"{path.name}.damaged")

    def record(self, finding: str) -> None:
        if not self._note.exists():
            log.error("%s is damaged: %s", self._path.name, finding)
        write_note(self._note, {"file": self._version()})

    def is_known(self) -> bool:
        """Cheap, unless the file has changed since it was found damaged."""
        if (note := read_note(self._note)) and note["file"] != self._version():
            return self.look()
        return note is not None

    def look(self) -> bool:
        # Only the slower check would see again all that a query can meet.
        check = "integrity_check" if self._note.exists() else "quick_check"
        try:
            finding = find_damage(self._path, check) if self._path.exists() else None
        except sqlite3.OperationalError:
            return self._note.exists()
        if finding:
            self.record(finding)
        else:
            self.forget()
        return finding is not None

    def patrol(self, seconds: float, but: Collection[str] = ()) -> None:
        """For a file too large to `look` at: its tables in random order, until the time is up."""
        if not self._path.exists() or self._path.stat().st_size <= QUICKLY_READ_BYTES:
            return
        deadline = time.monotonic() + seconds
        try:
            with closing(connect(self._path)) as connection:
                rows = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
                tables = [name for (name,) in rows if name not in but]
            for table in random.sample(tables, len(tables)):
                if finding := find_damage(self._path, table=table):
                    self.record(finding)
                if finding or time.monotonic() > deadline:
                    return
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                self.record(str(error))

    def forget(self) -> None:
        with suppress(OSError):
            self._note.unlink()

    def _version(self) -> list[int]:
        with suppress(FileNotFoundError):
            facts = self._path.stat()
            return [facts.st_ino, facts.st_size, facts.st_mtime_ns]
        return []

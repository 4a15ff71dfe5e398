"""Damage to a database file. It is noted beside the file, so that every process knows of it."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from techtrends.store.files import connect, read_note, write_note

log = logging.getLogger(__name__)


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def find_damage(path: Path, check: str = "quick_check") -> str | None:
    """Read every page, and say what is wrong with the first bad one."""
    try:
        with closing(connect(path)) as connection:
            (verdict,) = connection.execute(f"PRAGMA {check}(1)").fetchone()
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

    def forget(self) -> None:
        with suppress(OSError):
            self._note.unlink()

    def _version(self) -> list[int]:
        with suppress(FileNotFoundError):
            facts = self._path.stat()
            return [facts.st_ino, facts.st_size, facts.st_mtime_ns]
        return []

"""A number that changes with every change to a database, and is the same for all its readers."""

import secrets
import sqlite3
import threading
from pathlib import Path

from sqlalchemy import Connection


def renew_stamp(connection: Connection) -> None:
    """Part of a transaction. Random, since a count would repeat itself after a restore."""
    connection.exec_driver_sql(f"PRAGMA user_version = {secrets.randbits(31)}")


class StampReader:
    """Has a bare connection of its own, which is ten times as quick to ask as a pooled one."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        self._connection = sqlite3.connect(path, timeout=0.1, check_same_thread=False)

    def read(self) -> int | None:
        """None while the database can't be read."""
        try:
            with self._lock:
                return self._connection.execute("PRAGMA user_version").fetchall()[0][0]
        except sqlite3.Error:
            return None

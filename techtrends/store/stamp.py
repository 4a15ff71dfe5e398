"""A number that changes with every change to a database, and is the same for all its readers."""

import secrets
import sqlite3
import threading
from pathlib import Path

from sqlalchemy import Connection

from techtrends.store.files import connect


def renew_stamp(connection: Connection) -> None:
    """Part of a transaction. Random, since a count would repeat itself after a restore."""
    connection.exec_driver_sql(f"PRAGMA user_version = {secrets.randbits(31)}")


class StampReader:
    """Has a bare connection of its own, which is ten times as quick to ask as a pooled one."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        self._path = path
        self._connection: sqlite3.Connection | None = None

    def read(self) -> int | None:
        """None while the database can't be read."""
        with self._lock:
            try:
                self._connection = self._connection or connect(self._path, timeout=0.1)
                return self._connection.execute("PRAGMA user_version").fetchall()[0][0]
            except sqlite3.Error:
                self._connection = None
                return None

"""Connections to one SQLite file, and the turn-taking of its writers."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock
from sqlalchemy import Connection, create_engine, event
from sqlalchemy.engine import URL
from sqlalchemy.exc import DatabaseError

from techtrends.errors import Unavailable

MIGRATIONS = Path(__file__).parent / "migrations"
# Failures of the machine or the file, as opposed to mistakes in a statement.
_FILE_FAULTS = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_BUSY,
}


def as_json(values: Iterable[Any]) -> str:
    """A list for `json_each(?)`, which takes any number of values as one parameter."""
    return orjson.dumps(list(values), option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in (
        "foreign_keys = ON",
        "secure_delete = ON",
        "cache_size = -32000",
        "journal_size_limit = 64000000",
    ):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    """Opens `path`, creating or migrating it with the scripts in `migrations/<schema>`."""

    def __init__(self, path: Path, schema: str = "main") -> None:
        self.path = path
        self._versions = MIGRATIONS / schema / "versions"
        path.parent.mkdir(parents=True, exist_ok=True)
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)), connect_args={"timeout": 30}, max_overflow=-1
        )
        event.listen(self._engine, "connect", _configure)
        self._migrate()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent view, which never waits for a writer."""
        with self._connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, with every other writer in every process waiting. Keep it short."""
        with self._turn(), self._connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def copy_to(self, target: Path) -> None:
        """Write a consistent copy while others go on reading and writing."""
        with self._connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(target),))

    def empty_log(self) -> None:
        """The write-ahead log still holds what was just deleted."""
        with self._turn(), self._connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    def _turn(self) -> Any:
        return FileLock(f"{self.path}.lock").acquire(poll_interval=0.005)

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DatabaseError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _FILE_FAULTS:
                raise Unavailable(f"{self.path.name}: {error.orig}") from error
            raise

    def _revision(self) -> str | None:
        with self.read() as connection:
            if connection.exec_driver_sql("PRAGMA table_info(alembic_version)").first() is None:
                return None
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()

    def _migrate(self) -> None:
        # File names begin with their revision, so an up-to-date start need not import Alembic.
        known = sorted(script.name[:4] for script in self._versions.glob("[0-9]*.py"))
        revision = self._revision()
        if revision == known[-1]:
            return
        if revision is not None and revision not in known:
            raise Unavailable(
                f"{self.path.name} was written by a newer release of TechTrends (schema {revision},"
                f" and this one knows up to {known[-1]}). It was left untouched; please upgrade."
            )
        from alembic import command
        from alembic.config import Config

        with self._turn(), self._connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        config.set_main_option("path_separator", "newline")
        config.set_main_option("version_locations", str(self._versions).replace("%", "%%"))
        with self.write() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

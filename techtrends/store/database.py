"""Connections to one SQLite file, and the turn-taking of its writers."""

import shutil
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock
from sqlalchemy import Connection, QueuePool, create_engine, event

from techtrends.errors import Unavailable
from techtrends.store.damage import Damage, is_damage
from techtrends.store.files import ReadOnlyConnection, connect
from techtrends.store.stamp import renew_stamp

MIGRATIONS = Path(__file__).parent / "migrations"
# What follows IN, for a parameter from `as_json`.
LISTED = "(SELECT value FROM json_each(?))"
# Alembic keeps its connection in a global, so two threads would migrate each other's files.
_ALEMBIC = threading.Lock()
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
# Failures of the machine or the file, as opposed to mistakes in a statement.
_FILE_FAULTS = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_BUSY,
}


def as_json(values: Iterable[Any]) -> str:
    """A list for `json_each(?)`, which takes any number of values as one parameter."""
    return orjson.dumps(list(values), option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (
        "foreign_keys = ON",
        "secure_delete = ON",
        "cache_size = -32000",
        "journal_size_limit = 64000000",
    ):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    """Opens `path`, creating or migrating it with the scripts in `migrations/<schema>`.

    A `lazy` one is opened by its first use, and tried again by each use until that works.
    """

    def __init__(self, path: Path, schema: str = "main", lazy: bool = False) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise Unavailable(
                f"TechTrends needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this"
                f" Python has {sqlite3.sqlite_version}. Use a newer Python or operating system."
            )
        self.path = path
        self.damage = Damage(path)
        self._schema = schema
        self._inode: int | None = None
        self._engine = create_engine(
            "sqlite://", creator=lambda: connect(path), poolclass=QueuePool, max_overflow=-1
        )
        event.listen(self._engine, "connect", _configure)
        # Here, and not around a block, an error is known to be this file's and not another's.
        event.listen(self._engine, "handle_error", lambda of: self._explain(of.original_exception))
        if not lazy:
            self._open()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent view, which never waits for a writer."""
        self._open()
        with self._connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, with every other writer in every process waiting. Keep it short."""
        self._open()
        with self._transaction() as connection:
            yield connection

    def check(self) -> None:
        """Refuse a file that is known to be damaged, or is no longer the one that was opened."""
        self._check_same_file()
        if self.damage.is_known():
            raise self._damaged()

    def used_bytes(self) -> int:
        """About the size of a copy."""
        with self.read() as connection:
            return connection.exec_driver_sql(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).scalar_one()

    def copy_to(self, target: Path) -> None:
        """Write a consistent copy while others go on reading and writing."""
        self._open()
        with self._connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(target),))

    def empty_log(self, seconds: float = 30) -> bool:
        """The write-ahead log still holds what was just deleted. False if a reader outwaited it."""
        self._open()
        with self._turn(), self._connect() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
            is_busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            connection.invalidate()
        return not is_busy

    def close(self) -> None:
        self._engine.dispose()

    def _turn(self) -> Any:
        return FileLock(f"{self.path}.lock", mode=0o600).acquire(poll_interval=0.005)

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        self.check()
        with self._turn(), self._connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            changes = "SELECT total_changes()"
            before = connection.exec_driver_sql(changes).scalar()
            yield connection
            if connection.exec_driver_sql(changes).scalar() != before:
                renew_stamp(connection)
            connection.commit()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        self._check_same_file()
        with self._engine.connect() as connection:
            if isinstance(connection.connection.dbapi_connection, ReadOnlyConnection):
                connection.detach()
            try:
                yield connection
            except sqlite3.Error as error:  # from the driver's own cursor
                self._explain(error)
                raise

    def _explain(self, error: BaseException) -> None:
        if isinstance(error, sqlite3.Error) and is_damage(error):
            self.damage.record(str(error))
            raise self._damaged() from error
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_READONLY:
            # A connection made beside a read-only one stays read-only after the disk is freed.
            self._engine.dispose()
        if code in _FILE_FAULTS:
            is_full = not shutil.disk_usage(self.path.parent).free
            cause = "the disk is full" if is_full else error
            raise Unavailable(f"{self.path.name}: {cause}") from error

    def _damaged(self) -> Unavailable:
        name = self.path.name
        only = "" if self._schema == "main" else f" --only-{self._schema}"
        return Unavailable(
            f"{name} is damaged. Stop TechTrends, then run `techtrends restore --force{only}"
            f" BACKUP`, or `techtrends accept-loss {name}` to set it aside and begin an empty one."
        )

    def _check_same_file(self) -> None:
        if self._inode is None:
            return
        with suppress(FileNotFoundError):
            if (facts := self.path.stat()).st_size and facts.st_ino == self._inode:
                return
        raise Unavailable(
            f"{self.path.name} was emptied, deleted or replaced while in use. Restart TechTrends."
        )

    def _open(self) -> None:
        if self._inode is not None:
            return
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            # Closing a file drops the locks that this process holds on it, so only make a new one.
            if not self.path.exists():
                with suppress(FileExistsError):
                    self.path.touch(0o600, exist_ok=False)
            self._migrate()
        except OSError as error:
            raise Unavailable(f"{self.path.name}: {error.strerror}") from error
        self._inode = self.path.stat().st_ino

    def _revision(self) -> str | None:
        with self._connect() as connection:
            if connection.exec_driver_sql("PRAGMA table_info(alembic_version)").first() is None:
                return None
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()

    def _migrate(self) -> None:
        # File names begin with their revision, so an up-to-date start need not import Alembic.
        versions = MIGRATIONS / self._schema / "versions"
        known = sorted(script.name[:4] for script in versions.glob("[0-9]*.py"))
        revision = self._revision()
        if revision is not None and revision not in known:
            raise Unavailable(
                f"{self.path.name} was written by a newer release of TechTrends (schema {revision},"
                f" and this one knows up to {known[-1]}). It was left untouched; please upgrade."
            )
        with self._connect() as connection:
            # A new file has no write-ahead log, and neither has a backup's copy.
            if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
                with self._turn():
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if revision == known[-1]:
            return
        with self._transaction() as connection, _ALEMBIC:
            _upgrade(connection, versions)


def _upgrade(connection: Connection, versions: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", str(versions).replace("%", "%%"))
    command.upgrade(config, "head")

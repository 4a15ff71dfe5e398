import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from techtrends.errors import Unavailable
from techtrends.store import state
from techtrends.store.database import Database

pytestmark = pytest.mark.usefixtures("alembic")

KEY, SUM = state.Key("key", None), state.Key("sum", 0)


def test_a_database_from_a_newer_release_is_refused_untouched(data, cli):
    path = data / "techtrends.db"
    newer = sqlite3.connect(path)
    newer.executescript(
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')"
    )
    newer.close()
    before = path.read_bytes()
    assert "newer release" in cli("build", status=1).output
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_named(data):
    (data / "x.db").write_text("not a database, but long enough to have a header" * 10)
    with pytest.raises(Unavailable, match=r"x\.db is damaged"):
        Database(data / "x.db")


def test_a_failed_transaction_leaves_nothing(db):
    with pytest.raises(ZeroDivisionError), db.write() as connection:
        KEY.put(connection, 1)
        raise ZeroDivisionError
    with db.read() as connection:
        assert KEY.get(connection) is None


def test_writers_that_read_first_lose_no_update(data):
    def add(_):
        with Database(data / "shared.db").write() as connection:
            SUM.put(connection, SUM.get(connection) + 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(24)))
    with Database(data / "shared.db").read() as connection:
        assert SUM.get(connection) == 24


def test_a_reader_sees_one_moment(db):
    with db.read() as reader:
        assert KEY.get(reader) is None
        with db.write() as writer:
            KEY.put(writer, 1)
        assert KEY.get(reader) is None


def test_threads_that_create_databases_at_once_keep_their_schemas_apart(tmp_path):
    def tables(number):
        db = Database(tmp_path / f"{number}.db", ("main", "activity")[number % 2])
        with db.read() as connection:
            return set(connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())

    alone = [tables(0), tables(1)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tables, range(2, 18))) == alone * 8

"""The migrations make exactly what store/schema describes."""

import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import create_engine

from techtrends.store.database import Database
from techtrends.store.schema import activity, derived, watching
from tests.shortcuts import upgrade_with_alembic

FACTS = {
    "columns": """SELECT name, type, "notnull" OR pk, trim(dflt_value, ''''), pk
        FROM pragma_table_xinfo(?)""",
    "references": """SELECT "from", "table", "to", on_update, on_delete
        FROM pragma_foreign_key_list(?) ORDER BY 1""",
    "indexes": """SELECT iif(origin = 'c', list.name, origin), "unique",
            (SELECT group_concat(name || ' ' || "desc") FROM pragma_index_xinfo(list.name)),
            iif(partial, rtrim(substr(sql, instr(sql, 'WHERE')), char(10)), NULL)
        FROM pragma_index_list(?) AS list LEFT JOIN sqlite_master USING (name) ORDER BY 1, 3""",
}


def objects(file, kind):
    query = "SELECT name, tbl_name, sql FROM sqlite_master WHERE type = ? AND name != ?"
    return file.execute(query, (kind, "alembic_version")).fetchall()


def tables(file):
    return {
        name: {fact: file.execute(query, (name,)).fetchall() for fact, query in FACTS.items()}
        | {"rules": sorted(re.findall(r"AUTOINCREMENT|WITHOUT ROWID|CHECK \(.*?\)\)?", sql))}
        for name, _, sql in objects(file, "table")
    }


@pytest.mark.parametrize(
    ("schema", "metadata", "views", "triggers"),
    [
        ("main", watching.metadata, derived.VIEWS, derived.TRIGGERS),
        ("activity", activity.metadata, {}, {}),
    ],
)
def test_migrations_make_what_is_described(alembic, tmp_path, schema, metadata, views, triggers):
    Database(tmp_path / "migrated.db", schema).close()
    with (
        closing(sqlite3.connect(tmp_path / "migrated.db")) as migrated,
        closing(sqlite3.connect(":memory:")) as described,
    ):
        metadata.create_all(create_engine("sqlite://", creator=lambda: described))
        assert tables(migrated) == tables(described)
        assert views == {
            name: [column for column, *_ in migrated.execute(FACTS["columns"], (name,))]
            for name, *_ in objects(migrated, "view")
        }
        assert triggers == {
            name: metadata.tables[table] for name, table, _ in objects(migrated, "trigger")
        }


@pytest.mark.parametrize("schema", ["main", "activity"])
def test_the_tests_own_databases_are_what_migrations_make(tmp_path, monkeypatch, schema):
    def made(name):
        Database(tmp_path / name, schema).close()
        with closing(sqlite3.connect(tmp_path / name)) as file:
            return list(file.iterdump())

    first, repeated = made("first.db"), made("repeated.db")
    monkeypatch.setattr("techtrends.store.database._upgrade", upgrade_with_alembic)
    assert first == repeated == made("migrated.db")

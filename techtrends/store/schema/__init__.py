"""The tables as they are today. Migrations make them, and a test holds the two together."""

from typing import Any

import sqlalchemy as sa

# An id that is never used again, and a table that is stored in the order of its key.
NUMBERED: dict[str, Any] = {"sqlite_autoincrement": True}
CLUSTERED: dict[str, Any] = {"sqlite_with_rowid": False}


def key(kind: Any, *names: str) -> list[sa.Column]:
    return [sa.Column(name, kind, primary_key=True) for name in names]


def required(kind: Any, *names: str, default: str | None = None) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False, server_default=default) for name in names]


def optional(kind: Any, *names: str, default: str | None = None) -> list[sa.Column]:
    return [sa.Column(name, kind, server_default=default) for name in names]


def part_of(owner: str, name: str, primary_key: bool = False) -> sa.Column:
    """A column whose row is deleted with the row that it names."""
    reference = sa.ForeignKey(owner, ondelete="CASCADE")
    return sa.Column(name, reference, nullable=False, primary_key=primary_key)


def sparse_index(name: str, *columns: str, having: str | None = None) -> sa.Index:
    """Of the rows where `having`, or else the first column, is not null."""
    return sa.Index(name, *columns, sqlite_where=sa.text(f"{having or columns[0]} IS NOT NULL"))


def names(table: sa.TableClause) -> str:
    return ", ".join(table.columns.keys())


def row_of(table: sa.Table) -> str:
    """What follows INSERT INTO, for tuples of all the columns but an id that SQLite gives out.

    Statements go to the driver as text, since SQLAlchemy's own take longer over many rows.
    """
    is_numbered = table.dialect_options["sqlite"]["autoincrement"]
    given = table.columns.keys()[is_numbered:]
    return f"{table.name} ({', '.join(given)}) VALUES ({', '.join('?' * len(given))})"

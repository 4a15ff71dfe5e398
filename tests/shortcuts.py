"""Work that is the same for every new data folder, done once in each process.

Commands in processes of their own take none of these shortcuts.
"""

from functools import lru_cache

from techtrends.analysis.companies import linker
from techtrends.analysis.companies.names import NameIndex
from techtrends.store import database

upgrade_with_alembic = database._upgrade
_statements = {}


def upgrade_as_before(connection, versions):
    """Alembic makes the first database of each schema, and later ones get the same statements."""
    driver = connection.connection.driver_connection
    if driver.execute("SELECT 1 FROM sqlite_master").fetchall():
        upgrade_with_alembic(connection, versions)
    elif versions in _statements:
        for statement in _statements[versions]:
            connection.exec_driver_sql(statement)
    else:
        upgrade_with_alembic(connection, versions)
        # In the order of their making, which decides the order in which triggers fire.
        made = "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%' ORDER BY rowid"
        rows = [line for line in driver.iterdump() if line.startswith("INSERT")]
        _statements[versions] = [sql for (sql,) in driver.execute(made)] + rows


def take_shortcuts(patch):
    index_of = lru_cache(maxsize=2)(NameIndex)
    patch.setattr(linker, "NameIndex", lambda companies: index_of(tuple(companies)))
    patch.setattr(database, "_upgrade", upgrade_as_before)

"""Looking into and adding to a data folder without leaving a database open."""

import sqlite3
from contextlib import closing

from techtrends.workspace import Workspace
from tests.support import post, store


def chips(first, count, site="good.example"):
    return [post(f"Chip {n}", id=n, url=f"https://{site}/{n}") for n in range(first, first + count)]


def add_posts(first, count):
    workspace = Workspace.open()
    store(workspace, *chips(first, count))
    workspace.close()


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [row[0] for row in connection.execute(statement)]


def post_count(data):
    return sql(data / "techtrends.db", "SELECT count(*) FROM posts")[0]

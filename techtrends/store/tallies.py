"""The sizes of large tables. Triggers keep them, since counting reads a whole index."""

from typing import Literal

from sqlalchemy import Connection


def size_of(connection: Connection, table: Literal["posts", "embeddings"]) -> int:
    query = "SELECT size FROM tallies WHERE name = ?"
    return connection.exec_driver_sql(query, (table,)).scalar_one()

"""Where an id leads once its story, saga or event was merged into another."""

from typing import Literal

from sqlalchemy import Connection


def current_id(connection: Connection, kind: Literal["story", "saga", "event"], id_: int) -> int:
    """Through any number of merges. An id that was never merged leads to itself."""
    query = f"SELECT merged_into FROM {kind}_redirects WHERE rowid = ?"
    while merged_into := connection.exec_driver_sql(query, (id_,)).scalar():
        id_ = merged_into
    return id_

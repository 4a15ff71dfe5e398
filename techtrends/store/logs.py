"""The tables that stages read in order of change, and how far each stage has come."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.store.state import Key

# An item's revision and id, which order a log.
Position = tuple[int, int]


class StageCursor(NamedTuple):
    """A stage has done every entry of its log up to the position."""

    version: str = ""
    inputs: str = ""
    position: Position = (0, 0)


CURSOR = Key(
    "cursor.{}", StageCursor(), lambda saved: StageCursor(saved[0], saved[1], tuple(saved[2]))
)


@dataclass(frozen=True)
class ChangeLog:
    """A table with one row for each item, and an indexed revision that rises when it changes."""

    table: str
    id: str
    revision: str

    def end(self, connection: Connection) -> Position:
        row = connection.exec_driver_sql(f"{self._select} ORDER BY 1 DESC, 2 DESC LIMIT 1").first()
        return (row[0], row[1]) if row else (0, 0)

    def count(self, connection: Connection, after: Position) -> int:
        query = f"SELECT count(*) FROM ({self._after})"
        return connection.exec_driver_sql(query, (*after, after[0])).scalar_one()

    def entries(self, connection: Connection, after: Position, limit: int) -> list[Position]:
        query = f"{self._after} ORDER BY 1, 2 LIMIT ?"
        rows = connection.exec_driver_sql(query, (*after, after[0], limit))
        return [(revision, item) for revision, item in rows.all()]

    @contextmanager
    def unseen_by(self, connection: Connection, stage: str) -> Iterator[None]:
        """A stage that has done the whole log skips what this block adds to it."""
        key = CURSOR.of(stage)
        cursor = key.get(connection)
        is_done = cursor.position >= self.end(connection)
        yield
        if is_done:
            key.put(connection, cursor._replace(position=self.end(connection)))

    @property
    def _select(self) -> str:
        return f"SELECT {self.revision}, {self.id} FROM {self.table}"

    @property
    def _after(self) -> str:
        # Comparing row values instead would scan a large revision from its start for each batch.
        return (
            f"{self._select} WHERE {self.revision} = ? AND {self.id} > ?"
            f" UNION ALL {self._select} WHERE {self.revision} > ?"
        )


# Posts that are new or removed, or whose title, text, link or date has changed.
POST_CONTENTS = ChangeLog("changes", "post_id", "content_revision")
# Those, and the posts whose counts, labels or story have changed.
POST_CHANGES = ChangeLog("changes", "post_id", "revision")
NEW_POSTS = ChangeLog("posts", "id", "id")
NEW_PAGES = ChangeLog("pages", "id", "id")

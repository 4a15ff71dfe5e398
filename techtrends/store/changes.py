"""The change log: for each post, the revision at which it last changed or was removed."""

from collections.abc import Collection

from sqlalchemy import Connection

from techtrends.store.database import as_json


def revision(connection: Connection) -> int:
    return connection.exec_driver_sql("SELECT max(revision) FROM changes").scalar() or 0


def mark_changed(connection: Connection, post_ids: Collection[int], content: bool = False) -> None:
    """Have posts indexed again; with `content` (title, text, link or date), analysed again too."""
    if not post_ids:
        return
    number = revision(connection) + 1
    connection.exec_driver_sql(
        """
        INSERT INTO changes SELECT value, ?, ? FROM json_each(?) WHERE true
        ON CONFLICT DO UPDATE SET
            revision = excluded.revision,
            content_revision = max(content_revision, excluded.content_revision)
        """,
        (number, number if content else 0, as_json(post_ids)),
    )


def changed_since(connection: Connection, cursor: int) -> list[int]:
    """Ids in rising order, those of removed posts included."""
    rows = connection.exec_driver_sql("SELECT post_id FROM changes WHERE revision > ?", (cursor,))
    return sorted(rows.scalars())

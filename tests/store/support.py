"""Shorthands for storing comments."""

from techtrends.model import Comment
from techtrends.store import comments
from techtrends.store.comments.reading import select


def comment(id, parent=1, text="Words", author="ann", time=None, source="hackernews", **fields):
    time = time or 1_710_500_000 + (id if isinstance(id, int) else 0)
    return Comment(source, str(id), time, parent and str(parent), text, author, **fields)


def save(db, *given, fill_only=False):
    with db.write() as connection:
        return comments.save(connection, given, fill_only)


def stored(db):
    with db.read() as connection:
        return {each.source_id: each for each in select(connection, "TRUE ORDER BY id")}


def live(db):
    found = {name for name, each in stored(db).items() if each.state == "live"}
    with db.read() as connection:
        assert comments.count(connection) == len(found)
    return found

"""Writing posts and comments in the format that `import` reads."""

from typing import IO, Any

import orjson

from techtrends.model import Labels, StoredComment
from techtrends.progress import Progress
from techtrends.store import comments, exporting, posts
from techtrends.store.database import Database
from techtrends.store.enrichment import labels_of
from techtrends.store.pages import unpack
from techtrends.store.sagas import saga_ids
from techtrends.store.stories import story_ids
from techtrends.times import iso_time

_KEYS = ["id" if name == "source_id" else name for name in posts.FIELDS]
_TIMES = ("time", "first_seen", "last_seen")


def export_posts(db: Database, target: IO[bytes], enriched: bool, progress: Progress) -> None:
    with db.read() as connection, progress("Exporting", posts.count(connection)) as advance:
        for rows in exporting.batches(connection, enriched):
            ids = [row.id for row in rows] if enriched else []
            stories, labels = story_ids(connection, ids), labels_of(connection, ids)
            sagas = saga_ids(connection, ids)
            for row in rows:
                post = _post(row)
                if enriched:
                    found = labels.get(row.id) or Labels()
                    post |= _enrichment(row, stories.get(row.id), sagas.get(row.id), found)
                target.write(orjson.dumps(post, option=orjson.OPT_APPEND_NEWLINE))
            advance(len(rows))


def export_comments(db: Database, target: IO[bytes], progress: Progress) -> None:
    with db.read() as connection, progress("Exporting", comments.count(connection)) as advance:
        for batch in exporting.comment_batches(connection):
            target.write(b"".join(orjson.dumps(_comment(each)) + b"\n" for each in batch))
            advance(len(batch))


def _comment(exported: exporting.Exported) -> dict[str, Any]:
    comment = exported.comment
    row = {"kind": "comment", "source": comment.source, **_place(comment)}
    row |= {"body": comment.text, "author": comment.author}
    if exported.has_named_thread:
        row["thread"] = comment.thread
    if exported.gone_parents:
        row["gone_parents"] = [
            _place(each) | {"state": each.state} for each in exported.gone_parents
        ]
    return row


def _place(comment: StoredComment) -> dict[str, Any]:
    place = {"id": comment.source_id, "parent": comment.parent, "time": iso_time(comment.time)}
    return place | ({"last_seen": iso_time(comment.seen)} if comment.seen else {})


def _post(row: Any) -> dict[str, Any]:
    post = dict(zip(_KEYS, row, strict=False))
    post |= {key: iso_time(post[key]) for key in _TIMES if post[key] is not None}
    return post | {"text": unpack(row.text), "html": unpack(row.html)}


def _enrichment(row: Any, story: int | None, saga: int | None, labels: Labels) -> dict[str, Any]:
    return {
        "text": row.extracted,
        "link": row.link_id,
        "story": story,
        "saga": saga,
        "duplicate_of": row.duplicate_of,
        "companies": [
            {"id": company.id, "name": company.name, "mention": company.mention}
            for company in labels.companies
        ],
        "events": list(dict.fromkeys(event.name for event in labels.events)),
    }

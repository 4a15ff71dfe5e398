"""Posts and comments as the lines that `import` reads."""

from collections.abc import Iterator
from typing import Any

from techtrends.export.choice import Choice
from techtrends.model import Labels
from techtrends.store.enrichment import labels_of
from techtrends.store.exporting import Batch
from techtrends.store.posts import FIELDS
from techtrends.store.sagas import saga_ids
from techtrends.store.stories import story_ids
from techtrends.times import iso_time

Row = dict[str, Any]

_KEYS = {"id" if name == "source_id" else name: name for name in (*FIELDS, "text", "html")}
_TIMES = ("time", "first_seen", "last_seen")


def post_rows(choice: Choice, enriched: bool) -> Iterator[Row]:
    connection = choice.connection
    for batch in choice.post_batches(enriched):
        ids = batch["id"] if enriched else []
        stories, sagas = story_ids(connection, ids), saga_ids(connection, ids)
        labels = labels_of(connection, ids)
        for row in _rows(batch):
            post = {key: row[name] for key, name in _KEYS.items()}
            post |= {key: iso_time(post[key]) for key in _TIMES if post[key] is not None}
            if enriched:
                found = labels.get(row["id"]) or Labels()
                post |= _enrichment(row, stories.get(row["id"]), sagas.get(row["id"]), found)
            yield post


def comment_rows(choice: Choice) -> Iterator[Row]:
    for batch in choice.comment_batches():
        yield from map(_comment, _rows(batch))


def _rows(batch: Batch) -> Iterator[Row]:
    return (dict(zip(batch, cells, strict=True)) for cells in zip(*batch.values(), strict=True))


def _comment(row: Row) -> Row:
    comment = {"kind": "comment", "source": row["source"], **_place(row["source_id"], row)}
    comment |= {"body": row["body"], "author": row["author"]}
    if not row["thread_is_inferred"]:
        comment["thread"] = row["thread"]
    if gone := row["gone_parents"]:
        comment["gone_parents"] = [_place(one["id"], one) | {"state": one["state"]} for one in gone]
    return comment


def _place(source_id: str, row: Row) -> Row:
    place = {"id": source_id, "parent": row["parent"], "time": iso_time(row["time"])}
    return place | ({"last_seen": iso_time(row["last_seen"])} if row["last_seen"] else {})


def _enrichment(row: Row, story: int | None, saga: int | None, labels: Labels) -> Row:
    return {
        "text": row["extracted"],
        "link": row["link"],
        "story": story,
        "saga": saga,
        "duplicate_of": row["duplicate_of"],
        "companies": [
            {"id": company.id, "name": company.name, "mention": company.mention}
            for company in labels.companies
        ],
        "events": list(dict.fromkeys(event.name for event in labels.events)),
    }

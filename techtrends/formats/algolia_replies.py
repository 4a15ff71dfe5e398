"""Algolia's replies as they are saved: a page of hits, or an item with its tree of comments."""

from collections.abc import Iterable, Iterator
from typing import Any

from techtrends.formats.records import BadRow, FileRow, column_name


def unwrapped(rows: Iterable[FileRow | BadRow]) -> Iterator[FileRow | BadRow]:
    """A row for each item of such a reply, in the form of a hit. Other rows pass as they are."""
    for row in rows:
        if isinstance(row, FileRow) and (hits := _hits(row.values)) is not None:
            for hit in hits:
                yield FileRow(row.line, {column_name(name): hit[name] for name in hit})
        else:
            yield row


def _hits(given: dict[str, Any]) -> Iterable[dict[str, Any]] | None:
    if "hits" in given and "nbhits" in given:
        return _objects(given["hits"])
    # A hit has `children` too, but only their ids.
    if "children" in given and "created_at" in given and not given.keys() & {"objectid", "source"}:
        return _tree(given)
    return None


def _tree(root: dict[str, Any]) -> Iterator[dict[str, Any]]:
    waiting = [root]
    while waiting:
        item = waiting.pop()
        waiting += reversed(_objects(item.get("children")))
        text = "comment_text" if item.get("parent_id") else "story_text"
        yield item | {
            "objectID": item.get("id"),
            text: item.get("text"),
            "_tags": [item.get("type")],
        }


def _objects(listed: Any) -> list[dict[str, Any]]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []

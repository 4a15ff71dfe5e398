"""Hacker News's items, under the official API's names for their fields."""

from collections.abc import Mapping
from typing import Any

from techtrends.formats import fields
from techtrends.formats.sites import typed_text
from techtrends.model import DISCUSSIONS, Absence, Comment, CommentState, Observation

NAME = "hackernews"
REPLIES = ("comment", "pollopt")
# The whole-site dumps hold these periods' posts with the counts of just after posting: from
# 15 November 2022 to the end of 2023, and from December 2025 on.
FROZEN = ((1668470400, 1704067200), (1764547200, 2**40))
_DEAD_TITLES = ("[dead]", "[flagged]")
# What stands in place of a comment's text.
PLACEHOLDERS: dict[str, CommentState] = {
    "": "hidden",
    "[dead]": "hidden",
    "[flagged]": "hidden",
    "[delayed]": "hidden",
    "[removed]": "hidden",
    "[deleted]": "deleted",
}
_ALGOLIA_NAMES = {
    "title": "title",
    "time": "created_at_i",
    "url": "url",
    "score": "points",
    "descendants": "num_comments",
    "text": "story_text",
    "by": "author",
    "parent": "parent_id",
    "story": "story_id",
}


def item(
    item_id: str, record: Mapping[str, Any], now: int, seen: int | None
) -> Observation | Absence | None:
    """None if the item is no post, or cannot be read."""
    if record.get("type") in REPLIES:
        return None
    title, time = fields.escaped_line(record.get("title")), fields.moment(record.get("time"), now)
    if record.get("deleted") or title == "[deleted]":
        return Absence(NAME, item_id, True, seen)
    if record.get("dead") or title in _DEAD_TITLES:
        return Absence(NAME, item_id, False, seen)
    if not title or not time:
        return None
    return Observation(
        NAME,
        item_id,
        title,
        time,
        url=fields.address(record.get("url")),
        votes=fields.number(record.get("score")),
        comments=fields.count(record.get("descendants")),
        body=fields.html_text(record.get("text")),
        author=fields.line(record.get("by")),
        discussion=DISCUSSIONS[NAME].format(item_id),
        first_seen=seen,
        last_seen=seen,
    )


def comment(item_id: str, record: Mapping[str, Any], now: int, seen: int | None) -> Comment | None:
    """None if the item is no comment, or has no time."""
    time = fields.moment(record.get("time"), now)
    if record.get("type") != "comment" or not time:
        return None
    text = typed_text.from_html(fields.text(record.get("text"), 4 * fields.MAX_BODY) or "")
    state = "deleted" if record.get("deleted") else PLACEHOLDERS.get(text, "live")
    if state == "live" and record.get("dead"):
        state = "hidden"
    parent, thread = _id(record.get("parent")), _id(record.get("story"))
    if state != "live":
        return Comment(NAME, item_id, time, parent, "", None, thread, state, seen)
    author = fields.line(record.get("by"))
    return Comment(NAME, item_id, time, parent, text, author, thread, state, seen)


def as_item(hit: Mapping[str, Any]) -> dict[str, Any]:
    """A hit of Algolia's search, under the official API's names. `story` is a comment's post."""
    record = {name: hit.get(its_name) for name, its_name in _ALGOLIA_NAMES.items()}
    tags = hit.get("_tags")
    if isinstance(tags, list) and "pollopt" in tags:
        record["type"] = "pollopt"
    elif hit.get("comment_text") or (record["parent"] and not record["title"]):
        record |= {"type": "comment", "text": hit.get("comment_text")}
    return record | {"id": _id(hit.get("objectID"))}


def _id(value: Any) -> str | None:
    number = fields.count(value)
    return str(number) if number else None

"""Hacker News's items, under the official API's names for their fields."""

from collections.abc import Mapping
from typing import Any

from techtrends.formats import fields
from techtrends.model import DISCUSSIONS, Absence, Observation

NAME = "hackernews"
REPLIES = ("comment", "pollopt")
_DEAD_TITLES = ("[dead]", "[flagged]")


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

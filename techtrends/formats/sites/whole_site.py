"""What sets the whole-site dumps of Hacker News, and ClickHouse's table, apart from its API."""

from collections.abc import Mapping
from typing import Any

from techtrends.formats.records import Skip
from techtrends.formats.sites.hackernews import FROZEN
from techtrends.formats.sites.typed_text import escaped_once
from techtrends.model import Observation
from techtrends.times import DAY

COMMENT = 2
KINDS = {"1": "story", str(COMMENT): "comment", "3": "poll", "4": "pollopt", "5": "job"}
_SETTLED_AFTER = 2 * DAY
_ZERO_IF_ABSENT = ("id", "time", "parent", "score", "update_time")


def item(row: Mapping[str, Any]) -> dict[str, Any]:
    record = dict(row)
    for name in _ZERO_IF_ABSENT:
        if record.get(name) in (0, "0"):
            record[name] = None
    for name in ("title", "text"):
        if isinstance(record.get(name), str):
            record[name] = escaped_once(record[name])
    return record


def without_false_counts(post: Observation | Skip, kind: str) -> Observation | Skip:
    """A frozen count is made unknown, so that it neither passes for final nor replaces one."""
    if isinstance(post, Skip):
        return post
    is_settled = (post.last_seen or 0) >= post.time + _SETTLED_AFTER
    if not is_settled and any(start <= post.time < end for start, end in FROZEN):
        post.votes = post.comments = None
    elif post.comments == 0 and (kind == "job" or post.votes is None):
        post.comments = None
    return post

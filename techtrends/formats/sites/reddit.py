"""Reddit's submissions and comments, as its API, Arctic Shift and the dumps give them."""

from collections.abc import Mapping
from typing import Any

from techtrends.formats import fields
from techtrends.formats.sites import typed_text
from techtrends.model import DISCUSSIONS, Absence, Comment, CommentState, Observation, namesake

NAME = "reddit"
_SITE = "https://www.reddit.com"
_DELETED = ("[deleted]", "[deleted by user]")
_REMOVED = ("[removed]", "[ Removed by Reddit ]", "[ Removed by moderator ]")
# Filters, moderators and the site's staff may all approve what they removed.
_FINAL_REMOVALS = ("deleted", "author", "copyright_takedown", "content_takedown")
_SUBREDDITS_REMOVALS = ("moderator", "automod_filtered")


def submission(
    record: Mapping[str, Any], now: int, is_live: bool = False
) -> Observation | Absence | None:
    """None if the record cannot be read. An archive's record may not say when it was seen."""
    post_id = _bare_id(record.get("id"))
    if not post_id:
        return None
    seen = now if is_live else _last_look(record, now)
    if removal := _removal(record, is_live):
        return Absence(NAME, post_id, removal in _FINAL_REMOVALS, seen)

    def written(name: str) -> Any:
        # Archives hold Reddit's escaped form of &, < and >; the API is asked for the plain one.
        value = record.get(name)
        return fields.unescaped(value) if isinstance(value, str) and not is_live else value

    title, time = fields.line(written("title")), fields.moment(record.get("created_utc"), now)
    if not title or not time:
        return None
    body, author = fields.text(written("selftext")), fields.line(record.get("author"))
    return Observation(
        NAME,
        post_id,
        title,
        time,
        url=None if record.get("is_self") else fields.address(written("url"), _SITE),
        votes=fields.number(record.get("score")),
        comments=fields.count(record.get("num_comments")),
        channel=fields.line(record.get("subreddit")),
        body=None if body in _REMOVED else body,
        # A live "[deleted]" must overwrite the name of a closed account.
        author=None if author in _DELETED and not is_live else author,
        discussion=fields.address(record.get("permalink"), _SITE)
        or f"{DISCUSSIONS[NAME].format(post_id)}/",
        last_seen=seen,
    )


def comment(record: Mapping[str, Any], now: int) -> Comment | None:
    """An archive's record of a comment; None if it cannot be read."""
    comment_id, time = _bare_id(record.get("id")), fields.moment(record.get("created_utc"), now)
    if not comment_id or not time:
        return None
    parent, thread = _bare_id(record.get("parent_id")), _bare_id(record.get("link_id"))
    if str(record.get("parent_id")).startswith("t3_"):
        thread = parent
    elif parent and parent == thread and str(record.get("parent_id")).startswith("t1_"):
        parent = namesake(parent)
    body, seen = fields.text(record.get("body")), _last_look(record, now)
    removal = _removal(record, is_live=False)
    if removal or not body:
        state: CommentState = "deleted" if removal in _FINAL_REMOVALS else "hidden"
        return Comment(NAME, comment_id, time, parent or thread, "", None, thread, state, seen)
    text = typed_text.from_markdown(fields.unescaped(body))
    author = fields.line(record.get("author"))
    author = None if author in _DELETED else author
    return Comment(NAME, comment_id, time, parent or thread, text, author, thread, "live", seen)


def _bare_id(value: Any) -> str | None:
    return (fields.line(value) or "").removeprefix("t1_").removeprefix("t3_") or None


def _meta(record: Mapping[str, Any]) -> Mapping[str, Any]:
    """Arctic Shift looks twice, and says here how the second look differed from the fields."""
    meta = record.get("_meta")
    return meta if isinstance(meta, dict) else {}


def _last_look(record: Mapping[str, Any], now: int) -> int | None:
    second = _meta(record).get("retrieved_2nd_on")
    looks = (second, record.get("retrieved_on"), record.get("retrieved_utc"))
    return next(filter(None, (fields.moment(at, now) for at in looks)), None)


def _removal(record: Mapping[str, Any], is_live: bool) -> str | None:
    meta = _meta(record)
    texts = (record.get("selftext"), record.get("title"), record.get("body"))
    if any(text in _DELETED for text in texts):
        return "deleted"
    if meta.get("was_deleted_later"):
        return fields.line(meta.get("removal_type")) or "deleted"
    if meta.get("was_initially_deleted"):
        return None
    marked = "removed" if any(text in _REMOVED for text in texts) else None
    remover = fields.line(record.get("removed_by_category"))
    # An archive's only look may have come before approval, and older dumps mark no such posts,
    # so hiding them would change the population midway.
    if remover in _SUBREDDITS_REMOVALS and not (is_live or meta.get("retrieved_2nd_on")):
        return marked
    return remover or marked

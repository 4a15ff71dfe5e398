"""Reddit's submissions, as its API, Arctic Shift and the dumps give them."""

from collections.abc import Mapping
from typing import Any

from techtrends.formats import fields
from techtrends.model import DISCUSSIONS, Absence, Observation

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
    post_id = (fields.line(record.get("id")) or "").removeprefix("t3_")
    if not post_id:
        return None
    meta = record.get("_meta")
    meta = meta if isinstance(meta, dict) else {}
    looks = (meta.get("retrieved_2nd_on"), record.get("retrieved_on"), record.get("retrieved_utc"))
    seen = now if is_live else next(filter(None, (fields.moment(at, now) for at in looks)), None)
    if removal := _removal(record, meta, is_live):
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


def _removal(record: Mapping[str, Any], meta: Mapping[str, Any], is_live: bool) -> str | None:
    """Arctic Shift looks twice, and `_meta` says how the second look differed from the fields."""
    texts = (record.get("selftext"), record.get("title"))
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

"""Reddit's submissions, as its API and Arctic Shift both give them."""

from collections.abc import Iterable
from typing import Any

from techtrends.crawler import fields
from techtrends.crawler.sources.base import Batch, Context
from techtrends.model import Observation

_SITE = "https://www.reddit.com"


def _is_gone(record: dict[str, Any]) -> bool:
    return bool(record.get("removed_by_category")) or (
        record.get("selftext") in ("[deleted]", "[removed]")
    )


def batch_of(records: Iterable[dict[str, Any]], context: Context) -> Batch:
    batch, now = Batch(), context.now
    for record in records:
        post_id, title = fields.line(record.get("id")), fields.line(record.get("title"))
        time = fields.moment(record.get("created_utc"), now)
        if post_id and _is_gone(record):
            batch.removed.append(post_id)
        elif post_id and title and time:
            url = None if record.get("is_self") else fields.address(record.get("url"), _SITE)
            post = Observation(
                context.name,
                post_id,
                title,
                time,
                url=url,
                votes=fields.number(record.get("score")),
                comments=fields.number(record.get("num_comments")),
                channel=fields.line(record.get("subreddit")),
                body=fields.text(record.get("selftext")),
                # "[deleted]" is kept, since it must overwrite the name of a closed account.
                author=fields.line(record.get("author")),
                discussion=fields.address(record.get("permalink"), _SITE),
                first_seen=now,
                last_seen=fields.moment(record.get("retrieved_on"), now) or now,
            )
            batch.posts.append(post)
    return batch

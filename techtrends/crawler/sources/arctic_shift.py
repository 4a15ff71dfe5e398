"""Past Reddit posts from the Arctic Shift archive, which needs no key."""

from collections.abc import Iterator
from functools import partial
from xml.sax.saxutils import unescape

from techtrends.crawler import fields
from techtrends.crawler.api import expect
from techtrends.crawler.sources.base import Batch, Context
from techtrends.crawler.sources.reddit_records import batch_of
from techtrends.crawler.sources.spans import Found, joined, missing, walk_back
from techtrends.model import Period
from techtrends.settings.crawl import RedditSettings
from techtrends.times import DAY

_LIMIT = 100
_REST_SECONDS = 1.0
# The archive keeps a post's counts at 0 or 1 for about this long.
_UNSETTLED_SECONDS = 36 * 3600
# All subreddits finish one window before the next begins, so a stop leaves whole periods.
_WINDOW_SECONDS = 30 * DAY


def backfill(settings: RedditSettings, context: Context, start: int, end: int) -> Iterator[Batch]:
    for window_end in range(end, start, -_WINDOW_SECONDS):
        window = (max(start, window_end - _WINDOW_SECONDS), window_end)
        for subreddit in settings.subreddits:
            yield from _subreddit(settings, context, subreddit, *window)
        yield Batch(period=Period(context.name, *window, "complete"))


def _subreddit(
    settings: RedditSettings, context: Context, subreddit: str, start: int, end: int
) -> Iterator[Batch]:
    key, settled = f"archive.{subreddit}", context.now - _UNSETTLED_SECONDS
    done = context.recall(key, [])
    for gap in missing(done, start, end):
        for records, (first, last) in walk_back(partial(_ask, settings, context, subreddit), *gap):
            batch = batch_of(records, context)
            # The archive's look may be older than a moderator's approval, so it erases less.
            deleted = [row.get("id") for row in records if row.get("selftext") == "[deleted]"]
            batch.removed = [post_id for post_id in batch.removed if post_id in deleted]
            for post in batch.posts:
                # The archive may hold Reddit's escaped form of &, < and >.
                post.title = unescape(post.title)
                post.body = post.body and unescape(post.body)
                post.url = post.url and unescape(post.url)
                if post.time >= settled:
                    post.votes = post.comments = None
            # Unsettled posts are not marked done, so that a later run brings their counts.
            done = batch.remember[key] = joined([*done, (first, min(last, settled))])
            yield batch


def _ask(settings: RedditSettings, context: Context, subreddit: str, start: int, end: int) -> Found:
    # A second wider than needed, so it does not matter whether the bounds are inclusive.
    window = {"after": start - 1, "before": end}
    reply = context.api.json(
        f"{settings.archive_api}/posts/search",
        params={"subreddit": subreddit, **window, "limit": _LIMIT, "sort": "desc"},
        rest=_REST_SECONDS,
    )
    records = expect(expect(reply, dict, "posts").get("data"), list, "posts")
    timed = [(fields.number(row.get("created_utc")) or 0, row) for row in fields.records(records)]
    return Found(timed, has_more=len(records) >= _LIMIT)

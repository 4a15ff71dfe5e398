"""Past Reddit posts from the Arctic Shift archive, which needs no key."""

from collections.abc import Iterator
from functools import partial

from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.sources.base import Batch, Context
from techtrends.crawler.sources.spans import Found, walk_back
from techtrends.errors import Unavailable
from techtrends.formats import fields
from techtrends.formats.sites.reddit import submission
from techtrends.model import Period
from techtrends.settings.crawl import RedditSettings
from techtrends.times import DAY
from techtrends.timespans import joined, missing

# A query that takes the archive too long is answered with this status, and asked again for less.
_TIMED_OUT = 422
_LIMITS = (100, 50, 25, 10)
_REST_SECONDS = 1.0
# The archive keeps a post's counts at 0 or 1 for about this long.
_UNSETTLED_SECONDS = 36 * 3600
# All subreddits finish one window before the next begins, so a stop leaves whole periods.
_WINDOW_SECONDS = 30 * DAY


def backfill(settings: RedditSettings, context: Context, start: int, end: int) -> Iterator[Batch]:
    """A subreddit that fails holds up no other, but no period is complete without it."""
    failures: dict[str, FetchError] = {}
    for window_end in range(end, start, -_WINDOW_SECONDS):
        window = (max(start, window_end - _WINDOW_SECONDS), window_end)
        for subreddit in [name for name in settings.subreddits if name not in failures]:
            try:
                yield from _subreddit(settings, context, subreddit, *window)
            except FetchError as error:
                failures[subreddit] = error
        if not failures:
            yield Batch(period=Period(context.name, *window, "complete"))
    if failures:
        raise Unavailable("; ".join(f"r/{name}: {error}" for name, error in failures.items()))


def _subreddit(
    settings: RedditSettings, context: Context, subreddit: str, start: int, end: int
) -> Iterator[Batch]:
    key, now = f"archive.{subreddit}", context.now
    settled = now - _UNSETTLED_SECONDS
    for gap in missing(context.recall(key, []), start, end):
        for records, (first, last) in walk_back(partial(_page, settings, context, subreddit), *gap):
            batch = Batch.of(submission(record, now) for record in records)
            for post in batch.posts:
                post.first_seen = now
                if post.time >= settled:
                    post.votes = post.comments = None
            # Unsettled posts are not marked done, so that a later run brings their counts.
            batch.remember[key] = joined([*context.recall(key, []), (first, min(last, settled))])
            yield batch


def _page(
    settings: RedditSettings, context: Context, subreddit: str, start: int, end: int
) -> Found:
    # A second wider than needed, so it does not matter whether the bounds are inclusive.
    query = {"subreddit": subreddit, "after": start - 1, "before": end, "sort": "desc"}
    ask = partial(context.api.json, f"{settings.archive_api}/posts/search", rest=_REST_SECONDS)
    for limit in _LIMITS:
        try:
            reply = ask(params={**query, "limit": limit}, shape=dict)
        except FetchError as error:
            if error.status == _TIMED_OUT or error.reason == Reason.TIMEOUT:
                continue
            raise
        # The archive also reports a failed query under the status 200.
        if isinstance(records := reply.get("data"), list) and not reply.get("error"):
            rows = fields.records(records)
            timed = [(fields.number(row.get("created_utc")) or 0, row) for row in rows]
            return Found(timed, has_more=len(records) >= limit)
    raise FetchError(Reason.TIMEOUT, f"the archive timed out, even for {_LIMITS[-1]} posts")

"""Fetching the monthly "Who is hiring?" threads, which reach further back than other comments."""

from collections.abc import Iterator

from techtrends.analysis.hiring.threads import HiringPost, hiring_month, monthly_threads
from techtrends.crawler.sources.algolia import LAG_SECONDS, Algolia
from techtrends.crawler.sources.base import Batch, Context
from techtrends.model import Observation
from techtrends.store import coverage
from techtrends.times import DAY
from techtrends.timespans import missing

# The stretches of time whose threads are stored.
_SEARCHED = "searched.hiring"
# 25 December 2010, since a thread can come a few days before its month.
_BEGAN = 1293235200


def hiring_threads(context: Context, algolia: Algolia) -> Iterator[Batch]:
    """Newest first. They make no period complete, so charts leave them out."""
    for start, end in missing(context.recall(_SEARCHED, []), _BEGAN, context.now - LAG_SECONDS):
        threads = _threads_between(algolia, start, end)
        if threads and not _has_comment_periods(context):
            # Comments without any period would be taken for a file, which covers its own days.
            yield from algolia.comments(context.now - DAY, context.now)
        for post in threads:
            yield from algolia.thread(int(post.source_id))
            done = context.with_spans(_SEARCHED, (post.time, end))
            is_shown = not context.hidden([post.source_id])
            yield Batch([post] if is_shown else [], remember={_SEARCHED: done})
        yield Batch(remember={_SEARCHED: context.with_spans(_SEARCHED, (start, end))})


def _threads_between(algolia: Algolia, start: int, end: int) -> list[Observation]:
    """By title, since some months' threads are not the usual account's."""
    found = {
        HiringPost(post.source_id, post.title, post.author, post.time, post.comments): post
        for post in algolia.titled("hiring", start, end)
        if hiring_month(post.title, post.time)
    }
    return [found[thread] for thread in reversed(monthly_threads(found).values())]


def _has_comment_periods(context: Context) -> bool:
    with context.db.read() as connection:
        return bool(coverage.periods(connection, context.name, of="comments"))

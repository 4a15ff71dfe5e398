"""Storing what a source hands back, whatever one post holds and whatever the clock says."""

import logging
import time
from dataclasses import replace

from sqlalchemy import Connection

from techtrends.crawler.sources.base import Batch, Context
from techtrends.errors import Unavailable
from techtrends.model import Absence
from techtrends.store import comments, coverage, crawl_sources, hiding, posts, rewinding
from techtrends.store.rewinding import TOLERANCE_SECONDS
from techtrends.times import iso_time

log = logging.getLogger(__name__)


def store_batch(context: Context, batch: Batch, is_live: bool) -> int:
    """Returns how many posts are new."""
    new = _store_what_can_be(context, batch, is_live)
    if batch.warning:
        log.warning("%s: %s", context.name, batch.warning)
        with context.db.write() as connection:
            crawl_sources.note_health(
                connection, context.name, last_error=batch.warning, last_error_time=int(time.time())
            )
    return new


def _store_what_can_be(context: Context, batch: Batch, is_live: bool) -> int:
    try:
        return _store(context, batch, is_live)
    except Unavailable:
        raise
    except Exception as error:
        new, refused = 0, 0
        singles = [Batch([post]) for post in batch.posts]
        singles += [Batch(comments=[comment]) for comment in batch.comments]
        for single in singles:
            try:
                new += _store(context, single, is_live)
            except Unavailable:
                raise
            except Exception:
                refused += 1
        # Then the fault is not one item's, and the source's cursor must stay where it is.
        if refused > 1 and refused == len(singles):
            raise
        _store(context, replace(batch, posts=[], comments=[]), is_live)
        if refused:
            what = "posts or comments" if batch.comments else "posts"
            batch.warning = f"{refused} of its {what} could not be stored ({type(error).__name__})"
        return new


def _store(context: Context, batch: Batch, is_live: bool) -> int:
    name, now = context.name, context.now
    absences = [
        *batch.absences,
        *(Absence(name, source_id, True, now) for source_id in batch.removed),
        *(Absence(name, source_id, False, now) for source_id in batch.hidden),
    ]
    packed = comments.pack(batch.comments)
    with context.db.write() as connection:
        _check_clock(connection, context, batch)
        saved = posts.save(connection, batch.posts, is_live=is_live)
        posts.withdraw(connection, absences)
        hiding.postpone(connection, [(name, source_id) for source_id in batch.rechecked], now)
        comments.save_packed(connection, packed)
        if batch.period:
            coverage.record(connection, batch.period)
        if batch.comment_period:
            coverage.record(connection, batch.comment_period, of="comments")
        crawl_sources.remember(connection, name, batch.remember)
    return saved.new


def _check_clock(connection: Connection, context: Context, batch: Batch) -> None:
    """When the clock has gone back, the servers' own clocks tell whether it is wrong or mended.

    Where they tell no time, it counts as mended once no stored post lies in the future.
    """
    now, lead = int(time.time()), context.fetcher.http.clock_lead()
    went_back = rewinding.latest(connection, context.name) > now + TOLERANCE_SECONDS
    if lead is not None and lead > TOLERANCE_SECONDS:
        if went_back or any(post.time == context.now for post in batch.posts):
            raise Unavailable(
                f"this machine's clock says {iso_time(now)}, but the source's says"
                f" {iso_time(int(now + lead))}; nothing is collected until the clock is set"
            )
    elif went_back and (
        lead is not None or not crawl_sources.posts_after(connection, context.name, now, 1)
    ):
        log.warning("%s: the clock was ahead, so the times noted then are taken back", context.name)
        rewinding.rewind(connection, context.name, context.now)
        # The source made this batch before the rewinding, perhaps from stored posts.
        for post in batch.posts:
            post.last_seen = post.last_seen and min(post.last_seen, context.now)
    rewinding.note(connection, context.name, now)

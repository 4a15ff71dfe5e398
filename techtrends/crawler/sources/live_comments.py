"""Hacker News's comments in a round: the new ones, and those that may have changed."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice

from techtrends.crawler.sources.algolia import LAG_SECONDS, Algolia
from techtrends.crawler.sources.base import Batch, Context
from techtrends.crawler.sources.firebase import ATTEMPTS, Firebase, Items
from techtrends.crawler.sources.rechecks import CommentRechecks
from techtrends.crawler.sources.setbacks import Setbacks
from techtrends.formats import fields
from techtrends.formats.sites import hackernews
from techtrends.model import Comment, Period
from techtrends.settings.crawl import HackerNewsSettings
from techtrends.store import comments, coverage
from techtrends.times import DAY, YEAR
from techtrends.timespans import missing

# The highest id that was read, and the latest time among the items up to it.
_READ = "comments.read"
# For each id that was null or had no text yet, how often.
_AWAITED = "comments.awaited"
# Comments before this time have been read since their author could last change them.
_SETTLED = "comments.settled"
# From this time on, rounds leave no gap.
_SINCE = "comments.since"

EDITING_SECONDS = 2 * 3600
# About nine hours of the site. A longer outage is left to Algolia, which gives a day in 11 replies.
_MOST_ITEMS = 5000
_FIRST_ITEMS = 300
_MOST_SEARCHES = 100
# An older gap is left to the backfill, which watches the disk.
_LONGEST_REFILL_SECONDS = 30 * DAY


class LiveComments:
    """Ids rise with time, so a few cursors do the work of a schedule for each comment."""

    def __init__(
        self, context: Context, settings: HackerNewsSettings, firebase: Firebase, algolia: Algolia
    ) -> None:
        self._context, self._settings = context, settings
        self._firebase, self._algolia = firebase, algolia
        self._just_read: set[str] = set()

    def collect(self, setbacks: Setbacks, at_hand: Items) -> Iterator[Batch]:
        with setbacks.part("new comments could not be read"):
            yield from self._new(at_hand)
        with setbacks.part("stored comments could not be checked for changes"):
            yield from self._settle()
            yield from self._recheck()
        with setbacks.part("the comments that were missed could not be refilled"):
            yield from islice(self._refill(), _MOST_SEARCHES)

    def _new(self, at_hand: Items) -> Iterator[Batch]:
        context, highest = self._context, self._firebase.highest_id()
        last_id, reached = context.recall(_READ, (0, None))
        if reached is None or highest - last_id > _MOST_ITEMS:
            last_id, reached = max(last_id, highest - _FIRST_ITEMS), None
        new = [str(item_id) for item_id in range(last_id + 1, highest + 1)]
        items = self._firebase.items([*context.recall(_AWAITED, {}), *new], at_hand)
        records, now = items.records, int(time.time())
        times = {
            item_id: moment
            for item_id in new
            if (moment := fields.moment(records.get(item_id, {}).get("time"), now))
        }
        # Nulls above the cursor are asked for in every round, however long the API is behind.
        top = int(max(times, key=int, default=last_id))
        ahead = {item_id for item_id in new if int(item_id) > top}
        batch = self._batch(items, not_awaited=ahead)
        if times and not items.is_outage:
            # An item can be dated long before its neighbours, so no single one marks the start.
            start = reached or max(islice(times.values(), 10))
            newest = max(start, *times.values())
            batch.comment_period = Period(context.name, start, newest + 1, "complete")
            batch.remember[_READ] = (top, newest)
        yield batch
        items.raise_outage()

    def _settle(self) -> Iterator[Batch]:
        context, end = self._context, self._context.now - EDITING_SECONDS
        start = min(context.recall(_SETTLED, end), end)
        with context.db.read() as connection:
            due = comments.sightings(
                connection, context.name, start, end, _MOST_ITEMS, age=EDITING_SECONDS
            )
        items = self._firebase.items(comment.source_id for comment in due)
        batch = self._batch(items)
        if not items.is_outage:
            batch.remember[_SETTLED] = due[-1].time if len(due) == _MOST_ITEMS else end
        yield batch
        items.raise_outage()

    def _recheck(self) -> Iterator[Batch]:
        rechecks = CommentRechecks(self._context, self._settings, self._just_read)
        yield rechecks.begun()
        items = self._firebase.items(rechecks.ids)
        # One that is null has its next turn in the rotation.
        yield self._batch(items, not_awaited=rechecks.ids)
        items.raise_outage()

    def _refill(self) -> Iterator[Batch]:
        """The first round reaches back a day, to the threads of the stories that it found."""
        context = self._context
        since = context.recall_time(_SINCE) or context.now - DAY
        yield Batch(remember={_SINCE: since})
        with context.db.read() as connection:
            done = coverage.complete_spans(connection, context.name, "comments")
        reach = min(_LONGEST_REFILL_SECONDS, int(self._settings.comment_years * YEAR))
        start = max(since, context.now - reach)
        for gap in missing(done, start, context.now - LAG_SECONDS):
            yield from self._algolia.comments(*gap)

    def _batch(self, items: Items, not_awaited: Iterable[str] = ()) -> Batch:
        records = items.records
        self._just_read.update(items.read)
        awaited: dict[str, int] = self._context.recall(_AWAITED, {})
        for item_id in items.read.keys() - set(not_awaited):
            attempts = awaited.pop(item_id, 0) + 1
            is_awaited = item_id not in records or records[item_id].get("text") == "[delayed]"
            if is_awaited and attempts < ATTEMPTS:
                awaited[item_id] = attempts
        return Batch(
            comments=self._comments(items), remember={_AWAITED: awaited}, warning=items.warning
        )

    def _comments(self, items: Items) -> list[Comment]:
        """Only an item's id is guaranteed, so a stored comment supplies its own kind and time."""
        now, records = int(time.time()), items.records
        bare = [key for key, record in records.items() if not record.keys() >= {"type", "time"}]
        with self._context.db.read() as connection:
            for key, stored in comments.find(connection, self._context.name, bare).items():
                if records[key].get("deleted") or records[key].get("dead"):
                    records[key] = {"type": "comment", "time": stored.time} | records[key]
        found = (hackernews.comment(key, record, now, now) for key, record in records.items())
        return [comment for comment in found if comment]

"""Hacker News: the official API for what is live, and Algolia's search for the past."""

import logging
from collections.abc import Collection, Iterator

from techtrends.crawler.sources.algolia import LAG_SECONDS, LONGEST_SILENCE_SECONDS, Algolia
from techtrends.crawler.sources.base import Batch, Context, Source, covered
from techtrends.crawler.sources.firebase import ATTEMPTS, Firebase, Items
from techtrends.crawler.sources.front_page import FrontPage
from techtrends.crawler.sources.hiring_threads import hiring_threads
from techtrends.crawler.sources.live_comments import LiveComments
from techtrends.crawler.sources.rechecks import Rechecks
from techtrends.crawler.sources.setbacks import Setbacks
from techtrends.formats.sites.hackernews import item
from techtrends.settings.crawl import HackerNewsSettings
from techtrends.timespans import joined, missing

log = logging.getLogger(__name__)

# Where the stretches that backfills have finished are remembered.
SEARCHED_POSTS, SEARCHED_COMMENTS = "searched", "searched.comments"
_FRONT_PAGE_SIZE = 30
# Algolia allows 10,000 requests an hour.
_SEARCH_REST_SECONDS = 0.4


class HackerNews(Source):
    Settings = HackerNewsSettings
    settings: HackerNewsSettings

    def __init__(self, settings: HackerNewsSettings, context: Context) -> None:
        super().__init__(settings, context)
        self._firebase = Firebase(context.api, settings.api)
        self._algolia = Algolia(context, settings.search_api, _SEARCH_REST_SECONDS, self._firebase)

    def collect(self) -> Iterator[Batch]:
        context, setbacks = self.context, Setbacks(self.context)
        lists: dict[str, list[str]] = {}
        for name in ("top", "new"):
            with setbacks.part(f"the list of {name} stories could not be read"):
                lists[name] = self._firebase.stories(name)
        top, new = lists.get("top", []), lists.get("new", [])
        listed = list(dict.fromkeys(top + new))
        if setbacks.errors and not listed:
            raise next(iter(setbacks.errors.values()))
        # A post that leaves the lists is read once more: it may have been deleted.
        pending: dict[str, int] = context.recall("pending", {})
        wanted = list(dict.fromkeys([*listed, *context.recall("listed", []), *pending]))
        items = self._firebase.items(wanted)

        batch = self._batch(items)
        batch.remember = {"listed": listed, "pending": {}}
        for item_id in wanted:
            if not isinstance(items.read.get(item_id), dict):
                attempts = pending.get(item_id, 0) + (item_id in items.read)
                if attempts < ATTEMPTS:
                    batch.remember["pending"][item_id] = attempts
        front_page = FrontPage(context, top[:_FRONT_PAGE_SIZE], self.settings.interval_minutes)
        front_page.mark(batch)
        if items.is_outage:
            yield batch
            items.raise_outage()
        if "top" in lists and not top and (front_page.was_seen or len(new) >= _FRONT_PAGE_SIZE):
            batch.problem = "the list of top stories is empty"
        yield batch
        if "new" in lists:
            yield self._coverage([post.time for post in batch.posts if post.source_id in new])
        with setbacks.part("stored posts could not be checked for deletion"):
            yield from self._recheck(set(wanted))
        with setbacks.part("the hours that were missed could not be refilled", if_passing=True):
            yield from self._refill()
        if self.settings.comment_years:
            comments = LiveComments(context, self.settings, self._firebase, self._algolia)
            yield from comments.collect(setbacks, at_hand=items)
        yield setbacks.report()

    def backfill(self, start: int, end: int) -> Iterator[Batch]:
        """Also searches what rounds collected, which brings back any post that they missed."""
        indexed = self.context.now - LAG_SECONDS
        for first, last in missing(self.context.recall(SEARCHED_POSTS, []), start, end):
            for batch in self._algolia.posts(first, last):
                assert batch.period
                span = (batch.period.start, min(batch.period.end, indexed))
                batch.remember[SEARCHED_POSTS] = self.context.with_spans(SEARCHED_POSTS, span)
                yield batch

    def backfill_comments(self, start: int, end: int) -> Iterator[Batch]:
        if not self.settings.comment_years:
            return
        for first, last in missing(self.context.recall(SEARCHED_COMMENTS, []), start, end):
            for batch in self._algolia.comments(first, last):
                if period := batch.comment_period:
                    searched = self.context.with_spans(
                        SEARCHED_COMMENTS, (period.start, period.end)
                    )
                    batch.remember[SEARCHED_COMMENTS] = searched
                yield batch

    def backfill_hiring(self) -> Iterator[Batch]:
        return hiring_threads(self.context, self._algolia)

    def _coverage(self, times: list[int]) -> Batch:
        """Before the oldest of the new stories there may be a gap."""
        context, reached = self.context, self.context.recall_time("newest")
        batch = covered(context, "the list of new stories", times, LONGEST_SILENCE_SECONDS)
        if times and reached is not None and reached < min(times):
            gap = (reached, min(times) + 1)
            batch.remember["gaps"] = context.with_spans("gaps", gap)
        return batch

    def _refill(self) -> Iterator[Batch]:
        gaps = self.context.recall("gaps", [])
        while gaps:
            start, end = gaps.pop()
            end = min(end, self.context.now)
            log.info("hackernews: refilling %.1f hours that were missed", (end - start) / 3600)
            for batch in self._algolia.posts(start, end):
                assert batch.period
                batch.remember["gaps"] = joined([*gaps, (start, batch.period.start)])
                yield batch
            yield Batch(remember={"gaps": list(gaps)})

    def _recheck(self, just_read: Collection[str]) -> Iterator[Batch]:
        rechecks = Rechecks(self.context, self.settings, just_read)
        yield rechecks.begun()
        items = self._firebase.items(rechecks.ids)
        yield self._batch(items)
        items.raise_outage()

    def _batch(self, items: Items) -> Batch:
        now = self.context.now
        batch = Batch.of(item(key, record, now, now) for key, record in items.records.items())
        batch.warning = items.warning
        return batch

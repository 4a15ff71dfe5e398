"""Hacker News: the official API for what is live, and Algolia's search for the past."""

import logging
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from techtrends.crawler.failures import FetchError
from techtrends.crawler.sources import algolia
from techtrends.crawler.sources.base import Batch, Source, covered
from techtrends.crawler.sources.front_page import FrontPage
from techtrends.crawler.sources.rechecks import Rechecks
from techtrends.crawler.sources.setbacks import Setbacks
from techtrends.crawler.sources.spans import joined, missing
from techtrends.formats.sites.hackernews import item
from techtrends.settings.crawl import HackerNewsSettings

log = logging.getLogger(__name__)

_FRONT_PAGE_SIZE = 30
_LIST_SIZE = 500
_CONNECTIONS = 8
_ATTEMPTS = 5
_FAILURES_BEFORE_STOPPING = 8
# Algolia allows 10,000 requests an hour.
_SEARCH_REST_SECONDS = 0.4
# Algolia may not have indexed the very latest posts yet.
_SEARCH_LAG_SECONDS = 600
# The site is never quiet for this long; a list with nothing newer has stalled.
_LONGEST_SILENCE_SECONDS = 3600


class _Items(NamedTuple):
    """A few failing items count as null. Many are an outage, which leaves them out of `read`."""

    read: dict[str, Any]
    failure: FetchError | None
    is_outage: bool


class HackerNews(Source):
    Settings = HackerNewsSettings
    settings: HackerNewsSettings

    def collect(self) -> Iterator[Batch]:
        context, setbacks = self.context, Setbacks(self.context)
        lists: dict[str, list[str]] = {}
        for name in ("top", "new"):
            with setbacks.part(f"the list of {name} stories could not be read"):
                lists[name] = self._list(f"{name}stories")
        top, new = lists.get("top", []), lists.get("new", [])
        listed = list(dict.fromkeys(top + new))
        if setbacks.errors and not listed:
            raise next(iter(setbacks.errors.values()))
        # A post that leaves the lists is read once more: it may have been deleted.
        pending: dict[str, int] = context.recall("pending", {})
        wanted = list(dict.fromkeys([*listed, *context.recall("listed", []), *pending]))
        items = self._items(wanted)

        batch = self._batch(items)
        batch.remember = {"listed": listed, "pending": {}}
        for item_id in wanted:
            if not isinstance(items.read.get(item_id), dict):
                attempts = pending.get(item_id, 0) + (item_id in items.read)
                if attempts < _ATTEMPTS:
                    batch.remember["pending"][item_id] = attempts
        front_page = FrontPage(context, top[:_FRONT_PAGE_SIZE], self.settings.interval_minutes)
        front_page.mark(batch)
        if items.failure and items.is_outage:
            yield batch
            raise items.failure
        if "top" in lists and not top and (front_page.was_seen or len(new) >= _FRONT_PAGE_SIZE):
            batch.problem = "the list of top stories is empty"
        yield batch
        if "new" in lists:
            yield self._coverage([post.time for post in batch.posts if post.source_id in new])
        with setbacks.part("stored posts could not be checked for deletion"):
            yield from self._recheck(set(wanted))
        with setbacks.part("the hours that were missed could not be refilled", if_passing=True):
            yield from self._refill()
        yield setbacks.report()

    def backfill(self, start: int, end: int) -> Iterator[Batch]:
        """Also searches what rounds collected, which brings back any post that they missed."""
        indexed = self.context.now - _SEARCH_LAG_SECONDS
        for first, last in missing(self.context.recall("searched", []), start, end):
            for batch in self._search(first, last):
                assert batch.period
                span = (batch.period.start, min(batch.period.end, indexed))
                batch.remember["searched"] = joined([*self.context.recall("searched", []), span])
                yield batch

    def _coverage(self, times: list[int]) -> Batch:
        """Before the oldest of the new stories there may be a gap."""
        context, reached = self.context, self.context.recall_time("newest")
        batch = covered(context, "the list of new stories", times, _LONGEST_SILENCE_SECONDS)
        if times and reached is not None and reached < min(times):
            gap = (reached, min(times) + 1)
            batch.remember["gaps"] = joined([*context.recall("gaps", []), gap])
        return batch

    def _refill(self) -> Iterator[Batch]:
        gaps = self.context.recall("gaps", [])
        while gaps:
            start, end = gaps.pop()
            end = min(end, self.context.now)
            log.info("hackernews: refilling %.1f hours that were missed", (end - start) / 3600)
            for batch in self._search(start, end):
                assert batch.period
                batch.remember["gaps"] = joined([*gaps, (start, batch.period.start)])
                yield batch
            yield Batch(remember={"gaps": list(gaps)})

    def _recheck(self, just_read: Collection[str]) -> Iterator[Batch]:
        rechecks = Rechecks(self.context, self.settings, just_read)
        yield rechecks.begun()
        # An imported post's id may be any text, and must not become a path.
        items = self._items([item_id for item_id in rechecks.ids if item_id.isdecimal()])
        yield self._batch(items)
        if items.failure and items.is_outage:
            raise items.failure

    def _search(self, start: int, end: int) -> Iterator[Batch]:
        api = self.settings.search_api
        return algolia.search(self.context, api, _SEARCH_REST_SECONDS, start, end)

    def _list(self, name: str) -> list[str]:
        ids = self.context.api.json(f"{self.settings.api}/{name}.json", shape=list)
        return [str(item_id) for item_id in ids[:_LIST_SIZE] if type(item_id) is int]

    def _items(self, ids: Sequence[str]) -> _Items:
        items: dict[str, Any] = {}
        failures: dict[str, FetchError] = {}

        def read(item_id: str) -> None:
            if len(failures) < _FAILURES_BEFORE_STOPPING:
                try:
                    items[item_id] = self.context.api.json(
                        f"{self.settings.api}/item/{item_id}.json"
                    )
                except FetchError as error:
                    failures[item_id] = error

        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            list(pool.map(read, ids))
        is_outage = len(failures) >= _FAILURES_BEFORE_STOPPING
        if not is_outage:
            items |= dict.fromkeys(failures)
        in_order = {item_id: items[item_id] for item_id in ids if item_id in items}
        return _Items(in_order, next(iter(failures.values()), None), is_outage)

    def _batch(self, items: _Items) -> Batch:
        now = self.context.now
        batch = Batch.of(
            item(item_id, record, now, now)
            for item_id, record in items.read.items()
            if isinstance(record, dict)
        )
        if items.failure:
            batch.warning = f"an item could not be read: {items.failure}"
        return batch

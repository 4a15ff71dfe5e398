"""Hacker News: the official API for what is live, and Algolia's search for the past."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from techtrends.crawler import fields
from techtrends.crawler.api import expect
from techtrends.crawler.failures import FetchError
from techtrends.crawler.sources.base import Batch, Source
from techtrends.crawler.sources.front_page import FrontPage
from techtrends.crawler.sources.spans import Found, joined, missing, walk_back
from techtrends.model import Observation, Period
from techtrends.settings.crawl import HackerNewsSettings

log = logging.getLogger(__name__)

_FRONT_PAGE_SIZE = 30
_LIST_SIZE = 500
_CONNECTIONS = 8
_ATTEMPTS = 5
_FAILURES_BEFORE_STOPPING = 8
_SEARCH_CAP = 1000
# Algolia allows 10,000 requests an hour.
_SEARCH_REST_SECONDS = 0.4
# Algolia may not have indexed the very latest posts yet.
_SEARCH_LAG_SECONDS = 600
# The site is never quiet for this long; a list with nothing newer has stalled.
_LONGEST_SILENCE_SECONDS = 3600


class HackerNews(Source):
    Settings = HackerNewsSettings
    settings: HackerNewsSettings

    def collect(self) -> Iterator[Batch]:
        context = self.context
        top, new = self._list("topstories"), self._list("newstories")
        listed = list(dict.fromkeys(top + new))
        # A post that leaves the lists is read once more: it may have been deleted.
        pending: dict[str, int] = context.recall("pending", {})
        wanted = list(dict.fromkeys([*listed, *context.recall("listed", []), *pending]))
        due = [item_id for item_id in wanted if pending.get(item_id, 0) < _ATTEMPTS]
        items, failure = self._items(due)
        known = context.known(items)

        front_page = FrontPage(context, top[:_FRONT_PAGE_SIZE], self.settings.interval_minutes)
        batch = Batch(remember={"listed": listed, "pending": {}, **front_page.memory})
        for item_id in wanted:
            item = items.get(item_id)
            if not isinstance(item, dict):
                attempts = pending.get(item_id, 0) + (item_id in items)
                if attempts < _ATTEMPTS or item_id in listed:
                    batch.remember["pending"][item_id] = attempts
            elif item.get("dead") or item.get("deleted"):
                # A post that arrives dead may yet be vouched for, so it gets no tombstone.
                if item.get("deleted") or item_id in known:
                    batch.removed.append(item_id)
            elif post := self._from_item(item_id, item):
                front_page.mark(post)
                batch.posts.append(post)
        if failure is None:
            self._note_coverage(batch, set(new))
        yield batch
        if failure:
            raise failure
        yield from self._refill()

    def backfill(self, start: int, end: int) -> Iterator[Batch]:
        """Also searches what rounds collected, which brings back any post that they missed."""
        done, indexed = self.context.recall("searched", []), self.context.now - _SEARCH_LAG_SECONDS
        for first, last in missing(done, start, end):
            for batch in self._search(first, last):
                assert batch.period
                done = joined([*done, (batch.period.start, min(last, indexed))])
                batch.remember["searched"] = done
                yield batch

    def _note_coverage(self, batch: Batch, new: set[str]) -> None:
        """The list of new posts is complete back to its oldest; before that there may be a gap."""
        times = [post.time for post in batch.posts if post.source_id in new]
        if not times:
            return
        oldest, reached = min(times), self.context.recall("newest")
        end = min(self.context.now, max(times) + _LONGEST_SILENCE_SECONDS) + 1
        batch.period = Period(self.context.name, oldest, end, "complete")
        batch.remember["newest"] = max(*times, reached or 0)
        if reached is not None and reached < oldest:
            gaps = [*self.context.recall("gaps", []), (reached, oldest + 1)]
            batch.remember["gaps"] = joined(gaps)

    def _refill(self) -> Iterator[Batch]:
        gaps = self.context.recall("gaps", [])
        while gaps:
            start, end = gaps.pop()
            log.info("hackernews: refilling %.1f hours that were missed", (end - start) / 3600)
            for batch in self._search(start, end):
                assert batch.period
                batch.remember["gaps"] = joined([*gaps, (start, batch.period.start)])
                yield batch

    def _list(self, name: str) -> list[str]:
        ids = expect(self.context.api.json(f"{self.settings.api}/{name}.json"), list, name)
        return [str(item_id) for item_id in ids[:_LIST_SIZE] if type(item_id) is int]

    def _items(self, ids: Sequence[str]) -> tuple[dict[str, Any], FetchError | None]:
        """The items that were asked for, and the first failure among them.

        A few failing items count as null, so that one cannot fail every round for ever. Many are
        an outage, which uses up none of their attempts.
        """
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
        if len(failures) < _FAILURES_BEFORE_STOPPING:
            items |= dict.fromkeys(failures)
        return items, next(iter(failures.values()), None)

    def _search(self, start: int, end: int) -> Iterator[Batch]:
        for hits, span in walk_back(self._ask_algolia, start, end):
            posts = [post for hit in hits if (post := self._from_hit(hit))]
            yield Batch(posts, period=Period(self.context.name, *span, "complete"))

    def _ask_algolia(self, start: int, end: int) -> Found:
        reply = self.context.api.json(
            f"{self.settings.search_api}/search_by_date",
            params={
                "tags": "story",
                "numericFilters": f"created_at_i>={start},created_at_i<={end - 1}",
                "hitsPerPage": _SEARCH_CAP,
            },
            rest=_SEARCH_REST_SECONDS,
        )
        hits = expect(expect(reply, dict, "hits").get("hits"), list, "hits")
        total = fields.number(reply.get("nbHits")) or 0
        return Found(
            [(fields.number(hit.get("created_at_i")) or 0, hit) for hit in fields.records(hits)],
            # The total may be an estimate, so it is not believed of an empty reply.
            has_more=len(hits) >= _SEARCH_CAP or 0 < len(hits) < total,
        )

    def _from_hit(self, hit: dict[str, Any]) -> Observation | None:
        item_id = fields.number(hit.get("objectID"))
        item = {
            "title": hit.get("title"),
            "time": hit.get("created_at_i"),
            "url": hit.get("url"),
            "score": hit.get("points"),
            "descendants": hit.get("num_comments"),
            "text": hit.get("story_text"),
            "by": hit.get("author"),
        }
        return self._from_item(str(item_id), item) if item_id else None

    def _from_item(self, item_id: str, item: dict[str, Any]) -> Observation | None:
        now = self.context.now
        title, time = fields.escaped_line(item.get("title")), fields.moment(item.get("time"), now)
        if not title or not time or item.get("type") in ("comment", "pollopt"):
            return None
        return Observation(
            self.context.name,
            item_id,
            title,
            time,
            url=fields.address(item.get("url")),
            votes=fields.number(item.get("score")),
            comments=fields.number(item.get("descendants")),
            body=fields.html_text(item.get("text")),
            author=fields.line(item.get("by")),
            discussion=f"https://news.ycombinator.com/item?id={item_id}",
            first_seen=now,
            last_seen=now,
        )

"""Blogs and news sites, through their RSS, Atom and JSON feeds."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from techtrends.crawler import fields
from techtrends.crawler.failures import FetchError
from techtrends.crawler.feeds import subscriptions
from techtrends.crawler.feeds.entries import Entry
from techtrends.crawler.feeds.identity import Trace, identify
from techtrends.crawler.feeds.reader import read_feed
from techtrends.crawler.feeds.subscriptions import key_of, site_name
from techtrends.crawler.sources.base import Batch, Source
from techtrends.errors import Unavailable
from techtrends.model import Observation, Period
from techtrends.settings.crawl import FeedsSettings

_WORKERS = 8
_FAILURES_NAMED = 3


class _Result(NamedTuple):
    batch: Batch
    failure: str | None = None
    # The time back to which nothing of this feed is missing.
    since: int = 0
    is_first_read: bool = False


class Feeds(Source):
    Settings = FeedsSettings
    settings: FeedsSettings

    def collect(self) -> Iterator[Batch]:
        with self.context.db.read() as connection:
            urls = list(subscriptions.subscribed(connection, self.settings))
        failures: list[str] = []
        since: dict[bool, list[int]] = {True: [], False: []}
        with ThreadPoolExecutor(_WORKERS) as pool:
            for result in pool.map(self._try, urls):
                yield result.batch
                if result.failure:
                    failures.append(result.failure)
                else:
                    since[result.is_first_read].append(result.since)

        named = "; ".join(failures[:_FAILURES_NAMED])
        summary = f"{len(failures)} of {len(urls)} feeds failed: {named}" if failures else None
        # Some feed in a long list is always down, and that is no outage of the source.
        if 2 * len(failures) > len(urls):
            raise Unavailable(summary)
        if urls:
            start = max(since[False] or since[True])
            period = Period(self.context.name, start, self.context.now + 1, "listing")
            yield Batch(period=period, warning=summary)

    def _try(self, url: str) -> _Result:
        state = self.context.recall(key_of(url), {})
        try:
            return self._read(url, state)
        except FetchError as error:
            failure = str(error)
        except Exception as error:
            # Whatever one odd document does to a parser, the other feeds are still read.
            failure = f"the feed of {site_name(url)} could not be read ({type(error).__name__})"
        # A feed found through its site's page is looked for again.
        state = {**state, "address": None, "error": failure}
        return _Result(Batch(remember={key_of(url): state}), failure)

    def _read(self, url: str, state: dict[str, Any]) -> _Result:
        now, last_read = self.context.now, state.get("read")
        conditions = {} if state.get("error") else state.get("conditions", {})
        reading = read_feed(self.context.fetcher, url, state.get("address") or url, conditions)
        traces = [Trace(*trace) for trace in state.get("entries", [])]
        posts, since = [], last_read or now
        if reading.entries:
            earlier_ids = {trace.post_id for trace in traces}
            entries, traces = identify(reading.entries, traces, site_name(url))
            posts = self._posts(entries, site_name(url))
            if earlier_ids.isdisjoint(entries):
                # The feed has rolled over since it was last read, so older entries may be lost.
                since = min(post.time for post in posts)
        state = {
            "address": None if reading.address == url else reading.address,
            "conditions": reading.conditions,
            "entries": [list(trace) for trace in traces],
            "read": now,
        }
        return _Result(Batch(posts, remember={key_of(url): state}), None, since, last_read is None)

    def _posts(self, entries: dict[str, Entry], site: str) -> list[Observation]:
        now, known = self.context.now, self.context.known(entries)
        return [
            Observation(
                self.context.name,
                post_id,
                entry.title,
                # The first date stands: an edit must not move a post, nor a guess drift.
                known[post_id].time if post_id in known else fields.moment(entry.date, now) or now,
                url=entry.link,
                channel=known[post_id].channel if post_id in known else site,
                body=entry.body,
                author=entry.author,
                discussion=entry.discussion,
                first_seen=now,
                last_seen=now,
            )
            for post_id, entry in entries.items()
        ]

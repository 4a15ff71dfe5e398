"""Blogs and news sites, through their RSS, Atom and JSON feeds."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from techtrends.crawler.failures import FetchError
from techtrends.crawler.feeds import dating, hints, schedule, subscriptions
from techtrends.crawler.feeds.entries import FeedEntry
from techtrends.crawler.feeds.health import name_failures
from techtrends.crawler.feeds.identity import Trace, identify
from techtrends.crawler.feeds.reader import FeedReader
from techtrends.crawler.feeds.schedule import FeedState
from techtrends.crawler.feeds.subscriptions import key_of, site_name
from techtrends.crawler.sources.base import Batch, Source
from techtrends.errors import Unavailable
from techtrends.formats import fields
from techtrends.model import Observation, Period
from techtrends.settings.crawl import FeedsSettings

_WORKERS = 8
# The times up to which the last rounds accounted for. Two, as one may be from a wrong clock.
_ACCOUNTED = "accounted"


class _Result(NamedTuple):
    state: FeedState
    posts: list[Observation]
    # Where the feed has no entry that it had before: how far back its entries go.
    reaches_back_to: int | None = None


class Feeds(Source):
    Settings = FeedsSettings
    settings: FeedsSettings

    def collect(self) -> Iterator[Batch]:
        now = self.context.now
        with self.context.db.read() as connection:
            before = subscriptions.states(connection, self.settings)
        due = {url: state for url, state in before.items() if schedule.next_time(state, now) == now}
        states, reaches = dict(before), {}
        with ThreadPoolExecutor(_WORKERS) as pool:
            for url, result in zip(due, pool.map(self._try, due, due.values()), strict=True):
                states[url], redated = self._redate(result.state, result.posts)
                if result.reaches_back_to:
                    reaches[url] = result.reaches_back_to
                yield Batch(redated, remember={key_of(url): vars(states[url])})
        if not states:
            return

        failing = {url: state for url, state in states.items() if state.error}
        summary = f"{len(failing)} of {len(states)} feeds failed: {name_failures(failing)}"
        start, earlier = self._start_of_period(before, reaches)
        # Some feed in a long list is always down, and that is no outage of the source.
        if 2 * len(failing) >= len(states):
            if any(state.read for state in states.values()):
                yield Batch(remember={_ACCOUNTED: [earlier, start]})
            raise Unavailable(summary)
        yield Batch(
            period=Period(self.context.name, start, now + 1, "listing"),
            remember={_ACCOUNTED: [earlier, now]},
            warning=summary if failing.keys() & due else None,
        )

    def _start_of_period(
        self, before: dict[str, FeedState], reaches: dict[str, int]
    ) -> tuple[int, int]:
        """Since when nothing is missing, and the last time that is already accounted for.

        A feed that was not due leaves no gap: its entries come with its next reading.
        """
        now = self.context.now
        reads = {url: state.read for url, state in before.items() if state.read is not None}
        if not reads:
            start = max(reaches.values(), default=now)
            return start, start
        ends = self.context.recall(_ACCOUNTED) or [max(reads.values())]
        if min(ends) > now:
            # The clock has gone back, so this round vouches for nothing.
            return now + 1, max(ends)
        accounted = max(end for end in ends if end <= now)
        return max([accounted, *(reaches[url] for url in reaches.keys() & reads)]), accounted

    def _try(self, url: str, state: FeedState) -> _Result:
        reader, is_gone = FeedReader(self.context.fetcher, url), False
        try:
            return self._read(reader, url, state)
        except FetchError as error:
            failure, is_gone = str(error), error.status == 410
        except Exception as error:
            # Whatever one odd document does to a parser, the other feeds are still read.
            failure = f"it could not be read ({type(error).__name__})"
        resume_at = int(reader.resume_at) + 1 if reader.resume_at > time.time() else 0
        failed = schedule.after_failure(state, self.context.now, failure, resume_at, is_gone)
        return _Result(failed, [])

    def _read(self, reader: FeedReader, url: str, state: FeedState) -> _Result:
        now = self.context.now
        address, conditions, reply, document = reader.read(state)
        lifetime = hints.lifetime_of(reply, now)
        state = replace(
            state,
            address=None if address == url else address,
            conditions=conditions,
            hints=list(document.hints) if document else state.hints,
            lifetime=state.lifetime if lifetime is None and not document else lifetime or 0,
        )
        result = _Result(state, [])
        if document and document.entries:
            result = self._take(document.entries, site_name(url), state)
        pause = int(reply.retry_after(now) or 0)
        age = fields.count(reply.headers.get("Age")) or 0
        return result._replace(state=schedule.after_success(result.state, now, age, pause))

    def _take(self, listed: list[FeedEntry], site: str, state: FeedState) -> _Result:
        now, earlier = self.context.now, [Trace(*trace) for trace in state.entries]
        entries, traces = identify(listed, earlier, site)
        known = self.context.known(entries)
        times, new_guesses = dating.date_entries(entries, known, now, state.read)
        posts = [
            Observation(
                self.context.name,
                post_id,
                entry.title,
                times[post_id],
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
        stated = {key: fields.moment(entry.date, now) for key, entry in entries.items()}
        guesses = state.guesses | new_guesses
        still_guessed = (trace.post_id for trace in traces if trace.post_id in guesses)
        state = replace(
            state,
            entries=[list(trace) for trace in traces],
            guesses={
                key: guesses[key] for key in still_guessed if stated.get(key) != times.get(key, 0)
            },
        )
        seen_before = sum(trace.post_id in entries for trace in earlier)
        if earlier:
            state = schedule.after_turnover(state, now, len(entries), seen_before)
        oldest = min(date or now for date in stated.values())
        return _Result(state, posts, None if seen_before else oldest)

    def _redate(
        self, state: FeedState, posts: list[Observation]
    ) -> tuple[FeedState, list[Observation]]:
        """Adds the posts whose guessed date the clock has overturned, listed or not."""
        by_id, guesses = {post.source_id: post for post in posts}, dict(state.guesses)
        now, lead = self.context.now, self.context.fetcher.http.clock_lead()
        for post_id, post in self.context.known(guesses).items():
            best, guesses[post_id] = dating.reconsider(guesses[post_id], now, lead)
            if best != post.time:
                # With its own `last_seen`, since an observation that seems older would be ignored.
                by_id[post_id] = replace(
                    by_id.get(post_id, post), time=best, last_seen=post.last_seen
                )
        return replace(state, guesses=guesses), list(by_id.values())

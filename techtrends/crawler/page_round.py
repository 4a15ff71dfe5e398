"""The second half of a round: fetching the pages that posts link to, for a bounded time."""

import logging
import time
from collections import Counter
from contextlib import closing, suppress

from techtrends.crawler import disk
from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.fetcher import FetchedPage, Fetcher
from techtrends.crawler.frontier import fetch_many
from techtrends.crawler.http import host_of
from techtrends.preprocess.markup import slim_html
from techtrends.store import crawl_queue, crawl_sources
from techtrends.store.crawl_queue import Wanted
from techtrends.store.state import Key
from techtrends.times import DAY
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# After each passing failure; the first is simply the next round. Then the link is given up on.
RETRY_SECONDS = (0, 1800, 4 * 3600, 24 * 3600)
_LINKS_AT_ONCE = 10_000
_SAVE_EVERY_SECONDS = 0.5
_RULES_KEY = Key[object]("fetch.rules", None)


class PageRound:
    """Any daemon fetches any post's page, so imported posts get theirs too."""

    def __init__(self, workspace: Workspace, fetcher: Fetcher, holder: str) -> None:
        self._workspace, self._fetcher, self._holder = workspace, fetcher, holder
        self._db, self._settings = workspace.db, workspace.settings.fetch
        self._oldest = int(time.time() - self._settings.max_age_days * DAY)
        self._deadline = time.monotonic() + self._settings.round_seconds
        self._tried: set[int] = set()
        self._stored = self._failed = 0

    def run(self) -> None:
        self._prepare()
        # At first no more of one host than it could serve, so that it crowds out no other.
        per_host = self._settings.round_seconds / max(self._settings.host_delay_seconds, 0.01)
        try:
            while time.monotonic() < self._deadline and self._has_room():
                if not (links := self._take(per_host)):
                    break
                self._fetch(links)
                per_host *= 10
        finally:
            with self._db.write() as connection:
                crawl_queue.release(connection, self._holder)
                if self._stored:
                    crawl_sources.ask_for_update(connection)
        self._fetcher.hosts.forget_idle()
        if self._stored or self._failed:
            log.info("%s: %d pages fetched, %d not", self._holder, self._stored, self._failed)

    def _prepare(self) -> None:
        rules = self._settings.model_dump(
            mode="json", include={"allow_loopback", "max_bytes", "skip_extensions", "skip_sites"}
        )
        with self._db.write() as connection:
            # Links held by a run that was killed.
            crawl_queue.release(connection, self._holder)
            if _RULES_KEY.get(connection) != rules:
                _RULES_KEY.put(connection, rules)
                crawl_queue.forget_failures(
                    connection, (Reason.SKIPPED, Reason.PRIVATE_ADDRESS, Reason.TOO_LARGE)
                )

    def _has_room(self) -> bool:
        if disk.has_room(self._workspace.settings):
            return True
        log.error("Fetching is paused: under %g GB of disk is free.", self._settings.min_free_gb)
        self._deadline = 0
        return False

    def _take(self, per_host: float) -> list[Wanted]:
        """Reserve the best links that this round has not had yet."""
        now = int(time.time())
        chosen: dict[int, Wanted] = {}
        counts: Counter[str] = Counter()
        with self._db.read() as connection:
            for link in crawl_queue.due(connection, self._oldest, now):
                host = ""
                with suppress(ValueError):
                    host = host_of(link.url)
                if link.link_id not in self._tried and counts[host] <= per_host:
                    counts[host] += 1
                    chosen[link.link_id] = link
                    self._tried.add(link.link_id)
                    if len(chosen) == _LINKS_AT_ONCE:
                        break
        until = now + int(self._deadline - time.monotonic() + 3 * self._settings.timeout_seconds)
        with self._db.write() as connection:
            held = crawl_queue.hold(connection, chosen, self._holder, now, until)
        return [link for link in chosen.values() if link.link_id in held]

    def _fetch(self, links: list[Wanted]) -> None:
        urls, seconds = [link.url for link in links], self._deadline - time.monotonic()
        unsaved: dict[int, str | FetchError] = {}
        saved_at = time.monotonic()
        with closing(fetch_many(self._fetcher, urls, seconds)) as outcomes:
            for position, outcome in outcomes:
                link_id = links[position].link_id
                unsaved[link_id] = (
                    slim_html(outcome.html) if isinstance(outcome, FetchedPage) else outcome
                )
                if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                    self._save(unsaved)
                    unsaved, saved_at = {}, time.monotonic()
                    if not self._has_room():
                        break
        self._save(unsaved)

    def _save(self, outcomes: dict[int, str | FetchError]) -> None:
        now = int(time.time())
        with self._db.write() as connection:
            for link_id, outcome in outcomes.items():
                if isinstance(outcome, str):
                    self._stored += 1
                    crawl_queue.save_page(connection, link_id, outcome, self._oldest, now)
                    continue
                self._failed += 1
                earlier = crawl_queue.attempts(connection, link_id)
                again = outcome.may_pass and earlier < len(RETRY_SECONDS)
                retry_at = now + RETRY_SECONDS[earlier] if again else None
                failure = crawl_queue.Failure(
                    earlier + 1, now, retry_at, outcome.reason.value, str(outcome)
                )
                crawl_queue.save_failure(connection, link_id, failure)

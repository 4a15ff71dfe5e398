"""How collection is going, for `status`. Nothing here names a secret or a path."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from techtrends.crawler.disk import Disk, disk
from techtrends.crawler.history import History, history
from techtrends.crawler.sources import registry
from techtrends.settings.crawl import HackerNewsSettings, SourceSettings
from techtrends.settings.root import Settings
from techtrends.store import crawl_queue, crawl_sources, posts
from techtrends.times import DAY, iso_time
from techtrends.workspace import Workspace

NO_SOURCE_NOTICE = (
    "No source can be reached, so there is nothing to show yet. TechTrends keeps trying."
    " Meanwhile `techtrends import FILE` loads posts from a file, and `techtrends demo` shows a"
    " made-up example offline."
)
# A source has stopped once it has missed this many rounds, and a catch-up would have ended.
_MISSED_ROUNDS = 4
_LEAST_PATIENCE_SECONDS = 6 * 3600

Health = dict[str, Any]


@dataclass
class SourceHealth:
    name: str
    enabled: bool
    # "ok", "failing", "stopped" (its rounds are long overdue), "waiting" (for the first) or "off".
    state: str
    last_round: str | None
    last_success: str | None
    last_error: str | None
    last_error_time: str | None
    # Links of this source's recent posts whose pages are still to fetch.
    backlog: int
    history: History | None
    comment_history: History | None


@dataclass
class CrawlStatus:
    sources: list[SourceHealth]
    being_collected: frozenset[str]
    # Of the enabled sources that have had a round.
    first_rounds: dict[str, int]
    last_rounds: dict[str, int]
    # Also counts imported posts of other sources.
    backlog: int
    pages_not_fetched: dict[str, int]
    disk: Disk
    # What to tell a reader who faces an empty site because every source fails.
    notice: str | None


def _iso(seconds: int | None) -> str | None:
    return None if seconds is None else iso_time(seconds)


def notice(workspace: Workspace) -> str | None:
    names = registry.enabled(workspace.settings.sources)
    with workspace.db.read() as connection:
        if posts.newest_id(connection):
            return None
        facts = [crawl_sources.health(connection, name) for name in names]
    all_tried = all("failing" in known for known in facts)
    return NO_SOURCE_NOTICE if all_tried and any(known["failing"] for known in facts) else None


def _last_round(facts: Health) -> int | None:
    """None for a source that was only imported or backfilled, or whose first round still runs."""
    times = [facts[key] for key in ("last_success", "last_error_time") if key in facts]
    return max(times, default=None) if "collecting" in facts else None


def _healths(connection: Connection, settings: Settings) -> dict[str, Health]:
    names = registry.configured(settings.sources)
    return {name: crawl_sources.health(connection, name) for name in names}


def being_collected(workspace: Workspace) -> frozenset[str]:
    """The enabled sources that have been crawled, and so are expected to reach today."""
    with workspace.db.read() as connection:
        healths = _healths(connection, workspace.settings)
    names = registry.enabled(workspace.settings.sources)
    return frozenset(
        name for name in names if {"collecting", "last_success"} <= healths[name].keys()
    )


def _state(source: SourceSettings, facts: Health, crawled_since: int, now: int) -> str:
    if not source.enabled:
        return "off"
    patience = max(_LEAST_PATIENCE_SECONDS, _MISSED_ROUNDS * 60 * source.interval_minutes)
    if now - (_last_round(facts) or facts.get("first_round") or crawled_since) > patience:
        return "stopped"
    if facts.get("failing"):
        return "failing"
    return "ok" if "last_success" in facts else "waiting"


def crawl_status(workspace: Workspace, now: int) -> CrawlStatus:
    settings, sources = workspace.settings, []
    with workspace.db.read() as connection:
        backlog = crawl_queue.backlog(connection, int(now - settings.fetch.max_age_days * DAY), now)
        not_fetched = crawl_queue.failure_counts(connection)
        healths = _healths(connection, settings)
        of_posts = history(connection, settings.sources.hackernews, now, "posts")
        of_comments = history(connection, settings.sources.hackernews, now, "comments")
    last_rounds = {
        name: time
        for name in registry.enabled(settings.sources)
        if (time := _last_round(healths[name]))
    }
    first_rounds = {
        name: min(healths[name].get("first_round", last), last)
        for name, last in last_rounds.items()
    }
    crawled_since = min(first_rounds.values(), default=now)
    for name, source in registry.configured(settings.sources).items():
        facts, has_history = healths[name], isinstance(source, HackerNewsSettings)
        sources.append(
            SourceHealth(
                name,
                source.enabled,
                _state(source, facts, crawled_since, now),
                _iso(_last_round(facts)),
                _iso(facts.get("last_success")),
                facts.get("last_error"),
                _iso(facts.get("last_error_time")),
                backlog.get(name, 0),
                of_posts if has_history else None,
                of_comments if has_history else None,
            )
        )
    return CrawlStatus(
        sources,
        being_collected(workspace),
        first_rounds,
        last_rounds,
        sum(backlog.values()),
        not_fetched,
        disk(workspace, now),
        notice(workspace),
    )

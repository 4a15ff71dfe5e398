"""The health of an installation. It is public, so it names no path and no credential."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar

from techtrends.analysis.trends.coverage import runs
from techtrends.answers.checks import CHECKS
from techtrends.answers.facts import EmbeddingStatus, Facts
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request
from techtrends.answers.resolving import NOT_BUILT
from techtrends.crawler import disk as crawl_disk
from techtrends.crawler.disk import Disk
from techtrends.crawler.health import SourceHealth
from techtrends.errors import TechTrendsError
from techtrends.index.census import Census
from techtrends.index.comments.census import CommentCensus
from techtrends.index.snapshot import Snapshot
from techtrends.times import DAY, date_of, iso_time
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

Part = TypeVar("Part")


@dataclass
class Stretch:
    start: date
    end: date


@dataclass
class SourceHoldings:
    source: str
    posts: int
    # The stretches of days that were collected, and the dates on which the selection changed.
    collected: list[Stretch]
    breaks: list[date]
    # Where its default ranges end: today while it is being collected, else its last day.
    until: date | None


@dataclass
class CommentHoldings:
    source: str
    comments: int
    collected: list[Stretch]
    breaks: list[date]
    until: date | None


@dataclass
class JobHoldings:
    source: str
    jobs: int
    collected: list[Stretch]
    breaks: list[date]
    until: date | None


_Held = tuple[str, int, list[Stretch], list[date], date | None]


@dataclass
class Published:
    name: str
    posts: int
    comments: int
    jobs: int
    published: str
    built: str
    newest_post: str | None
    # Whether the store holds changes that the next update will publish.
    is_behind: bool


@dataclass
class WatchCounts:
    total: int
    # Those that are failing or broken, and the messages that are not delivered yet.
    failing: int
    waiting: int


@dataclass
class Status(Reply):
    """A part that can't be read is null or empty, and `problems` says why."""

    ok: bool
    problems: list[str]
    # Whether each check passed. One that could not be made did not.
    checks: dict[str, bool]
    # What the problems mean for a reader.
    warnings: list[str]
    notice: str | None
    demo: bool
    version: str
    posts: int | None
    comments: int | None
    snapshot: Published | None
    holdings: list[SourceHoldings]
    comment_holdings: list[CommentHoldings]
    # Those that are published.
    jobs: int | None
    job_holdings: list[JobHoldings]
    # Stored, and not yet indexed.
    comment_backlog: int | None
    sources: list[SourceHealth]
    page_backlog: int | None
    pages_not_fetched: dict[str, int]
    embeddings: EmbeddingStatus | None
    disk: Disk | None
    activity: dict[str, Any] | None
    watches: WatchCounts | None


@dataclass(frozen=True)
class StatusRequest(Request[Status]):
    """What is published, the health of each source, and any problems."""

    path = "/status"
    is_live = True

    def answer(self, desk: Desk) -> Status:
        damaged = desk.snapshots.has_newer_than(desk.current)
        return status(desk.workspace, desk.current, damaged, int(time.time()))


class _Reader:
    """Reads the parts of the status, and keeps why any could not be read."""

    def __init__(self) -> None:
        self.errors: list[str] = []

    def __call__(self, name: str, part: Callable[[], Part]) -> Part | None:
        try:
            return part()
        except TechTrendsError as error:
            self.errors.append(str(error))
        # Status is needed most when something fails in a way that nobody foresaw.
        except Exception as error:
            log.exception("Status could not read %s.", name)
            self.errors.append(f"Status can't read {name} ({type(error).__name__}); see the log.")
        return None


def status(workspace: Workspace, snapshot: Snapshot, damaged: bool, now: int) -> Status:
    facts, read = Facts(workspace, snapshot, damaged, now), _Reader()
    # These come before the checks, since a read is what finds a database damaged.
    stored = read("the posts", lambda: facts.posts)
    comments = read("the comments", lambda: sum(held.live for held in facts.comments.values()))
    backlog = read("the comments", lambda: facts.comment_backlog)
    crawling = read("the sources", lambda: facts.crawling)
    embeddings = read("the embeddings", lambda: facts.embeddings)
    activity = read("activity", lambda: facts.activity)
    watches = read("the watches", lambda: _watch_counts(facts))
    is_behind = bool(read("the changes", lambda: facts.is_behind))
    published = read("the snapshot", lambda: _published(snapshot, is_behind))
    live = crawling.being_collected if crawling else frozenset()
    holdings = read("the coverage", lambda: _holdings(snapshot.posts.census, live, now // DAY))
    sources = crawling.sources if crawling else []
    live_comments = live & {source.name for source in sources if source.comment_history}
    comment_holdings = read(
        "the coverage", lambda: _holdings(facts.comment_shelf.census, live_comments, now // DAY)
    )
    job_holdings = read(
        "the jobs", lambda: _holdings(snapshot.jobs.census, live_comments, now // DAY)
    )
    disk = crawling.disk if crawling else read("the disk", lambda: crawl_disk.disk(workspace, now))

    found = {check: read(check.name, partial(check.run, facts)) for check in CHECKS}
    problems = [problem for each in found.values() for problem in each or ()] + read.errors
    is_new = not (snapshot.is_published or snapshot.is_lost)
    return Status(
        ok=not problems,
        # One cause can stop many checks, and is said once.
        problems=list(dict.fromkeys(problems)),
        checks={check.name: each == [] for check, each in found.items()},
        warnings=list(dict.fromkeys(c.warning for c in CHECKS if c.warning and found[c])),
        notice=(crawling.notice if crawling else None) or (NOT_BUILT if is_new else None),
        demo=workspace.is_demo,
        version=version("techtrends"),
        posts=stored,
        comments=comments,
        snapshot=published,
        holdings=[SourceHoldings(*held) for held in holdings or ()],
        comment_holdings=[CommentHoldings(*held) for held in comment_holdings or ()],
        jobs=read("the jobs", lambda: snapshot.jobs.size),
        job_holdings=[JobHoldings(*held) for held in job_holdings or ()],
        comment_backlog=backlog,
        sources=sources,
        page_backlog=crawling.backlog if crawling else None,
        pages_not_fetched=crawling.pages_not_fetched if crawling else {},
        embeddings=embeddings,
        disk=disk,
        activity=activity,
        watches=watches,
    )


def _published(snapshot: Snapshot, is_behind: bool) -> Published | None:
    if not snapshot.is_published:
        return None
    manifest, columns = snapshot.manifest, snapshot.posts.columns
    newest = int(columns.time.max(initial=0, where=columns.source >= 0))
    return Published(
        snapshot.name,
        manifest.posts,
        snapshot.comments.size,
        snapshot.jobs.size,
        iso_time(manifest.published),
        iso_time(manifest.built),
        iso_time(newest) if manifest.posts else None,
        is_behind,
    )


def _watch_counts(facts: Facts) -> WatchCounts:
    failing = sum(watch.state != "ok" for watch in facts.watches)
    return WatchCounts(len(facts.watches), failing, sum(watch.waiting for watch in facts.watches))


def _holdings(census: Census | CommentCensus, live: frozenset[str], today: int) -> list[_Held]:
    holdings = []
    for source in map(census.source, census.source_names):
        collected = [Stretch(*map(date_of, days)) for days in runs(source.collected > 0)]
        breaks = sorted(date_of(change.day) for change in source.changes)
        last = collected[-1].end if collected else None
        until = date_of(today) if source.name in live else last
        holdings.append((source.name, census.source_sizes[source.name], collected, breaks, until))
    return holdings

"""The health of an installation. It is public, so it names no path and no credential."""

from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import Any

import numpy as np

from techtrends.answers.reading import NOT_BUILT
from techtrends.index.snapshot import Snapshot
from techtrends.jobs import embeddings as embedding_stage
from techtrends.jobs import pipeline
from techtrends.jobs.browsemap_status import activity_status
from techtrends.jobs.crawl_disk import Disk
from techtrends.jobs.crawl_status import SourceHealth, crawl_status
from techtrends.store import changes, embeddings, posts
from techtrends.times import DAY, date_of, iso_time
from techtrends.workspace import Workspace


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


@dataclass
class Published:
    name: str
    posts: int
    published: str
    built: str
    newest_post: str | None
    # Whether the store holds changes that the next update will publish.
    is_behind: bool


@dataclass
class EmbeddingStatus:
    enabled: bool
    posts: int
    backlog: int
    problem: str | None


@dataclass
class Status:
    ok: bool
    problems: list[str]
    notice: str | None
    demo: bool
    version: str
    posts: int
    snapshot: Published | None
    holdings: list[SourceHoldings]
    sources: list[SourceHealth]
    page_backlog: int
    pages_not_fetched: dict[str, int]
    embeddings: EmbeddingStatus
    disk: Disk
    activity: dict[str, Any]


def status(workspace: Workspace, snapshot: Snapshot, damaged: bool, now: int) -> Status:
    crawling, activity = crawl_status(workspace, now), activity_status(workspace, now)
    embeds = workspace.settings.embeddings.budget_seconds > 0
    with workspace.db.read() as connection:
        stored, embedded = posts.count(connection), embeddings.count(connection)
        model_problem = embedding_stage.problem(connection) if embeds else None
        is_behind = changes.revision(connection) > snapshot.manifest.revision
        job_failure = pipeline.last_failure(connection)
    problems = [
        *(f"{s.name} is failing: {s.last_error}" for s in crawling.sources if s.state == "failing"),
        *activity["problems"],
    ]
    if job_failure:
        problems.append(job_failure)
    if damaged:
        problems.append("The newest snapshot can't be used; the next update replaces it.")
    if crawling.disk.fetching_paused:
        problems.append("The disk is nearly full, so no pages are being fetched.")
    if is_behind and snapshot.is_published and now - snapshot.manifest.published > DAY:
        problems.append("Changes are waiting, and nothing has been published for over a day.")
    return Status(
        ok=not problems,
        problems=problems,
        notice=crawling.notice or (None if snapshot.is_published else NOT_BUILT),
        demo=workspace.is_demo,
        version=version("techtrends"),
        posts=stored,
        snapshot=_published(snapshot, is_behind) if snapshot.is_published else None,
        holdings=[_holdings(snapshot, name) for name in snapshot.census.source_names],
        sources=crawling.sources,
        page_backlog=crawling.backlog,
        pages_not_fetched=crawling.pages_not_fetched,
        embeddings=EmbeddingStatus(embeds, embedded, (stored - embedded) * embeds, model_problem),
        disk=crawling.disk,
        activity=activity,
    )


def _published(snapshot: Snapshot, is_behind: bool) -> Published:
    manifest, columns = snapshot.manifest, snapshot.columns
    newest = int(columns.time.max(initial=0, where=columns.source >= 0))
    return Published(
        snapshot.name,
        manifest.posts,
        iso_time(manifest.published),
        iso_time(manifest.built),
        iso_time(newest) if manifest.posts else None,
        is_behind,
    )


def _holdings(snapshot: Snapshot, name: str) -> SourceHoldings:
    source = snapshot.census.source(name)
    turns = np.flatnonzero(np.diff(source.collected > 0, prepend=False, append=False))
    return SourceHoldings(
        name,
        snapshot.census.source_sizes[name],
        [Stretch(date_of(start), date_of(end - 1)) for start, end in turns.reshape(-1, 2)],
        sorted(date_of(change.day) for change in source.changes),
    )

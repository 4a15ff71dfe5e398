"""The days that a crawled source has missed, up to today."""

import time
from dataclasses import dataclass
from datetime import date

from techtrends.analysis.trends.coverage import Present
from techtrends.crawler.health import being_collected
from techtrends.index.frame import AnyShelf
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.times import DAY, date_of
from techtrends.workspace import Workspace

_BACKFILLED = ("hackernews", "reddit")


@dataclass
class Gap:
    source: str
    # The whole outage, with its partly collected days, also where the range asked for cuts it.
    start: date
    end: date
    ongoing: bool
    # The command that fills it, if the source has an archive.
    backfill: str | None


def present_of(workspace: Workspace) -> Present:
    return Present(int(time.time()) // DAY, being_collected(workspace))


def gaps_in(shelf: AnyShelf, scope: Scope, present: Present) -> list[Gap]:
    return [
        _gap(name, first, last, ongoing=name in present.sources and last == present.day)
        for name in shelf.census.source_names
        if not scope.sources or name in scope.sources
        for first, last in shelf.census.source(name).outages(present)
        if last >= (scope.first_day or 0) and (scope.last_day is None or first <= scope.last_day)
    ]


def _gap(source: str, first: int, last: int, ongoing: bool) -> Gap:
    start, end = date_of(first), date_of(last)
    command = f"techtrends backfill {source} --from {start} --to {end}"
    return Gap(source, start, end, ongoing, command if source in _BACKFILLED else None)


def notices_of(gaps: list[Gap], noun: str = "posts") -> list[str]:
    return [
        f"{noun.capitalize()} of {gap.source} are missing from {gap.start} on, because its"
        " collection was interrupted."
        for gap in gaps
        if gap.ongoing
    ]


def outage_notices(workspace: Workspace, snapshot: Snapshot, scope: Scope) -> list[str]:
    """For a list whose newest posts would otherwise pass for the news of today."""
    return notices_of(gaps_in(snapshot.posts, scope, present_of(workspace)))

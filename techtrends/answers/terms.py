"""The rising or popular terms of a snapshot, as the API and the command line give them."""

from datetime import date
from functools import partial
from typing import Literal

import numpy as np
from typing_extensions import TypedDict

from techtrends.answers.reading import scope_notices
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.store import titles
from techtrends.times import DAY, date_of
from techtrends.trends.terms.report import Report, Term, Window
from techtrends.trends.terms.titles import Corpus, Titles
from techtrends.workspace import Workspace

Kind = Literal["rising", "popular"]
_DEFAULT_DAYS = 7

DateRange = TypedDict("DateRange", {"from": date, "to": date})


class Bucket(TypedDict):
    start: date
    total: int


class TermList(DateRange):
    kind: Kind
    total: int
    baseline: DateRange | None
    note: str | None
    buckets: list[Bucket]
    results: list[Term]


def list_terms(
    workspace: Workspace, snapshot: Snapshot, kind: Kind, scope: Scope, limit: int
) -> TermList:
    """Without dates in `scope`, the window is the newest week of its posts."""
    # These load NLTK and SciPy, which the web app should not need in order to start.
    from techtrends.trends.terms.popular import popular_terms
    from techtrends.trends.terms.rising import rising_terms

    ids = np.flatnonzero(snapshot.mask(scope.undated()))
    times = snapshot.columns.time[ids]
    dated = times if len(ids) else snapshot.columns.time
    oldest, newest = (int(dated.min()), int(dated.max())) if len(dated) else (0, 0)
    last = max(newest // DAY, scope.first_day or 0) if scope.last_day is None else scope.last_day
    first = max(0, last + 1 - _DEFAULT_DAYS) if scope.first_day is None else scope.first_day
    # Days before the first post or after the last would only stretch the baseline.
    window = Window(max(first, oldest // DAY) * DAY, (min(last, newest // DAY) + 1) * DAY)

    breaks = [
        cut for name in snapshot.census.source_names for cut in snapshot.census.source(name).changes
    ]
    settings = workspace.settings.topics

    def between(start: int, end: int) -> Titles:
        return snapshot.titles.of(ids[(times >= start) & (times < end)], breaks)

    with workspace.db.read() as connection:
        read = partial(titles.by_ids, connection)
        corpus = Corpus(snapshot.titles.vocabulary, workspace.topics, between, read)
        if not ((times >= window.start) & (times < window.end)).any():
            report = Report(0, [], [], note="There are no posts in this window.")
        elif kind == "popular":
            report = popular_terms(corpus, window, limit=limit)
        else:
            rate, links = settings.false_discovery_rate, settings.min_links
            report = rising_terms(
                corpus, window, limit=limit, min_links=links, false_discovery_rate=rate
            )
    return {
        "kind": kind,
        "from": date_of(first),
        "to": date_of(last),
        "total": report.total,
        "baseline": _dates(report.baseline) if report.baseline else None,
        "note": " ".join(scope_notices(snapshot, scope)) or report.note,
        "buckets": [{"start": date_of(at // DAY), "total": total} for at, total in report.buckets],
        "results": report.terms,
    }


def _dates(window: Window) -> DateRange:
    return {"from": date_of(window.start // DAY), "to": date_of((window.end - 1) // DAY)}

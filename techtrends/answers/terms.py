"""The rising or popular terms of a snapshot, as the API and the command line give them."""

from datetime import date
from functools import partial
from typing import Literal

import numpy as np
from typing_extensions import TypedDict

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.popular import popular_terms
from techtrends.analysis.terms.report import Report, Term, Window
from techtrends.analysis.terms.rising import rising_terms
from techtrends.answers.outages import outage_notices
from techtrends.answers.reading import scope_notices
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.store import titles
from techtrends.times import DAY, date_of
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
    workspace: Workspace,
    snapshot: Snapshot,
    kind: Kind,
    scope: Scope,
    limit: int,
    among: np.ndarray | None = None,
) -> TermList:
    """Without dates in `scope`, the window is the newest week of its posts.

    `among`, a mask by post id, narrows the window and its baseline to those posts.
    """
    columns, posts = snapshot.columns, snapshot.mask(scope.undated())
    if among is not None:
        posts &= among
    dated = posts if posts.any() else columns.source >= 0
    newest = int(columns.time.max(where=dated, initial=0))
    oldest = int(columns.time.min(where=dated, initial=newest))
    last = max(newest // DAY, scope.first_day or 0) if scope.last_day is None else scope.last_day
    first = max(0, last + 1 - _DEFAULT_DAYS) if scope.first_day is None else scope.first_day
    # Days before the first post or after the last would only stretch the baseline.
    window = Window(max(first, oldest // DAY) * DAY, (min(last, newest // DAY) + 1) * DAY)

    breaks = [
        cut for name in snapshot.census.source_names for cut in snapshot.census.source(name).changes
    ]
    settings = workspace.settings.topics
    with workspace.db.read() as connection:
        corpus = Corpus(
            snapshot.titles.vocabulary,
            workspace.topics,
            among=posts,
            time=columns.time,
            link=columns.link,
            titles=partial(snapshot.titles.of, breaks=breaks),
            read=partial(titles.by_ids, connection),
        )
        if not corpus.between(*window).any():
            report = Report(0, [], [], note="There are no posts in this window.")
        elif kind == "popular":
            report = popular_terms(corpus, window, limit=limit)
        else:
            rate, links = settings.false_discovery_rate, settings.min_links
            report = rising_terms(
                corpus, window, limit=limit, min_links=links, false_discovery_rate=rate
            )
    notes = scope_notices(snapshot, scope) or [
        *outage_notices(workspace, snapshot, scope),
        report.note or "",
    ]
    return {
        "kind": kind,
        "from": date_of(first),
        "to": date_of(last),
        "total": report.total,
        "baseline": _dates(report.baseline) if report.baseline else None,
        "note": " ".join(filter(None, notes)) or None,
        "buckets": [{"start": date_of(at // DAY), "total": total} for at, total in report.buckets],
        "results": report.terms,
    }


def _dates(window: Window) -> DateRange:
    return {"from": date_of(window.start // DAY), "to": date_of((window.end - 1) // DAY)}

"""What the figures of hiring share: the jobs that a query matches, period by period."""

from dataclasses import KW_ONLY, dataclass, replace
from datetime import date
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

import numpy as np

from techtrends.answers.collections import COLLECTIONS
from techtrends.answers.job_results import jobs_by_id
from techtrends.answers.outages import gaps_in, notices_of, present_of
from techtrends.answers.parameters import QUERY_HELP, Dated, Query, within_dates
from techtrends.answers.request import Desk, R, about
from techtrends.answers.resolving import resolve
from techtrends.effort import checkpoint
from techtrends.index.comments.matches import CommentMatches, Hit
from techtrends.index.frame import with_dates
from techtrends.index.jobs.charts import JobChart
from techtrends.index.jobs.records import Job
from techtrends.index.query import EVERYTHING, And, Node
from techtrends.index.search import MatchMode
from techtrends.times import date_of

NOT_THE_MARKET = (
    'These are the posts of Hacker News\' "Who is hiring?" threads, and not the labour market.'
)
Months = Literal["month", "quarter", "year"]
_EXACTLY = MatchMode("exact", of_jobs=True)


@dataclass(frozen=True)
class AboutJobs(Dated[R]):
    query: Annotated[Query | None, about(f"Only jobs that match exactly. {QUERY_HELP}")] = None
    _: KW_ONLY
    interval: Annotated[Months, about("Calendar periods, in UTC.")] = "month"


class Days(NamedTuple):
    first: int
    last: int

    @property
    def dates(self) -> tuple[date, date]:
        return date_of(self.first), date_of(self.last)


class JobSelection:
    def __init__(self, desk: Desk, asked: AboutJobs[R]) -> None:
        self._desk, self._query, self.notices = desk, asked.query, []
        self._node: Node = EVERYTHING
        scope = within_dates(asked.scope(desk.snapshot), [asked.query] if asked.query else [])
        if asked.query:
            resolved = resolve(desk, asked.query, _EXACTLY)
            self._node, self.notices = resolved.node, resolved.notices
        shelf = desk.snapshot.jobs.knowing(self._node, desk.topics)
        # It refuses a lost index and a query that does not suit jobs, also if there are none.
        shelf.matching(self._node, scope)
        present = present_of(desk.workspace)
        self.notices += COLLECTIONS["jobs"].notices(shelf, scope)
        self.notices += notices_of(gaps_in(shelf, scope, present), shelf.noun)
        dated = with_dates(shelf, scope, present)
        self.chart = JobChart(shelf, asked.interval, dated, present) if dated else None

    def query(self, *terms: str) -> str:
        """For the search that lists the jobs that also have these."""
        return " ".join([*terms, self._query or ""]).strip()

    def periods(self) -> list[Days]:
        """As far as each lies within the dates asked for."""
        assert self.chart
        first, last = self.chart.range
        edges = self.chart.edges.clip(first, last + 1).tolist()
        return [Days(start, end - 1) for start, end in pairwise(edges)]

    def matches(self, *also: Node, days: Days | None = None) -> CommentMatches:
        assert self.chart
        first, last = days or self.chart.range
        scope = replace(self.chart.scope, first_day=first, last_day=last)
        return self.chart.shelf.matching(And((self._node, *also)), scope)

    def counts(self, *also: Node) -> np.ndarray:
        """For each period."""
        assert self.chart
        return self.matches(*also).by_group(self.chart.buckets).sum(axis=1)

    def jobs(self, *also: Node, days: Days | None = None) -> list[tuple[Hit, Job]]:
        matches = self.matches(*also, days=days)
        hits = matches.after(None, matches.total)
        checkpoint()
        with self._desk.workspace.db.read() as connection:
            found = jobs_by_id(connection, (hit.id for hit in hits))
        return [(hit, found[hit.id]) for hit in hits if hit.id in found]

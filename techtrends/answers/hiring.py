"""Jobs over time, and what the newest ask for. Each figure names the search that lists its jobs."""

from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Annotated, get_args

from techtrends.analysis.hiring.records import Workplace
from techtrends.analysis.trends.buckets import Buckets
from techtrends.analysis.trends.demand import Demand
from techtrends.answers.job_results import job_facets
from techtrends.answers.job_selection import NOT_THE_MARKET, AboutJobs, Days, JobSelection
from techtrends.answers.parameters import MOST_RESULTS
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.index.jobs.charts import JobChart
from techtrends.index.query import Field

_RECENT_MONTHS = 12


@dataclass
class HiringPeriod:
    start: date
    end: date
    # The jobs that match, and all jobs.
    jobs: int
    total: int
    # Of those that match. The rest don't say.
    remote: int
    hybrid: int
    onsite: int
    partial: bool
    coverage: float


@dataclass
class JobWindow:
    start: date
    end: date
    jobs: int


@dataclass
class Technology:
    topic: str
    name: str
    query: str
    count: int
    share: float


@dataclass
class MovedTechnology(Technology):
    earlier_count: int
    earlier_share: float
    q_value: float


@dataclass
class TechnologyPair:
    topics: list[str]
    names: list[str]
    query: str
    count: int
    # How many times as often they meet as they would by chance.
    lift: float


@dataclass
class Employer:
    name: str
    query: str
    count: int


@dataclass
class Hiring(Reply):
    # A search for all that was counted. It is empty for every job.
    query: str
    from_: date | None = None
    to: date | None = None
    total: int = 0
    results: list[HiringPeriod] = field(default_factory=list)
    # The lists are of the first window. `rising` and `falling` compare it with the second.
    recent: JobWindow | None = None
    earlier: JobWindow | None = None
    technologies: list[Technology] = field(default_factory=list)
    rising: list[MovedTechnology] = field(default_factory=list)
    falling: list[MovedTechnology] = field(default_factory=list)
    together: list[TechnologyPair] = field(default_factory=list)
    employers: list[Employer] = field(default_factory=list)
    note: str = NOT_THE_MARKET
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class HiringRequest(AboutJobs[Hiring]):
    """Jobs on Hacker News over time, how many are remote, and the technologies that they ask for.

    The lists are of the last 12 months of the dates, or of their later half if that is less.
    """

    path = "/hiring"

    limit: Annotated[int, about("How long each list may be.", ge=1, le=MOST_RESULTS)] = 10

    def answer(self, desk: Desk) -> Hiring:
        selection = JobSelection(desk, self)
        reply = Hiring(selection.query(), notices=selection.notices)
        if chart := selection.chart:
            reply.from_, reply.to = Days(*chart.range).dates
            reply.results = _periods(selection, chart)
            reply.total = sum(period.jobs for period in reply.results)
            if windows := _windows(chart):
                self._add_lists(desk, selection, reply, *windows)
        return reply

    def _add_lists(
        self, desk: Desk, selection: JobSelection, reply: Hiring, recent: Days, earlier: Days | None
    ) -> None:
        names = {name.topic.id: name.topic.name for name in desk.topics.names}

        def demand_in(days: Days) -> Demand:
            # The list of topics may have changed since the last update.
            return Demand(
                [
                    (hit.thread, [topic for topic in job.topics if topic in names])
                    for hit, job in selection.jobs(days=days)
                ]
            )

        def search(*topics: str) -> str:
            return selection.query(*(f"topic:{topic}" for topic in topics))

        def technology(topic: str) -> Technology:
            return Technology(
                topic, names[topic], search(topic), now.counts[topic], now.share(topic)
            )

        now, limit = demand_in(recent), self.limit
        reply.recent = JobWindow(*recent.dates, now.size)
        reply.technologies = [technology(topic) for topic, _ in now.counts.most_common(limit)]
        overlap = desk.workspace.topics.overlap
        pairings = (each for each in now.pairings() if not overlap(*each.topics))
        reply.together = [
            TechnologyPair([a, b], [names[a], names[b]], search(a, b), count, round(lift, 2))
            for (a, b), count, lift in islice(pairings, limit)
        ]
        reply.employers = [
            Employer(each.label, selection.query(f"company:{each.value}"), each.count)
            for each in job_facets(desk, selection.matches(days=recent), ["company"])["company"]
        ][:limit]
        if not earlier:
            return
        before, rate = demand_in(earlier), desk.workspace.settings.topics.false_discovery_rate
        reply.earlier = JobWindow(*earlier.dates, before.size)
        for topic, q_value in now.shifts(before, rate).items():
            moved = reply.rising if now.share(topic) > before.share(topic) else reply.falling
            if len(moved) < limit:
                moved.append(
                    MovedTechnology(
                        **vars(technology(topic)),
                        earlier_count=before.counts[topic],
                        earlier_share=before.share(topic),
                        q_value=q_value,
                    )
                )


def _periods(selection: JobSelection, chart: JobChart) -> list[HiringPeriod]:
    kinds = (selection.counts(Field("remote", kind)) for kind in get_args(Workplace))
    columns = selection.counts(), chart.total, *kinds, chart.partial, chart.coverage
    rows = zip(selection.periods(), *(column.tolist() for column in columns), strict=True)
    return [HiringPeriod(*days.dates, *figures) for days, *figures in rows]


def _windows(chart: JobChart) -> tuple[Days, Days | None] | None:
    """The last months that have jobs, and as many before them."""
    if not (span := chart.shelf.census.span(chart.scope)):
        return None
    first, last = chart.range
    edges = Buckets.covering("month", *span).edges.clip(first, last + 1).tolist()
    if not (months := min(_RECENT_MONTHS, (len(edges) - 1) // 2)):
        return Days(edges[0], edges[-1] - 1), None
    start, turn, end = edges[-1 - 2 * months :: months]
    return Days(turn, end - 1), Days(start, turn - 1)

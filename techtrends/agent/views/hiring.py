"""The figures of hiring and of salaries."""

from techtrends.agent import links
from techtrends.agent.briefs import Brief, IsoDay, ToolReply, nothing_held, notices, uncollected
from techtrends.agent.periods import flaws, name_of
from techtrends.agent.quoting import Quoted
from techtrends.answers.extent import ExtentRequest
from techtrends.answers.hiring import HiringRequest, MovedTechnology
from techtrends.answers.salaries import SalariesRequest
from techtrends.library import TechTrends


class WindowBrief(Brief):
    start: IsoDay
    end: IsoDay
    jobs: int


class HiringBrief(ToolReply):
    """By period, `jobs` match of `totals`; remote, hybrid and onsite are of `jobs`.

    Other counts are of `recent`.jobs. Rising and falling pair one of `earlier`.jobs with that.
    """

    from_: IsoDay | None = None
    to: IsoDay | None = None
    total: int
    periods: list[str]
    jobs: list[int]
    totals: list[int]
    remote: list[int]
    hybrid: list[int]
    onsite: list[int]
    recent: WindowBrief | None = None
    earlier: WindowBrief | None = None
    technologies: dict[str, int]
    rising: dict[str, str]
    falling: dict[str, str]
    together: dict[str, int]
    employers: dict[Quoted, int]


def hiring(tt: TechTrends, asked: HiringRequest) -> HiringBrief:
    reply = tt.ask(asked)
    rows, is_steady = reply.results, reply.earlier and not (reply.rising or reply.falling)

    def moves(moved: list[MovedTechnology]) -> dict[str, str]:
        return {
            each.name: f"{each.earlier_count} ({each.earlier_share:.1%})"
            f" to {each.count} ({each.share:.1%})"
            for each in moved
        }

    return HiringBrief.of(
        reply,
        link=_page(tt, asked, from_=reply.from_, to=reply.to),
        caveats=[
            reply.note,
            *notices(reply),
            None if any(row.total for row in rows) else nothing_held("jobs"),
            *flaws(rows, asked.interval),
            "Jobs that are not remote, hybrid or onsite don't say. The thread has asked for"
            " 'onsite' only since June 2015.",
            "No technology rose or fell clearly." if is_steady else None,
        ],
        periods=[name_of(row.start, asked.interval) for row in rows],
        totals=[row.total for row in rows],
        **{
            name: [getattr(row, name) for row in rows]
            for name in ("jobs", "remote", "hybrid", "onsite")
        },
        technologies={each.name: each.count for each in reply.technologies},
        rising=moves(reply.rising),
        falling=moves(reply.falling),
        together={" + ".join(pair.names): pair.count for pair in reply.together},
        employers={each.name: each.count for each in reply.employers},
    )


class PayBrief(Brief):
    """Of the `jobs` that match, `count` state a salary in the currency."""

    period: str
    jobs: int
    count: int
    q1: int | None = None
    median: int | None = None
    q3: int | None = None
    partial: bool = False


class SalariesBrief(ToolReply):
    currency: str | None = None
    overall: PayBrief | None = None
    results: list[PayBrief]
    currencies: dict[str, int]


def salaries(tt: TechTrends, asked: SalariesRequest) -> SalariesBrief:
    reply, extent = tt.ask(asked), tt.ask(ExtentRequest.of(asked, in_="jobs"))
    overall = reply.overall
    return SalariesBrief.of(
        reply,
        link=_page(tt, asked, from_=extent.from_, to=extent.to, currency=reply.currency),
        caveats=[
            reply.note,
            *notices(reply),
            f"Only jobs that state a salary count, and quartiles need {reply.least} of them.",
            uncollected(extent),
        ],
        overall=overall and PayBrief.of(overall, period=f"{overall.start} to {overall.end}"),
        results=[
            PayBrief.of(row, period=name_of(row.start, reply.interval)) for row in reply.results
        ],
        currencies={each.currency: each.count for each in reply.currencies},
    )


def _page(tt: TechTrends, asked: HiringRequest | SalariesRequest, **state: object) -> str:
    """The page reads a bare name as its topic, and the same in quotes as the word."""
    meant = tt.interpret(asked.query).queries if asked.query else []
    query = meant[0].literal if len(meant) == 1 else asked.query and f"({asked.query})"
    return links.page(tt, "/hiring", query=query, **state)

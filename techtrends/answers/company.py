"""One company in full."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from techtrends.analysis.trends.buckets import Interval
from techtrends.answers.browsemap.similar import Recommendation, companies_like
from techtrends.answers.companies import CompanySummary, company_id, summary_of
from techtrends.answers.event_rows import EventRow
from techtrends.answers.events import EventsRequest
from techtrends.answers.parameters import Dated, Name
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.trends import TrendsRequest
from techtrends.formats.tables import Table
from techtrends.index.frame import Point
from techtrends.store import companies, company_news
from techtrends.times import IsoTime, iso_time

_LISTED = 10

CompanyName = Annotated[Name, about("Its id, or any of its names.", examples=["apple"])]


@dataclass
class CompanyMention:
    id: int
    title: str
    time: IsoTime
    mention: str
    in_title: bool
    # Characters of the title or else the text; None where the operator added the company.
    start: int | None
    end: int | None
    confidence: float


@dataclass
class CompanyDetails(CompanySummary, Reply):
    mentions: list[Point]
    recent: list[CompanyMention]
    similar: list[Recommendation]
    events: list[EventRow]
    events_total: int
    events_next: str | None

    def table(self) -> Table:
        return Table.of(Point, self.mentions)


@dataclass(frozen=True)
class CompanyRequest(Dated[CompanyDetails]):
    """A company: mentions over time, events and similar companies."""

    path = "/companies/{id}"
    # Similar companies follow readers' activity.
    is_live = True

    id: CompanyName
    _: KW_ONLY
    interval: Annotated[Interval, about("The buckets of `mentions`.")] = "month"

    def answer(self, desk: Desk) -> CompanyDetails:
        with desk.workspace.db.read() as connection:
            found = company_id(connection, self.id)
            company = companies.by_ids(connection, [found])[found]
            summary = summary_of(company, company_news.post_count(connection, found))
            window = self.scope(desk.current).seconds()
            recent = company_news.recent_mentions(connection, found, *window, _LISTED)
        events = EventsRequest(company=found, from_=self.from_, to=self.to).answer(desk)
        chart = TrendsRequest(summary.query, interval=self.interval, from_=self.from_, to=self.to)
        return CompanyDetails(
            **vars(summary),
            mentions=chart.answer(desk).series[0].points,
            recent=[
                CompanyMention(
                    post, title, iso_time(time), mention, bool(in_title), start, end, confidence
                )
                for post, title, time, mention, in_title, start, end, confidence in recent
            ],
            similar=companies_like(desk.workspace, [found], _LISTED),
            events=events.results,
            events_total=events.total,
            events_next=events.next,
        )

"""`/companies`: finding a company, and its page of data."""

from dataclasses import dataclass
from typing import Any

from apiflask import APIBlueprint, fields, validators
from flask import request

from techtrends.analysis.trends.buckets import INTERVALS
from techtrends.answers import trends
from techtrends.answers.reading import make_scope
from techtrends.errors import NotFound
from techtrends.index.charts import Point
from techtrends.index.search import Reading
from techtrends.model import Company
from techtrends.store import companies, company_news
from techtrends.times import iso_time
from techtrends.web.api import (
    LARGEST_ID,
    Parameters,
    Window,
    describe,
    endpoint,
    limit_field,
    page_url,
    snapshot,
    workspace,
)
from techtrends.web.parameters import choice
from techtrends.web.routes.events import PAGE_SIZE, EventRow, event_page, window_filter
from techtrends.web.similar import Recommendation, similar_companies

blueprint = APIBlueprint("companies", __name__, tag="Companies")

_LISTED = 10


class CompanySearch(Parameters):
    query = fields.String(
        load_default="",
        validate=validators.Length(max=200),
        metadata=describe("The start of a word in any of its names, or a ticker or domain."),
    )
    sector = fields.String(load_default=None, validate=validators.Length(max=200))
    limit = limit_field()
    offset = fields.Integer(load_default=0, validate=validators.Range(0, LARGEST_ID))


class CompanyWindow(Window):
    interval = choice(list(INTERVALS), "The buckets of `mentions`.", "month")


@dataclass
class CompanySummary:
    id: str
    name: str
    sector: str | None
    domain: str | None
    aliases: list[str]
    former_names: list[str]
    ticker: str | None
    # Posts that mention it, in the title or the text.
    posts: int
    query: str


@dataclass
class CompanyPage:
    total: int
    results: list[CompanySummary]
    next: str | None


@dataclass
class CompanyMention:
    id: int
    title: str
    time: str
    mention: str
    in_title: bool
    # Characters of the title or else the text; None where the operator added the company.
    start: int | None
    end: int | None
    confidence: float


@dataclass
class CompanyDetail(CompanySummary):
    mentions: list[Point]
    recent: list[CompanyMention]
    similar: list[Recommendation]
    events: list[EventRow]
    events_total: int
    events_next: str | None


@endpoint(blueprint, "/companies", query=CompanySearch, reply=CompanyPage)
def list_companies(given: dict[str, Any]) -> CompanyPage:
    """Find a company. Exact names come first, then the most written about."""
    end = given["offset"] + given["limit"]
    with workspace().db.read() as connection:
        total, page = companies.find(
            connection, given["query"], given["sector"] or None, given["offset"], given["limit"]
        )
        entries = companies.by_ids(connection, (found.id for found in page))
    results = [_summary(entries[found.id], found.posts) for found in page]
    return CompanyPage(total, results, page_url(offset=str(end)) if end < total else None)


# Similar companies follow readers' activity, which changes between snapshots.
@endpoint(
    blueprint, "/companies/<company_id>", query=CompanyWindow, reply=CompanyDetail, cached=False
)
def show_company(company_id: str, given: dict[str, Any]) -> CompanyDetail:
    """A company, by id or by any of its names: mentions over time, events, similar companies."""
    wanted = window_filter(given["first"], given["last"])
    window = {name: request.args[name] for name in ("from", "to") if name in request.args}
    with workspace().db.read() as connection:
        found = companies.resolve_company(connection, company_id)
        if found is None:
            raise NotFound("There is no such company; /companies?query=NAME finds one.")
        company = companies.by_ids(connection, [found])[found]
        summary = _summary(company, company_news.post_count(connection, found))
        events = company_news.company_events(connection, wanted._replace(company_id=found))
        timeline = event_page(connection, events, PAGE_SIZE, {"company": found, **window})
        recent = company_news.recent_mentions(connection, found, wanted.start, wanted.end, _LISTED)
    chart = trends.trends(
        workspace(),
        snapshot(),
        [summary.query],
        given["interval"],
        Reading(match="exact", titles_only=True),
        make_scope(snapshot(), given["first"], given["last"], [], None, False),
    )
    return CompanyDetail(
        **vars(summary),
        mentions=chart.series[0].points,
        recent=[
            CompanyMention(
                m.id,
                m.title,
                iso_time(m.time),
                m.mention,
                bool(m.in_title),
                m.start,
                m.end,
                m.confidence,
            )
            for m in recent
        ],
        similar=similar_companies(found, _LISTED),
        events=timeline.results,
        events_total=timeline.total,
        events_next=timeline.next,
    )


def _summary(company: Company, posts: int) -> CompanySummary:
    return CompanySummary(
        company.id,
        company.name,
        company.sector,
        company.domain,
        list(company.aliases),
        list(company.former_names),
        company.ticker,
        posts,
        f"company:{company.id}",
    )

"""Finding companies by name."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from sqlalchemy import Connection

from techtrends.answers.parameters import Id, Name, Paged
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.errors import NotFound
from techtrends.index.paging import Cursor, cut_named
from techtrends.model import Company
from techtrends.store import companies, company_search
from techtrends.store.companies import Covered

SUGGESTED = 5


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
class CompanyList(Reply):
    total: int
    results: list[CompanySummary]
    next: str | None
    # Where nothing was found, the companies that may be meant.
    suggestions: list[CompanySummary]
    notices: list[str]


@dataclass(frozen=True)
class CompaniesRequest(Paged[CompanyList]):
    """Find a company. Exact names come first, then the most written about."""

    path = "/companies"

    query: Annotated[
        Name | None,
        about("The start of a word in any of its names, or a ticker or address.", examples=["app"]),
    ] = None
    _: KW_ONLY
    sector: Annotated[Name | None, about("Only the companies of this sector.")] = None
    offset: Annotated[Id, about("Leave out this many at the start.")] = 0

    def answer(self, desk: Desk) -> CompanyList:
        start = self.place or Cursor(desk.current.name, 0)
        with desk.workspace.db.read() as connection:
            found = companies.find(connection, self.query or "", self.sector or None)
            listed = found[self.offset :]
            page, following = cut_named([each.id for each in listed], self.page_size(), start)
            results = _summaries(connection, listed[page])
            near = [] if found else company_search.near(connection, self.query or "", SUGGESTED)
            suggestions = _summaries(connection, near)
        notices = [f"No company matches.{_did_you_mean(near)}"] if near else []
        return CompanyList(len(found), results, self.next(following), suggestions, notices)


def company_id(connection: Connection, typed: str) -> str:
    if found := companies.resolve_company(connection, typed):
        return found
    near = company_search.near(connection, typed, SUGGESTED)
    raise NotFound(f"There is no such company.{_did_you_mean(near)}")


def _did_you_mean(near: list[Covered]) -> str:
    return f" Did you mean {' or '.join(each.name for each in near)}?" if near else ""


def _summaries(connection: Connection, found: list[Covered]) -> list[CompanySummary]:
    entries = companies.by_ids(connection, (each.id for each in found))
    return [summary_of(entries[each.id], each.posts) for each in found]


def summary_of(company: Company, posts: int) -> CompanySummary:
    return CompanySummary(
        *company[:4],
        aliases=list(company.aliases),
        former_names=list(company.former_names),
        ticker=company.ticker,
        posts=posts,
        query=f"company:{company.id}",
    )

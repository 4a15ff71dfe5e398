"""Finding companies by name."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from techtrends.answers.parameters import Id, Name, Paged
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.index.paging import Cursor, cut_named
from techtrends.model import Company
from techtrends.store import companies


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


@dataclass(frozen=True)
class CompaniesRequest(Paged[CompanyList]):
    """Find a company. Exact names come first, then the most written about."""

    path = "/companies"

    query: Annotated[
        Name | None,
        about("The start of a word in any of its names, or a ticker or domain.", examples=["app"]),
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
            entries = companies.by_ids(connection, (each.id for each in listed[page]))
        results = [summary_of(entries[each.id], each.posts) for each in listed[page]]
        return CompanyList(len(found), results, self.next(following))


def summary_of(company: Company, posts: int) -> CompanySummary:
    return CompanySummary(
        *company[:4],
        aliases=list(company.aliases),
        former_names=list(company.former_names),
        ticker=company.ticker,
        posts=posts,
        query=f"company:{company.id}",
    )

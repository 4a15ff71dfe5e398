"""Companies like one company."""

from dataclasses import KW_ONLY, dataclass

from techtrends.answers.browsemap.similar import Recommendations, companies_like
from techtrends.answers.companies import company_id
from techtrends.answers.company import CompanyName
from techtrends.answers.parameters import Limit
from techtrends.answers.request import Desk, Request


@dataclass(frozen=True)
class SimilarCompaniesRequest(Request[Recommendations]):
    """Companies like this one, by what readers do and by what is written of them."""

    path = "/companies/{id}/similar"
    is_live = True

    id: CompanyName
    _: KW_ONLY
    limit: Limit = 10

    def answer(self, desk: Desk) -> Recommendations:
        with desk.workspace.db.read() as connection:
            found = company_id(connection, self.id)
        return Recommendations(companies_like(desk.workspace, [found], self.limit))

"""Companies to follow."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from techtrends.analysis.browsemap import keys
from techtrends.answers.browsemap.similar import Recommendations, companies_like
from techtrends.answers.parameters import ONE_OR_MORE, Limit, Name
from techtrends.answers.request import Desk, Request, about


@dataclass(frozen=True)
class RecommendationsRequest(Request[Recommendations]):
    """Companies that someone who follows these may want to follow."""

    path = "/recommendations/companies"
    is_live = True

    following: Annotated[
        Sequence[Name],
        about("The ids of the companies that the reader follows.", max_length=200),
        ONE_OR_MORE,
    ] = ()
    _: KW_ONLY
    limit: Limit = 10

    def answer(self, desk: Desk) -> Recommendations:
        following = [keys.canonical_key(keys.COMPANY, key) for key in self.following]
        return Recommendations(companies_like(desk.workspace, following, self.limit, fill=True))

"""Rising and popular terms, and the list of topics."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from apiflask import APIBlueprint

from techtrends.analysis.topics.tagger import ListedTopic
from techtrends.answers.terms import TermList, list_terms
from techtrends.effort import checkpoint
from techtrends.web.api import endpoint, limit_field, snapshot, workspace
from techtrends.web.parameters import Filters, choice, scope_of

blueprint = APIBlueprint("topics", __name__)

_LONG_WINDOW = timedelta(days=366)


class TermsQuery(Filters):
    kind = choice(
        ["rising", "popular"], "Terms that rose, or those in the most posts.", default="rising"
    )
    limit = limit_field()


@dataclass
class ListedTopics:
    results: list[ListedTopic]


@endpoint(blueprint, "/topics", query=TermsQuery, reply=TermList)
def terms(given: dict[str, Any]) -> TermList:
    """The words and phrases of a window's titles; by default, of the newest week of data."""
    first, last = given["first"], given["last"] or datetime.now(UTC).date()
    checkpoint(costly=bool(first and last - first > _LONG_WINDOW))
    scope = scope_of(snapshot(), given)
    return list_terms(workspace(), snapshot(), given["kind"], scope, given["limit"])


@endpoint(blueprint, "/topics/list", reply=ListedTopics)
def listed() -> ListedTopics:
    """The topics that `topic:` can search."""
    return ListedTopics(workspace().topics.listed())

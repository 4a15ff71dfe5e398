"""Rising and popular terms, and the list of topics."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from apiflask import APIBlueprint, fields, validators

from techtrends.index.scope import Scope
from techtrends.index.term_lists import TermList, list_terms
from techtrends.store import titles
from techtrends.times import day_of
from techtrends.trends.topics import ListedTopic, load_topics
from techtrends.web.api import Window, describe, endpoint, limit_field, snapshot, workspace

blueprint = APIBlueprint("topics", __name__)


class TermsQuery(Window):
    kind = fields.String(
        load_default="rising",
        validate=validators.OneOf(["rising", "popular"]),
        metadata=describe("Terms that rose against the time before, or those in the most posts."),
    )
    source = fields.List(
        fields.String(), load_default=list, metadata=describe("Only posts of these sources.")
    )
    min_votes = fields.Integer(
        load_default=None,
        validate=validators.Range(-(2**31) + 1, 2**31 - 1),
        metadata=describe("Only posts known to have this many votes."),
    )
    limit = limit_field()


@dataclass
class ListedTopics:
    results: list[ListedTopic]


@endpoint(blueprint, "/topics", query=TermsQuery, reply=TermList)
def terms(given: dict[str, Any]) -> TermList:
    """The words and phrases of a window's titles; by default, of the newest week of data."""
    settings = workspace().settings.topics
    scope = Scope(
        first_day=given["first"] and day_of(given["first"]),
        last_day=given["last"] and day_of(given["last"]),
        sources=tuple(name.lower() for name in given["source"] if name),
        min_votes=given["min_votes"],
    )
    with workspace().db.read() as connection:
        return list_terms(
            snapshot(),
            load_topics(settings.file),
            partial(titles.by_ids, connection),
            settings,
            kind=given["kind"],
            scope=scope,
            limit=given["limit"],
        )


@endpoint(blueprint, "/topics/list", reply=ListedTopics)
def listed() -> ListedTopics:
    """The topics that `topic:` can search."""
    return ListedTopics(load_topics(workspace().settings.topics.file).listed())

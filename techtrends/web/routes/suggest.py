"""Completions of a query, and other queries to try."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from apiflask import APIBlueprint, fields, validators

from techtrends.analysis.terms.completion import Completion, complete
from techtrends.analysis.terms.hints import TopicPointer, topic_pointer
from techtrends.analysis.terms.lexicon import Lexicon
from techtrends.index.query import LONGEST_QUERY, parse, wanted_tokens
from techtrends.preprocess.words import STOP_WORDS
from techtrends.store import companies
from techtrends.web.activity import related_searches
from techtrends.web.api import Parameters, describe, endpoint, limit_field, snapshot, workspace

blueprint = APIBlueprint("suggest", __name__)


class SuggestQuery(Parameters):
    query = fields.String(
        required=True,
        validate=validators.Length(max=LONGEST_QUERY),
        metadata=describe("What has been typed so far."),
    )
    limit = limit_field(10)


@dataclass
class RelatedSearch:
    query: str
    basis: str


@dataclass
class Suggestions:
    results: list[Completion]
    topic: TopicPointer | None
    related: list[RelatedSearch]


# Not cached, because related searches change without a new snapshot.
@endpoint(blueprint, "/suggest", query=SuggestQuery, reply=Suggestions, cached=False)
def suggest(given: dict[str, Any]) -> Suggestions:
    """Complete the last word of a query from titles, topics and companies."""
    query, limit = given["query"], given["limit"]
    topics, lexicon = workspace().topics, snapshot().titles.lexicon
    with workspace().db.read() as connection:
        results = complete(
            query, lexicon, topics, partial(companies.starting_with, connection), limit
        )
    return Suggestions(results, topic_pointer(query, topics), _related(query, lexicon, limit))


def _related(query: str, lexicon: Lexicon, limit: int) -> list[RelatedSearch]:
    """What readers also searched for, then terms that share titles with the query."""
    related = {found.query: found.basis for found in related_searches(query, limit)}
    words = [word for word in wanted_tokens(parse(query)) if word not in STOP_WORDS]
    if len(related) < limit:
        for word in lexicon.occurring_with(words, limit):
            related.setdefault(word, "same_titles")
    return [RelatedSearch(*pair) for pair in related.items()][:limit]

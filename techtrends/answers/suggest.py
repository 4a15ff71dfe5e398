"""Completions of a query, and other queries to try."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from techtrends.answers.browsemap.lists import related_searches
from techtrends.answers.parameters import Limit
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request, about
from techtrends.answers.resolving import known_in
from techtrends.index.hints import Completion, complete
from techtrends.index.interpreter import TopicPointer, topic_pointer
from techtrends.index.query import LONGEST_QUERY, parse, wanted_tokens
from techtrends.preprocess.words import STOP_WORDS


@dataclass
class RelatedSearch:
    query: str
    basis: str


@dataclass
class Suggestions(Reply):
    results: list[Completion]
    topic: TopicPointer | None
    related: list[RelatedSearch]


@dataclass(frozen=True)
class SuggestRequest(Request[Suggestions]):
    """Complete the last word of a query from titles, topics and companies."""

    path = "/suggest"
    # Related searches follow readers' activity.
    is_live = True

    query: Annotated[
        str, about("What has been typed so far.", max_length=LONGEST_QUERY, examples=["rust"])
    ]
    _: KW_ONLY
    limit: Limit = 10

    def answer(self, desk: Desk) -> Suggestions:
        known = known_in(desk)
        results = complete(self.query, known, self.limit)
        return Suggestions(results, topic_pointer(self.query, known.topics), self._related(desk))

    def _related(self, desk: Desk) -> list[RelatedSearch]:
        """What readers also searched for, then terms that share titles with the query."""
        searched = related_searches(desk.workspace, self.query, self.limit)
        related = {found.query: found.basis for found in searched}
        words = [word for word in wanted_tokens(parse(self.query)) if word not in STOP_WORDS]
        if len(related) < self.limit:
            for word in desk.snapshot.posts.titles.lexicon.occurring_with(words, self.limit):
                related.setdefault(word, "same_titles")
        return [RelatedSearch(*pair) for pair in related.items()][: self.limit]

"""Posts that match a query, or that are like one post."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from techtrends.answers.documents import posts_of_link
from techtrends.answers.listing import Listing, PostList
from techtrends.answers.parameters import QUERY_HELP, Id, Interpret, Matching, Query
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import resolve
from techtrends.errors import BadParameter, InvalidInput, NotFound
from techtrends.index import inverted, search
from techtrends.index.hints import corrected
from techtrends.index.interpreter import interpret, link_in
from techtrends.index.query import wanted_tokens
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode
from techtrends.index.snippets import Highlighter
from techtrends.store import documents

# A word that this many pages hold is no misspelling, though no title has it.
_KNOWN_FROM_PAGES = 8


@dataclass(frozen=True)
class SearchRequest(Listing[PostList], Matching[PostList]):
    """Search posts, or find those like one of them."""

    path = "/search"

    query: Annotated[Query | None, about(QUERY_HELP)] = None
    _: KW_ONLY
    id: Annotated[Id | None, about("Instead of a query: find posts like this one.")] = None
    interpret: Interpret = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.query is None) == (self.id is None):
            raise InvalidInput("Give one of the parameters 'query' and 'id'.")
        if self.interpret and self.query is None:
            raise BadParameter("interpret", "it says how to read a query, and there is none.")

    @property
    def subject(self) -> str:
        return self.query or f"posts like post {self.id}"

    def answer(self, desk: Desk) -> PostList:
        mode = self.mode("exact" if self.format == "atom" else "meaning", "all")
        scope = self.scope(desk.snapshot)
        if self.query is not None:
            return self._matching(desk, self.query, mode, scope)
        with desk.workspace.db.read() as connection:
            found = documents.by_ids(connection, [self.id or 0])
        for post in found:
            alike = search.similar(desk.snapshot, post.title, post.model_text, mode, scope, post.id)
            return self.list_of(desk, alike)
        raise NotFound(f"There is no post with the id {self.id}.")

    def _matching(self, desk: Desk, query: str, mode: MatchMode, scope: Scope) -> PostList:
        snapshot = desk.snapshot
        asked, meant = query, None
        if self.interpret:
            topics = desk.workspace.topics
            if link := link_in(query, topics):
                return self.list_of(desk, posts_of_link(desk, link, scope))
            meant = interpret([query], topics, by_meaning=mode.match == "meaning")
            asked = (
                " OR ".join(f"({each.query})" for each in meant) if meant[1:] else meant[0].query
            )
        resolved = resolve(desk, asked, mode)
        matches = search.search(snapshot, resolved.node, mode, scope)
        as_typed = mode.match == "exact" or mode.raw
        reply = self.list_of(desk, matches, Highlighter(wanted_tokens(resolved.node), as_typed))
        reply.topic, reply.interpreted = resolved.topic, meant
        reply.notices += resolved.notices
        reply.correction = corrected(
            query,
            snapshot.posts.titles.lexicon,
            lambda word: snapshot.posts.searcher.doc_freq(inverted.TEXT, word) >= _KNOWN_FROM_PAGES,
        )
        return reply

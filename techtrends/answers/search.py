"""Posts or comments that match a query, or posts that are like one post."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Literal

from techtrends.answers.collections import Collection, InAnyCollection, comments_instead
from techtrends.answers.comment_results import CommentList
from techtrends.answers.comment_search import CommentSearch
from techtrends.answers.job_results import JobList
from techtrends.answers.listing import Listing, PostList
from techtrends.answers.parameters import QUERY_HELP, Id, Interpret, Query
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import ResolvedQuery, read_as_typed, resolve
from techtrends.errors import BadParameter, InvalidInput, NotFound
from techtrends.index import inverted, search
from techtrends.index.compile import Compiler
from techtrends.index.hints import corrected
from techtrends.index.interpreter import InterpretedQuery
from techtrends.index.query import (
    EVERYTHING,
    And,
    Field,
    Node,
    Word,
    is_link,
    required_parts,
    wanted,
    wanted_tokens,
)
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode
from techtrends.index.snippets import Highlighter
from techtrends.preprocess.words import STOP_WORDS
from techtrends.store import documents

Found = PostList | CommentList | JobList

# A word that this many pages hold is no misspelling, though no title has it.
_KNOWN_FROM_PAGES = 8
_CORRECTED = (
    "Nothing matches '{}' well, so these are the results for '{}'. A word in quotes is kept as"
    " typed."
)


@dataclass
class _ReadQuery(ResolvedQuery):
    text: str
    interpreted: list[InterpretedQuery] | None
    # A better spelling of what was typed, and whether this is that.
    correction: str | None = None
    is_corrected: bool = False

    def instead_of(self, typed: "_ReadQuery") -> "_ReadQuery":
        notices = [*self.notices, _CORRECTED.format(typed.text, self.text)]
        return replace(self, notices=notices, correction=self.text, is_corrected=True)

    def explain_in(self, reply: Found) -> None:
        reply.topic, reply.interpreted = self.topic, self.interpreted
        reply.correction, reply.corrected = self.correction, self.is_corrected
        reply.notices += self.notices


@dataclass(frozen=True)
class SearchRequest(InAnyCollection[Found], Listing[Found]):
    """Search posts, comments or jobs, or find the posts like one of them. Jobs need no query."""

    path = "/search"

    query: Annotated[Query | None, about(QUERY_HELP)] = None
    _: KW_ONLY
    id: Annotated[Id | None, about("Instead of a query: find posts like this one.")] = None
    interpret: Interpret = False
    post: Annotated[Id | None, about("With in=comments: search only this post's thread.")] = None
    group: Annotated[
        Literal["story", "link", "thread", "none"] | None,
        about(
            "One result per story or link, or with in=comments per thread. A search of posts by"
            " meaning and popularity groups by link."
        ),
    ] = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.query is None and self.id is None and self.in_ == "comments":
            raise BadParameter("query", "it is missing; after:2025 alone lists all since then.")
        if (self.query is None) == (self.id is None) and self.in_ != "jobs":
            raise InvalidInput("Give one of the parameters 'query' and 'id'.")
        if self.interpret and self.query is None:
            raise BadParameter("interpret", "it says how to read a query, and there is none.")
        self.only_for_posts(id=self.id is not None)
        if self.post is not None and self.in_ != "comments":
            raise BadParameter("post", "it needs in=comments.")
        if self.in_ == "jobs" and self.group not in (None, "none"):
            raise BadParameter("group", "jobs are not grouped.")
        if self.group in (("story", "link") if self.collection else ("thread",)):
            raise BadParameter("group", "posts are grouped by story or link, comments by thread.")

    @property
    def subject(self) -> str:
        if self.collection:
            noun = self.collection.noun
            return f"{self.query} in {noun}" if self.query else f"all {noun}"
        return self.query or f"posts like post {self.id}"

    def answer(self, desk: Desk) -> Found:
        mode = self.mode("exact" if self.format == "atom" else "meaning", "all")
        if self.collection and self.query is None:
            return CommentSearch(desk, self.collection, self, mode).list_of(EVERYTHING, None)
        if self.collection and self.query:
            return self._in_threads(desk, self.collection, self.query, mode)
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
        posts = desk.snapshot.posts
        read = self._read(desk, query, mode)
        read.correction = corrected(
            query,
            posts.titles.lexicon,
            lambda word: posts.searcher.doc_freq(inverted.TEXT, word) >= _KNOWN_FROM_PAGES,
        )
        # These are what charts count, so they are always of the query as typed, post by post.
        is_count = mode.match == "exact" or mode.least_similarity is not None
        if read.correction and not (is_count or mode.raw):
            other = self._read(desk, read.correction, mode)
            if _is_better(desk, other.node, read.node, mode):
                read = other.instead_of(read)
        matches = search.search(desk.snapshot, read.node, mode, scope)
        is_literal = mode.match == "exact" or mode.raw
        aliases = [] if is_literal else _other_names(desk, read.node)
        highlighter = Highlighter(wanted_tokens(read.node) + aliases, is_literal)
        # The most popular pages are those that were posted everywhere.
        folds = (
            self.sort == "popularity" and not is_count and not any(map(is_link, wanted(read.node)))
        )
        reply = self.list_of(desk, matches, highlighter, "link" if folds else "none")
        read.explain_in(reply)
        if self.format == "json" and not self.cursor:
            reply.in_comments = comments_instead(desk, reply.posts, read.node, scope)
        return reply

    def _in_threads(
        self, desk: Desk, collection: Collection, query: str, mode: MatchMode
    ) -> CommentList:
        searching = CommentSearch(desk, collection, self, mode)
        read = self._read(desk, query, mode)
        read.correction = corrected(
            query,
            desk.snapshot.posts.titles.lexicon,
            lambda word: searching.count(Word((word,))) > 0,
        )
        if read.correction and mode.match == "meaning" and not mode.raw:
            other = self._read(desk, read.correction, mode)
            if _changes_only_words(read.node, other.node):
                read = other.instead_of(read)
        reply = searching.list_of(read.node, self.post)
        read.explain_in(reply)
        return reply

    def _read(self, desk: Desk, query: str, mode: MatchMode) -> _ReadQuery:
        if self.interpret:
            resolved, meant = read_as_typed(desk, query, mode)
        else:
            resolved, meant = resolve(desk, query, mode), None
        return _ReadQuery(**vars(resolved), text=query, interpreted=meant)


def _other_names(desk: Desk, node: Node) -> list[str]:
    """Those that the query's words also match by meaning, as postgres does PostgreSQL."""
    aliases = desk.snapshot.manifest.aliases
    words = (" ".join(term.tokens) for term in wanted(node) if isinstance(term, Word))
    names = (name for word in words for name in aliases.get(word, ()))
    return [name for name in names if not name.startswith(inverted.TOPIC_MARK)]


def _changes_only_words(typed: Node, mended: Node) -> bool:
    return all(isinstance(term, Word) for term in {*wanted(typed)} - {*wanted(mended)})


def _is_better(desk: Desk, mended: Node, typed: Node, mode: MatchMode) -> bool:
    """Judged on all posts, so that narrowing a list never changes what it is a list of."""

    def exists(*parts: Node, in_title: bool = mode.titles_only) -> bool:
        return desk.snapshot.posts.count(Compiler(in_title).exact(And(parts))) > 0

    if not _changes_only_words(typed, mended):
        return False
    before, after = set(wanted(typed)), set(wanted(mended))
    # A slip of a technology's name in some page is no match for it.
    is_topic = all(
        isinstance(term, Field) or desk.topics.resolve(" ".join(term.tokens))
        for term in after - before
    )
    if exists(*_telling(typed), in_title=mode.titles_only or is_topic):
        return False
    # A word that some post has may be a rare name, unless the other spelling fits the rest.
    return exists(*_telling(mended)) or not all(map(exists, before - after))


def _telling(node: Node) -> list[Node]:
    parts = required_parts(node)
    return [p for p in parts if not (isinstance(p, Word) and STOP_WORDS.issuperset(p.tokens))]

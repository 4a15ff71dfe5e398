"""A page of the comments that match a query."""

from functools import partial
from itertools import chain
from typing import Any

from techtrends.answers.collections import Collection
from techtrends.answers.comment_query import for_comments, hiring_threads
from techtrends.answers.comment_ranking import CANDIDATES, reranked
from techtrends.answers.comment_results import CommentList, CommentResult
from techtrends.answers.job_query import as_jobs_write
from techtrends.answers.listing import Listing
from techtrends.answers.marking import Marker
from techtrends.answers.parameters import MOST_RESULTS
from techtrends.answers.request import Desk
from techtrends.effort import checkpoint
from techtrends.errors import Expired, NotFound
from techtrends.index.comment_pages import CommentPages, Reordering, Rest
from techtrends.index.comments.schema import thread_key
from techtrends.index.loosening import loosened
from techtrends.index.paging import CHANGED_ORDER, Cursor
from techtrends.index.query import Field, Node, wanted, wanted_tokens
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode
from techtrends.store import documents


class CommentSearch:
    def __init__(
        self, desk: Desk, collection: Collection, asked: Listing[Any], mode: MatchMode
    ) -> None:
        self._desk, self._collection, self._asked, self._mode = desk, collection, asked, mode
        begun_in = asked.place and collection.shelves(desk.snapshot).get(asked.place.snapshot)
        if asked.place and asked.place.key and not begun_in and asked.order != "date":
            # What was ranked then is unknown, so it can't be left out of the rest.
            raise Expired(CHANGED_ORDER)
        self._shelf = begun_in or collection.shelf(desk.snapshot)

    def count(self, node: Node, outside: frozenset[int] = frozenset()) -> int:
        """Of all dates and sources, so that a filter never changes what a list is of."""
        checkpoint()
        return self._shelf.matching(for_comments(self._desk, node), Scope()).outside(outside).total

    def list_of(self, typed: Node, post: int | None) -> CommentList:
        desk, asked, shelf = self._desk, self._asked, self._shelf
        scope, size = asked.scope(desk.snapshot), asked.page_size()
        checkpoint(costly=size > MOST_RESULTS)
        node, question = typed, None
        notices = self._collection.notices(shelf.knowing(typed, desk.topics), scope)
        # Jobs name so many technologies that they would crowd out what people say of them.
        hiring = hiring_threads(desk) if post is None and not self._mode.of_jobs else frozenset()
        if self._mode.match == "meaning" and not self._mode.raw:
            node, optional = loosened(typed, desk.topics, partial(self.count, outside=hiring))
            question = _question(typed)
            if optional:
                lacking = " or ".join(f"'{word}'" for word in optional)
                notices.append(f"Few {shelf.noun} have every word, so these may lack {lacking}.")
        thread = None if post is None else _thread_of(desk, post)
        matches = shelf.matching(for_comments(desk, node), scope, thread)
        marker = Marker(desk, as_jobs_write(node) if self._mode.of_jobs else node)
        sort = asked.order if asked.order != "relevance" or len(marker) else "date"
        ranking = Reordering(CANDIDATES, partial(reranked, desk, marker=marker, question=question))
        pages = CommentPages(matches, matches.outside(hiring), sort, ranking)
        by_thread = asked.group == "thread"
        hits, following = pages.page(by_thread, size, asked.place or Cursor(shelf.name, 0))
        rests = pages.rests(hits) if by_thread else {}
        collection = self._collection
        results = _results(desk, collection, [hit.id for hit in hits], rests, marker)
        reply = collection.reply(matches.total, results, asked.next(following), notices=notices)
        if asked.format == "json" and asked.facets is not False:
            names = [*collection.usual_facets, *["site"] * bool(asked.facets)]
            reply.facets = collection.facets(desk, matches, names)
        return reply


def _results(
    desk: Desk, collection: Collection, ids: list[int], rests: dict[int, Rest], marker: Marker
) -> list[CommentResult]:
    """Where the comment that stood for a thread is gone, the next takes its place."""
    groups = [[id_, *rests[id_].others] if rests else [id_] for id_ in ids]
    with desk.workspace.db.read() as connection:
        found = collection.results(connection, [*chain.from_iterable(groups)], marker)
    results = []
    for group in groups:
        if shown := [found[id_] for id_ in group if id_ in found]:
            first = shown[0]
            first.others = shown[1:]
            first.thread_matches = rests[group[0]].matches if rests else None
            results.append(first)
    return results


def _question(node: Node) -> str | None:
    """What is embedded of a query. The comments with a keyword or two are all as near to it."""
    topics = [t.value for t in wanted(node) if isinstance(t, Field) and t.name == "topic"]
    words = topics + wanted_tokens(node)
    return " ".join(words) if len(words) > 2 else None


def _thread_of(desk: Desk, post_id: int) -> int:
    with desk.workspace.db.read() as connection:
        for post in documents.listings(connection, [post_id]):
            return thread_key(post.source, post.source_id)
    raise NotFound(f"There is no post with the id {post_id}.")

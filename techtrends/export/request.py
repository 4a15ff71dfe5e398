"""The filters of an export, which are those of a search."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from tantivy import Query as IndexQuery

from techtrends.answers.collections import Collection, InAnyCollection
from techtrends.answers.comment_query import for_comments
from techtrends.answers.narrowing import Narrowing
from techtrends.answers.parameters import QUERY_HELP, Query
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import NOT_BUILT, resolve
from techtrends.errors import Unavailable
from techtrends.index.comments.part import Part
from techtrends.index.query import EVERYTHING
from techtrends.index.scope import Scope
from techtrends.index.tags import matching_ids
from techtrends.store import comments


@dataclass
class ExportMatches(Reply):
    scope: Scope
    # Masks by id. One is set where more than dates and sources was asked for.
    posts: np.ndarray | None = None
    comments: np.ndarray | None = None
    notices: list[str] = field(default_factory=list)

    @property
    def is_sample(self) -> bool:
        """Whether only some items of its days and sources are wanted."""
        return self.posts is not None or self.comments is not None


@dataclass(frozen=True, kw_only=True)
class ExportRequest(InAnyCollection[ExportMatches], Narrowing[ExportMatches]):
    query: Annotated[Query | None, about(f"Only what matches exactly. {QUERY_HELP}")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.only_counts_exactly()

    def answer(self, desk: Desk) -> ExportMatches:
        """Dates and sources need no index, so they work before a build and after its loss."""
        scope = self.scope(desk.current)
        if not (self.query or self.has_text or self.min_votes is not None or self.in_ == "jobs"):
            return ExportMatches(scope)
        if not desk.snapshot.is_published:
            raise Unavailable(NOT_BUILT)
        if self.collection:
            return self._in_threads(desk, self.collection, scope)
        ids, _, notices = self.narrowed(desk, scope, "all")
        posts = np.zeros(len(desk.snapshot.posts.columns), bool)
        posts[ids] = True
        return ExportMatches(scope, posts=posts, notices=notices)

    def _in_threads(self, desk: Desk, collection: Collection, scope: Scope) -> ExportMatches:
        meant = resolve(desk, self.query, self.mode("exact", "all")) if self.query else None
        node = meant.node if meant else EVERYTHING
        shelf = collection.shelf(desk.snapshot)
        notices = collection.notices(shelf.knowing(node, desk.topics), scope)
        with desk.workspace.db.read() as connection:
            found = np.zeros(comments.newest_id(connection) + 1, bool)

        def mark(part: Part, query: IndexQuery) -> None:
            ids = matching_ids(part.searcher, query, part.record.size)
            found[ids[ids < len(found)]] = True

        shelf.matching(for_comments(desk, node), scope).ask(mark)
        notices += meant.notices if meant else []
        return ExportMatches(scope, comments=found, notices=notices)

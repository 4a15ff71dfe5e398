"""Narrowing a list to the posts that a query matches."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

import numpy as np

from techtrends.answers.parameters import QUERY_HELP, Matching, Query, within_dates
from techtrends.answers.request import Desk, R, about
from techtrends.answers.resolving import resolve, scope_notices
from techtrends.errors import BadParameter
from techtrends.index.query import EVERYTHING, Node
from techtrends.index.scope import Scope
from techtrends.index.search import to_count
from techtrends.index.snapshot import Snapshot


class Narrowed(NamedTuple):
    # In rising order.
    post_ids: np.ndarray
    node: Node
    notices: list[str]


@dataclass(frozen=True)
class Narrowing(Matching[R]):
    query: Annotated[Query | None, about(f"Only posts that match. {QUERY_HELP}")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.query is None and self.min is not None:
            raise BadParameter("min", "it needs a query to be similar to.")

    def scope(self, snapshot: Snapshot) -> Scope:
        return within_dates(super().scope(snapshot), [self.query] if self.query else [])

    def narrowed(self, desk: Desk, scope: Scope, in_: Literal["title", "all"]) -> Narrowed:
        """These lists are not ranked by relevance, so by default a query is matched exactly."""
        snapshot = desk.snapshot
        notices = scope_notices(snapshot, scope)
        if self.query is None:
            return Narrowed(snapshot.posts.ids(scope), EVERYTHING, notices)
        mode = self.mode("exact", in_)
        resolved = resolve(desk, self.query, mode)
        matches = to_count(snapshot, resolved.node, mode, scope)
        return Narrowed(np.sort(matches.ids), resolved.node, notices + resolved.notices)

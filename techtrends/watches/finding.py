"""Which items match a watch, among those that are new to it or those of a period."""

from collections.abc import Callable, Sequence
from functools import cache

from sqlalchemy import Connection
from tantivy import Searcher

from techtrends.answers.request import Desk
from techtrends.index import inverted
from techtrends.index.comments import schema
from techtrends.index.comments.compile import CommentCompiler
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.compile import Compiler, bind_events
from techtrends.index.query import Node
from techtrends.index.selection import SelectedItems
from techtrends.store.watches import items
from techtrends.store.watches.items import MatchedItem
from techtrends.store.watches.records import Place, Rule
from techtrends.times import DAY


class MentionFinder:
    """It holds to the shelves as they are published when it is made."""

    def __init__(self, desk: Desk, connection: Connection, since: int) -> None:
        self.desk, self.connection, self.since = desk, connection, since
        self.comments, self.jobs = desk.snapshot.comments, desk.snapshot.jobs
        self._matching = cache(self._match)

    def select(self, place: Place, ids: Sequence[int]) -> SelectedItems:
        if place in ("posts", "titles"):
            return SelectedItems(inverted.SCHEMA, [self.desk.snapshot.posts.searcher], ids)
        # A job is filed under its thread's month, whatever its own time.
        if place == "jobs":
            return SelectedItems(schema.SCHEMA, [part.searcher for part in self.jobs.parts], ids)
        return SelectedItems(schema.SCHEMA, _searchers(self.comments, self.since, ids), ids)

    def mentions(
        self, rule: Rule, nodes: dict[Place, Node], among: Callable[[Place], SelectedItems]
    ) -> list[MatchedItem]:
        """Oldest first, and each once."""
        found: dict[int, MatchedItem] = {}
        for place, node in nodes.items():
            for mention in self._matching(place, node, rule.min_votes, among(place)):
                found.setdefault(mention.digests[0], mention)
        return sorted(found.values(), key=lambda mention: mention.time)

    def _match(
        self, place: Place, node: Node, min_votes: int | None, among: SelectedItems
    ) -> list[MatchedItem]:
        if not among:
            return []
        if place in ("comments", "jobs"):
            ids = among.matching(CommentCompiler().exact(node))
            return items.replies(self.connection, place, ids) if ids else []
        ids = among.matching(Compiler(titles_only=place == "titles").exact(bind_events(node)))
        if min_votes is not None:
            votes = self.desk.snapshot.posts.columns.votes
            ids = [id_ for id_ in ids if votes[id_] >= min_votes]
        return items.posts(self.connection, ids) if ids else []


def _searchers(shelf: CommentShelf, since: int, ids: Sequence[int]) -> list[Searcher]:
    lowest = min(ids, default=0)
    return [
        part.searcher
        for part in shelf.parts
        if part.record.days[1] >= since // DAY and part.record.ids[1] >= lowest
    ]

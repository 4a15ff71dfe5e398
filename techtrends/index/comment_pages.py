"""Pages of matching comments, in any order, alone or one for each thread."""

from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from techtrends.effort import checkpoint
from techtrends.index.comments.matches import CommentMatches, Hit
from techtrends.index.matches import Sort
from techtrends.index.paging import Cursor

# Of a page's threads together, to choose the few that are shown of each.
_MOST_OTHERS_READ = 2000
_OTHERS = 2
# By popularity, so many threads are ordered by their matches. The rest follow by date.
_THREADS_RANKED = 100


class Reordering(NamedTuple):
    """A better order for so many of the best by BM25."""

    depth: int
    order: Callable[[list[Hit]], list[Hit]]


class Rest(NamedTuple):
    """Of a thread that one comment stands for."""

    matches: int
    others: list[int]


class CommentPages:
    def __init__(self, matches: CommentMatches, sort: Sort, ranking: Reordering) -> None:
        self._matches, self._sort, self._depth = matches, sort, ranking.depth
        self._head = cache(lambda: ranking.order(matches.best(ranking.depth)))
        self._largest = cache(partial(matches.top_threads, _THREADS_RANKED))

    def page(self, by_thread: bool, limit: int, cursor: Cursor) -> tuple[list[Hit], Cursor | None]:
        if self._sort == "date" and not by_thread:
            found = self._matches.after(cursor.key if cursor.offset else None, limit + 1)
            hits = found[:limit]
            if len(found) <= limit:
                return hits, None
            return hits, cursor.after([hit.id for hit in hits], int(hits[-1].key))
        end = cursor.offset + limit
        order = self._first_of_each(end + 1) if by_thread else self._first(end + 1)
        # The best are ordered by their text, which can change even while the shelf is kept.
        cursor.check([hit.id for hit in order[: cursor.offset]])
        hits = order[cursor.offset : end]
        return hits, cursor.after([hit.id for hit in hits]) if len(order) > end else None

    def rests(self, shown: list[Hit]) -> dict[int, Rest]:
        """By the id of the comment that stands for each thread."""
        if not shown:
            return {}
        within = self._matches.in_threads([hit.thread for hit in shown])
        sizes = {thread.key: thread.matches for thread in within.top_threads(len(shown))}
        count = min(sum(sizes.values()), max(_MOST_OTHERS_READ, len(shown)))
        by_score = self._sort == "relevance"
        found = [*self._head(), *within.best(count)] if by_score else within.after(None, count)
        others: dict[int, dict[int, None]] = {hit.thread: {hit.id: None} for hit in shown}
        for hit in found:
            others.get(hit.thread, {})[hit.id] = None
        return {
            hit.id: Rest(sizes.get(hit.thread, 1), [*others[hit.thread]][1 : 1 + _OTHERS])
            for hit in shown
        }

    def _first(self, count: int) -> list[Hit]:
        """At least so many, if there are. A longer list always begins with the shorter one."""
        checkpoint()
        if self._sort == "date":
            return self._matches.after(None, count)
        if self._sort == "popularity":
            return self._by_largest_thread(count)
        head = self._head()
        if count <= len(head):
            return head
        return head + self._matches.best(count + self._depth - len(head))[self._depth :]

    def _first_of_each(self, count: int) -> list[Hit]:
        firsts: dict[int, Hit] = {}
        first: Callable[[int], list[Hit]] = self._first
        if self._sort == "popularity":
            firsts = {key: Hit(comment, key, size) for key, size, comment in self._largest()}
            first = partial(self._matches.after, None)
        depth = 2 * count
        while len(firsts) < count:
            checkpoint()
            for hit in (hits := first(depth)):
                firsts.setdefault(hit.thread, hit)
            if len(hits) < depth:
                break
            depth *= 4
        return [*firsts.values()]

    def _by_largest_thread(self, count: int) -> list[Hit]:
        before = accumulate((thread.matches for thread in self._largest()), initial=0)
        threads = [
            each for each, sum_ in zip(self._largest(), before, strict=False) if sum_ < count
        ]
        ranks = {thread.key: rank for rank, thread in enumerate(threads)}
        size = sum(thread.matches for thread in threads)
        hits = self._matches.in_threads([*ranks]).after(None, size) if threads else []
        hits.sort(key=lambda hit: ranks[hit.thread])
        if size < count:
            hits += [hit for hit in self._matches.after(None, count) if hit.thread not in ranks]
        return hits

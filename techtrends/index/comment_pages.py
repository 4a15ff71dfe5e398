"""Pages of matching comments, in any order, alone or one for each thread."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple

from techtrends.batches import chunked
from techtrends.index.comments.matches import CommentMatches, Hit
from techtrends.index.matches import Sort
from techtrends.index.paging import Cursor

# Of a page's threads together, to choose the few that are shown of each.
_MOST_OTHERS_READ = 2000
_OTHERS = 2
# The head of a list: so many comments by relevance, or threads by their matches.
_RANKED, _THREADS_RANKED = 1000, 100
_BATCH = 1000


class Reordering(NamedTuple):
    """A better order for so many of the best by BM25."""

    depth: int
    order: Callable[[list[Hit]], list[Hit]]


class Rest(NamedTuple):
    """Of a thread that one comment stands for."""

    matches: int
    others: list[int]


class CommentPages:
    """A list is a ranked head and then the rest by date, so that a deep page costs no memory."""

    def __init__(
        self, matches: CommentMatches, leading: CommentMatches, sort: Sort, reordering: Reordering
    ) -> None:
        """`leading` are those of the matches that may be in the head."""
        self._matches, self._sort, self._depth = matches, sort, reordering.depth
        self._best = cache(leading.best)
        self._reordered = cache(lambda: reordering.order(self._best(reordering.depth)))
        self._largest = cache(partial(leading.top_threads, _THREADS_RANKED))

    def page(self, by_thread: bool, limit: int, cursor: Cursor) -> tuple[list[Hit], Cursor | None]:
        if cursor.key:
            found = list(islice(self._tail(cursor.key, limit + 1), limit + 1))
        else:
            every = chain(self._head(by_thread), self._tail(None, limit + 1))
            order = _first_of_each(every) if by_thread else every
            # The best are ordered by their text, which can change even while the shelf is kept.
            cursor.check([hit.id for hit in islice(order, cursor.offset)])
            found = list(islice(order, limit + 1))
        hits = found[:limit]
        if len(found) <= limit:
            return hits, None
        is_by_date = not by_thread and self._tail_holds(hits[-1], cursor.offset + limit)
        return hits, cursor.after([hit.id for hit in hits], hits[-1].key if is_by_date else 0)

    def rests(self, shown: list[Hit]) -> dict[int, Rest]:
        """By the id of the comment that stands for each thread."""
        if not shown:
            return {}
        within = self._matches.in_threads([hit.thread for hit in shown])
        sizes = {thread.key: thread.matches for thread in within.top_threads(len(shown))}
        count = min(sum(sizes.values()), max(_MOST_OTHERS_READ, len(shown)))
        by_score = self._sort == "relevance"
        found = [*self._reordered(), *within.best(count)] if by_score else within.after(None, count)
        others: dict[int, dict[int, None]] = {hit.thread: {hit.id: None} for hit in shown}
        for hit in found:
            others.get(hit.thread, {})[hit.id] = None
        return {
            hit.id: Rest(sizes.get(hit.thread, 1), [*others[hit.thread]][1 : 1 + _OTHERS])
            for hit in shown
        }

    def _head(self, by_thread: bool) -> Iterator[Hit]:
        if self._sort == "relevance":
            yield from self._reordered()
            yield from self._ranked()[self._depth :]
        elif self._sort == "popularity" and by_thread:
            yield from (Hit(comment, key, size) for key, size, comment in self._largest())
        elif self._sort == "popularity":
            for threads in chunked(self._largest(), lambda thread: thread.matches, _BATCH):
                ranks = {thread.key: rank for rank, thread in enumerate(threads)}
                size = sum(thread.matches for thread in threads)
                hits = self._matches.in_threads([*ranks]).after(None, size)
                yield from sorted(hits, key=lambda hit: ranks[hit.thread])

    def _ranked(self) -> list[Hit]:
        first = self._best(self._depth)
        return first if len(first) < self._depth else self._best(_RANKED)

    def _tail(self, key: int | None, count: int) -> Iterator[Hit]:
        """Newest first from below `key`. `count` is how many are likely to be wanted."""
        if self._sort == "relevance" and len(self._ranked()) == self._matches.total:
            return
        ids = {hit.id for hit in self._ranked()} if self._sort == "relevance" else ()
        threads = {each.key for each in self._largest()} if self._sort == "popularity" else ()
        while True:
            hits = self._matches.after(key, count)
            yield from (hit for hit in hits if hit.id not in ids and hit.thread not in threads)
            if len(hits) < count:
                return
            key, count = hits[-1].key, max(count, _BATCH)

    def _tail_holds(self, hit: Hit, listed: int) -> bool:
        """`hit` is the last of so many."""
        if self._sort == "relevance":
            return listed > self._depth and all(hit.id != each.id for each in self._ranked())
        return self._sort == "date" or all(hit.thread != each.key for each in self._largest())


def _first_of_each(hits: Iterable[Hit]) -> Iterator[Hit]:
    seen = set()
    for hit in hits:
        if hit.thread not in seen:
            seen.add(hit.thread)
            yield hit

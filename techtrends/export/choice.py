"""Which posts, comments and periods an export holds, as one read of the store has them."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

import numpy as np
from sqlalchemy import Connection

from techtrends.export.request import ExportMatches
from techtrends.index.scope import Scope
from techtrends.model import Period
from techtrends.progress import Progress
from techtrends.store import comments, coverage, exporting, posts
from techtrends.store.comments.indexing import threads_of
from techtrends.store.exporting import Batch

# Posts come with their pages.
_POSTS_AT_ONCE, IDS_AT_ONCE = 200, 5000
_SCANNED_AT_ONCE = 2**20


class Choice:
    """Dates and sources hold for each item. The rest chooses whole threads, or what is in them.

    `posts` and `comments` are masks by id. The second may take in comments that are not live.
    """

    def __init__(self, connection: Connection, matches: ExportMatches, progress: Progress) -> None:
        self.connection, self._matches, self._progress = connection, matches, progress

    @cached_property
    def posts(self) -> np.ndarray:
        connection, matches = self.connection, self._matches
        size, sources = posts.newest_id(connection) + 1, posts.source_names(connection)
        chosen = mask_of(size, exporting.post_ids(connection, *self._window(sources)))
        if matches.posts is not None:
            chosen &= mask_of(size, ids_in(matches.posts))
        elif matches.comments is not None:
            above = (exporting.posts_above(connection, ids) for ids in ids_in(self.comments))
            chosen &= mask_of(size, above)
        return chosen

    @cached_property
    def comments(self) -> np.ndarray:
        connection, matches = self.connection, self._matches
        size, sources = comments.newest_id(connection) + 1, comments.holdings(connection)
        if matches.comments is not None:
            return mask_of(size, ids_in(matches.comments))
        if matches.scope == Scope():
            chosen = np.ones(size, bool)
        else:
            chosen = mask_of(size, exporting.comment_ids(connection, *self._window(sources)))
        if matches.posts is not None:
            threads = (threads_of(connection, ids) for ids in ids_in(self.posts))
            under = (ids for some in threads for ids in exporting.comments_under(connection, some))
            chosen &= mask_of(size, under)
        return chosen

    def post_batches(self, enriched: bool) -> Iterator[Batch]:
        """A borrowed page is left out where its owner is chosen: an import lends it again."""
        for ids in self.counting("posts", self.posts, _POSTS_AT_ONCE):
            loans = exporting.loans(self.connection, ids)
            lent_again = [borrower for borrower, owner in loans if self.posts[owner]]
            yield exporting.post_batch(self.connection, ids, enriched, without_page=lent_again)

    def comment_batches(self) -> Iterator[Batch]:
        for ids in self.counting("comments", self.comments):
            yield exporting.comment_batch(self.connection, ids)

    def periods(self, of: coverage.Items) -> list[Period]:
        """Cut to the dates. A sample has none, since it holds no period whole."""
        stored = [] if self._matches.is_sample else coverage.periods(self.connection, of=of)
        sources, start, end = self._window({period.source for period in stored})
        return [
            period._replace(start=max(period.start, start), end=min(period.end, end))
            for period in stored
            if period.source in sources and period.start < end and start < period.end
        ]

    def counting(
        self, noun: str, mask: np.ndarray, count: int = IDS_AT_ONCE
    ) -> Iterator[list[int]]:
        """`ids_in`, with a report of progress."""
        with self._progress(f"Exporting {noun}", int(np.count_nonzero(mask))) as advance:
            for ids in ids_in(mask, count):
                yield ids
                advance(len(ids))

    def _window(self, sources: Collection[str]) -> tuple[list[str], int, int]:
        scope = self._matches.scope
        return scope.sources_among(sources), *scope.seconds()


def ids_in(mask: np.ndarray, count: int = IDS_AT_ONCE) -> Iterator[list[int]]:
    """In order. A list of all would take eight times the mask's memory."""
    for first in range(0, len(mask), _SCANNED_AT_ONCE):
        ids = first + np.flatnonzero(mask[first : first + _SCANNED_AT_ONCE])
        for start in range(0, len(ids), count):
            yield ids[start : start + count].tolist()


def mask_of(size: int, blocks: Iterable[np.ndarray | list[int]]) -> np.ndarray:
    mask = np.zeros(size, bool)
    for block in blocks:
        ids = np.asarray(block, np.int64)
        mask[ids[ids < size]] = True
    return mask


def those_in(mask: np.ndarray, ids: np.ndarray) -> np.ndarray:
    ids = ids[ids < len(mask)]
    return ids[mask[ids]]

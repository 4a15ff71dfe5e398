"""Pages of matches, and the cursors between them. No page skips or repeats a result."""

import re
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from techtrends.analysis.terms.titles import distinct
from techtrends.errors import BadParameter, Expired
from techtrends.index.matches import Matches, Sort
from techtrends.index.reposts import Reposts

_CURSOR = r"^[0-9a-z-]{1,40}(\.[0-9]{1,10}){3}\.[0-9]{1,19}$"
_ALL = 2**31
CHANGED_ORDER = (
    "The order of this list has changed since its first page was read, so going on would skip or"
    " repeat results. Start again from the first page."
)

Group = Literal["story", "link", "none"]


class Cursor(NamedTuple):
    """Paging goes on in the snapshot where it began, for as long as that is kept."""

    snapshot: str
    # The highest id there. Whatever came later is not part of the list.
    newest: int
    offset: int = 0
    # A checksum of the ids listed so far, in any order.
    seen: int = 0
    # The last result's sort key, where the order has keys.
    key: int = 0

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        name, *numbers = text.split(".")
        if not re.match(_CURSOR, text) or int(numbers[-1]) >= 2**63:
            raise BadParameter("cursor", "take it from a reply's 'next'.")
        return cls(name, *map(int, numbers))

    def check(self, listed: list[int]) -> None:
        """Make sure that these, which now stand before the cursor, are what was listed."""
        self.check_sum(_checksum(listed))

    def check_sum(self, checksum: int) -> None:
        if checksum != self.seen:
            raise Expired(CHANGED_ORDER)

    def after(self, ids: list[int], key: int = 0) -> "Cursor":
        seen = _checksum(ids, self.seen)
        return self._replace(offset=self.offset + len(ids), seen=seen, key=key)


class IdPage(NamedTuple):
    ids: list[int]
    total: int
    next: Cursor | None
    reposts: Reposts | None = None


def page(matches: Matches, sort: Sort, group: Group, limit: int, cursor: Cursor | None) -> IdPage:
    if sort == "relevance" and matches.scoring is None:
        sort = "date"
    name, columns = matches.shelf.snapshot_name, matches.shelf.columns
    start = cursor or Cursor(name, len(columns) - 1)
    first = partial(matches.first, sort)
    if group != "none":
        every = matches.ids
        reposts = Reposts(matches.shelf, every) if group == "link" else None
        keys = reposts.keys if reposts else columns.story_keys
        ids, following = cut(partial(_first_of_each, first, keys), name, limit, start)
        return IdPage(ids, len(distinct(keys(every))), following, reposts)
    # A post's date holds in every snapshot; its popularity does not.
    if sort == "date" or (sort == "popularity" and start.snapshot == name):
        found = matches.after(sort, cursor.key if cursor else None, limit + 1)
        ids = [post for post, _ in found[:limit]]
        following = start.after(ids, found[limit - 1][1]) if len(found) > limit else None
    else:
        ids, following = cut(first, name, limit, start)
    return IdPage(ids, matches.total, following)


def _first_of_each(
    first: Callable[[int], np.ndarray], keys: Callable[[np.ndarray], np.ndarray], count: int
) -> np.ndarray:
    depth = 2 * count
    while True:
        ids = first(depth)
        _, firsts = np.unique(keys(ids), return_index=True)
        if len(firsts) >= count or len(ids) < depth:
            return ids[np.sort(firsts)[:count]]
        depth *= 4


def cut(
    first: Callable[[int], np.ndarray], snapshot: str, limit: int, cursor: Cursor
) -> tuple[list[int], Cursor | None]:
    """The ids at the cursor, and the next cursor. `first` gives the start of `snapshot`'s list."""
    end = cursor.offset + limit
    if cursor.snapshot == snapshot:
        order = first(end + 1)
    else:
        order = first(_ALL)
        order = order[order <= cursor.newest]
        cursor.check(order[: cursor.offset].tolist())
    ids = order[cursor.offset : end].tolist()
    return ids, cursor.after(ids) if len(order) > end else None


def cut_named(names: list[str], limit: int, cursor: Cursor) -> tuple[slice, Cursor | None]:
    """The same for a list that is read from the store, and so can change between snapshots."""
    start, end = cursor.offset, cursor.offset + limit
    ids = [zlib.crc32(name.encode()) for name in names[:end]]
    cursor.check(ids[:start])
    return slice(start, end), cursor.after(ids[start:]) if len(names) > end else None


def _checksum(ids: Iterable[int], start: int = 0) -> int:
    return (start + sum(zlib.crc32(number.to_bytes(8)) for number in ids)) % 2**32

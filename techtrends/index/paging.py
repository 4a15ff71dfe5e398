"""Pages of matches, and the cursors between them."""

import re
from typing import NamedTuple

import numpy as np

from techtrends.errors import InvalidInput
from techtrends.index.matches import Matches, Sort

CURSOR_PATTERN = r"^([0-9a-z-]{1,40})\.([0-9]{1,10})\.([0-9]{1,19})$"


class Cursor(NamedTuple):
    """Paging goes on in the snapshot where it began, for as long as that is kept."""

    snapshot: str
    offset: int
    # The last result's sort key, or its id where the order has no keys.
    last: int

    def __str__(self) -> str:
        return f"{self.snapshot}.{self.offset}.{self.last}"

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        parts = re.match(CURSOR_PATTERN, text)
        if not parts or int(parts[3]) >= 2**63:
            raise InvalidInput("Bad parameter 'cursor': take it from a reply's 'next'.")
        return cls(parts[1], int(parts[2]), int(parts[3]))


class Page(NamedTuple):
    ids: list[int]
    total: int
    next: Cursor | None


def page(matches: Matches, sort: Sort, grouped: bool, limit: int, cursor: Cursor | None) -> Page:
    if sort == "relevance" and matches.scoring is None:
        sort = "date"
    offset = cursor.offset if cursor else 0
    if sort != "relevance" and not grouped:
        found = matches.after(sort, cursor.last if cursor else None, limit + 1)
    else:
        first = matches.first_of_each_story if grouped else matches.first
        if cursor and cursor.snapshot != matches.snapshot.name:
            # Its snapshot is gone: go on after the last result, wherever that now stands.
            places = np.flatnonzero(first(sort, matches.total) == cursor.last)
            offset = int(places[0]) + 1 if len(places) else offset
        found = [(post, post) for post in first(sort, offset + limit + 1)[offset:].tolist()]
    following = None
    if len(found) > limit:
        following = Cursor(matches.snapshot.name, offset + limit, found[limit - 1][1])
    total = matches.story_total() if grouped else matches.total
    return Page([post for post, _ in found[:limit]], total, following)

"""Asking many queries of the same few items, at a cost that does not follow the shelf's size."""

from collections.abc import Sequence

import numpy as np
from tantivy import FieldType, Query, Schema, Searcher

from techtrends.index.compile import all_of, any_of
from techtrends.index.inverted import ID_MASK

# Every shelf has these two fields.
_ID, _BY_DATE = "id", "by_date"
# Up to so many ids are looked up. More are found sooner by a scan of their segments.
_LOOKED_UP = 2000
# A range stands for the ids in it if they are this part of it.
_DENSE = 1 / 4
# tantivy allocates for a search's limit, and most searches here find little.
_FIRST_LIMIT = 64


class SelectedItems:
    def __init__(self, schema: Schema, searchers: Sequence[Searcher], ids: Sequence[int]) -> None:
        self._ids = frozenset(ids)
        self._searchers = searchers if ids else ()
        self._narrowing = _about(schema, np.sort(ids)) if ids else None

    def __len__(self) -> int:
        return len(self._ids)

    def matching(self, query: Query) -> list[int]:
        narrowed, found = all_of([query, self._narrowing]), []
        for searcher in self._searchers:
            result = searcher.search(narrowed, _FIRST_LIMIT, True, _BY_DATE)
            if (count := result.count) > _FIRST_LIMIT:  # type: ignore[attr-defined]
                result = searcher.search(narrowed, count, False, _BY_DATE)
            found += [key & ID_MASK for key, _ in result.hits]
        return sorted(self._ids.intersection(found))


def _about(schema: Schema, ids: np.ndarray) -> Query:
    """These and some others. New items' ids are close together, and a range is cheap to name."""
    is_dense = np.arange(len(ids), 0, -1) >= _DENSE * (ids[-1] + 1 - ids)
    first = int(is_dense.argmax())
    low, high = int(ids[first]), int(ids[-1])
    newest = Query.range_query(
        schema, _ID, FieldType.Integer, low, high, use_inverted_index=high - low < _LOOKED_UP
    )
    older = [Query.term_set_query(schema, _ID, ids[:first].tolist())] if first else []
    return any_of([newest, *older])

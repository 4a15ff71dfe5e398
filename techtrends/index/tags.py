"""Reading back from an index which items it holds under each tag."""

from collections.abc import Iterator

import numpy as np
from tantivy import Query, Schema, Searcher


def matching_ids(searcher: Searcher, query: Query, most: int) -> np.ndarray:
    """In rising order."""
    # tantivy allocates for the limit, and refuses a limit of 0.
    hits = searcher.search(query, max(most, 1), False, "id").hits
    return np.array([key for key, _ in hits], np.int64)[::-1]


def ids_by_value(
    searcher: Searcher, schema: Schema, tags: str, name: str
) -> Iterator[tuple[str, np.ndarray]]:
    """Each value of the query field `name` that the index's field `tags` holds, with its items."""
    for tag, count in searcher.terms_with_prefix(tags, f"{name}:"):
        query = Query.term_query(schema, tags, tag, "basic")
        yield tag.partition(":")[2], matching_ids(searcher, query, count)

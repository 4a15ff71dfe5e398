"""A bounded sample of the comments that match, spread over time and threads."""

import math
from collections import Counter
from itertools import chain
from zlib import crc32

from tantivy import Query

from techtrends.index.comments.matches import CommentMatches, Hit, hits_of
from techtrends.index.comments.part import Part
from techtrends.index.comments.schema import THREAD

# So many times the sample are listed, which leaves a choice beside the largest threads.
_LISTED = 6


def fair_sample(matches: CommentMatches, most: int) -> list[int]:
    """The same ids each time. Each thread gives one comment before any gives a second."""
    sizes = matches.by_part()
    share = min(1, _LISTED * most / max(sum(sizes.values()), 1))

    def listed(part: Part, query: Query) -> list[Hit]:
        # A thread's key is a hash, so those that come first are a random choice.
        limit = max(1, math.ceil(share * sizes[part]))
        return hits_of(part, part.searcher.search(query, limit, False, THREAD).hits)

    turns: Counter[int] = Counter()
    queue = []
    for hit in sorted(chain.from_iterable(matches.ask(listed)), key=_shuffled):
        turns[hit.thread] += 1
        queue.append((turns[hit.thread], len(queue), hit.id))
    return [comment for *_, comment in sorted(queue)[:most]]


def _shuffled(hit: Hit) -> int:
    return crc32(hit.id.to_bytes(4))

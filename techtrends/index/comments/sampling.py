"""A bounded sample of the comments that match, spread over time and threads."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from zlib import crc32

from tantivy import Query

from techtrends.index.comments.matches import CommentMatches, Hit, Words, hits_of
from techtrends.index.comments.part import Part
from techtrends.index.comments.schema import SCHEMA, TEXT, THREAD
from techtrends.index.compile import any_of

# So many times the sample are listed, which leaves a choice beside the largest threads.
_LISTED = 6
# A phrase costs some 50 ns for each match, and this many of those make a tenth of a second.
_PHRASE_CHECKS = 2_500_000


def fair_sample(matches: CommentMatches, most: int, likely: Sequence[Sequence[Words]]) -> list[int]:
    """The same ids each time. Where not all fit, those with a `likely` phrase come first.

    Each entry of `likely` is one phrase in its several spellings, and one more word may stand
    inside it. The more comments match, the fewer entries are sought, so the best must lead.
    """
    sizes = matches.by_part()
    total = max(matches.total, 1)
    limits = {
        part: math.ceil(size * min(1, _LISTED * most / total)) for part, size in sizes.items()
    }
    ids: list[int] = []
    if total > most and (sought := [*chain.from_iterable(likely[: _PHRASE_CHECKS // total])]):
        phrases = [Query.phrase_query(SCHEMA, TEXT, list(words), slop=1) for words in sought]
        ids = _in_turns(matches.narrowed(any_of(phrases)), limits)
    if len(ids) < most:
        ids += _in_turns(matches, limits)
    return list(dict.fromkeys(ids))[:most]


def _in_turns(matches: CommentMatches, limits: dict[Part, int]) -> list[int]:
    """Each thread gives one comment before any gives a second."""

    def listed(part: Part, query: Query) -> list[Hit]:
        if not limits[part]:
            return []
        # A thread's key is a hash, so those that come first are a random choice.
        return hits_of(part, part.searcher.search(query, limits[part], False, THREAD).hits)

    turns: Counter[int] = Counter()
    queue: list[tuple[int, int, int]] = []
    for hit in sorted(chain.from_iterable(matches.ask(listed)), key=_shuffled):
        turns[hit.thread] += 1
        queue.append((turns[hit.thread], len(queue), hit.id))
    return [comment for *_, comment in sorted(queue)]


def _shuffled(hit: Hit) -> int:
    return crc32(hit.id.to_bytes(4))

"""Putting an answer together from published lists."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

# The parts of a published map. The popular items are the one list of their part.
MAIN, POPULAR = "main", "popular"
SAME_CLICK, CHOSEN, SHARED_WORDS = "same_click", "chosen", "shared_words"
EVERYONE = ""
# Each step back in a reader's history counts this much of the one after it.
_HISTORY_FADE = 0.7

Basis = Literal["activity", "history", "content", "popular"]
Scored = Iterable[tuple[str, float]]
Lists = Mapping[str, tuple[list[str], list[float]]]
# Given a part and some keys, the lists of those that have one.
Fetch = Callable[[str, Sequence[str]], Lists]


class Entry(NamedTuple):
    key: str
    score: float
    basis: Basis


class Related(NamedTuple):
    query: str
    basis: str


def tiers(
    fetch: Fetch, key: str, history: Sequence[str], similar: Callable[[str], Scored]
) -> Iterator[list[Entry]]:
    """Ever weaker answers for `key`, with no item twice. Stop asking once the list is full."""
    recent = [item for item in dict.fromkeys(history) if item != key]
    fades = {item: _HISTORY_FADE**age for age, item in enumerate(recent)}
    sources: dict[Basis, Callable[[], Scored]] = {
        "activity": lambda: _scored(fetch(MAIN, [key]), key),
        "history": lambda: _merged(fetch(MAIN, recent), fades) if recent else (),
        "content": lambda: similar(key),
        "popular": lambda: _scored(fetch(POPULAR, [EVERYONE]), EVERYONE),
    }
    seen = {key}
    for basis, source in sources.items():
        tier = [Entry(item, score, basis) for item, score in source() if item not in seen]
        # A filler is no use if the reader has just seen it; the item's own list stays whole.
        seen.update(recent, (entry.key for entry in tier))
        if tier:
            yield tier


def related_searches(fetch: Fetch, query: str, words: list[str], limit: int) -> list[Related]:
    """From four signals, the one that readers follow most often first."""
    found: dict[str, str] = {}
    for part, basis in ((MAIN, "searched_together"), (SAME_CLICK, SAME_CLICK), (CHOSEN, CHOSEN)):
        for other, _ in _scored(fetch(part, [query]), query):
            found.setdefault(other, basis)
    lists = fetch(SHARED_WORDS, words)
    # Each shared word adds one, and the query's share of that word's searches breaks ties.
    shared = {
        word: (keys, [1 + s / len(lists) for s in scores]) for word, (keys, scores) in lists.items()
    }
    for other, _ in _merged(shared, dict.fromkeys(shared, 1.0)):
        found.setdefault(other, SHARED_WORDS)
    found.pop(query, None)
    return [Related(*item) for item in found.items()][:limit]


def _scored(lists: Lists, key: str) -> Scored:
    return zip(*lists.get(key, ((), ())), strict=True)


def _merged(lists: Lists, weights: Mapping[str, float]) -> Scored:
    totals: dict[str, float] = defaultdict(float)
    for source, weight in weights.items():
        for item, score in _scored(lists, source):
            totals[item] += weight * score
    return sorted(totals.items(), key=lambda total: -total[1])

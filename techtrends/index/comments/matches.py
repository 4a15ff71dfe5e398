"""The comments that match a request: counted and ordered part by part, and then joined."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from heapq import nlargest
from operator import itemgetter
from typing import Any, NamedTuple, cast

import numpy as np
from tantivy import DocAddress, Query

from techtrends.analysis.trends.buckets import Buckets
from techtrends.effort import checkpoint
from techtrends.errors import BadParameter
from techtrends.index.comments import schema
from techtrends.index.comments.commonest import ValueCounts, commonest
from techtrends.index.comments.compile import CommentCompiler, from_sources, unscored
from techtrends.index.comments.fanout import Answer, ask_each
from techtrends.index.comments.part import Part, count_cells
from techtrends.index.comments.schema import BY_DATE, DAY_CELL, GROUPS, ID, TEXT, THREAD
from techtrends.index.compile import all_of
from techtrends.index.inverted import ID_BITS
from techtrends.index.query import Node, wanted_tokens
from techtrends.index.query_dates import days_of
from techtrends.index.scope import Scope
from techtrends.times import DAY

Words = tuple[str, ...]

_FACET_VALUES = 10
# Each part names so many values of a facet, and so many more threads than are wanted of all.
_PART_VALUES, _SPARE_THREADS = 2000, 40


class Hit(NamedTuple):
    id: int
    thread: int
    # Its score, or its `date_key`.
    key: Any

    @property
    def day(self) -> int:
        """Of a hit by date."""
        return _day_of(self.key)


class TopThread(NamedTuple):
    key: int
    matches: int
    # The id of one of them.
    comment: int


@dataclass
class CommentMatches:
    # Newest first, by their last days.
    parts: Sequence[Part]
    gaps: Sequence[tuple[int, int]]
    node: Node
    scope: Scope
    # The field of each facet.
    facet_fields: Mapping[str, str]
    narrowing: tuple[Query, ...] = ()
    threads_left_out: frozenset[int] = frozenset()
    # Not a cached_property, whose one lock in Python 3.11 has every search wait for the slowest.
    _total: int | None = field(default=None, init=False)

    @property
    def total(self) -> int:
        return sum(self.by_part().values()) if self._total is None else self._total

    def by_part(self) -> dict[Part, int]:
        counts = dict(self.ask(lambda part, query: (part, _count(part, query))))
        self._total = sum(counts.values())
        return counts

    def ask(self, question: Callable[[Part, Query], Answer]) -> list[Answer]:
        return ask_each(self._queries(), question)

    def in_threads(self, keys: Sequence[int]) -> "CommentMatches":
        return self.narrowed(schema.among(THREAD, list(keys)))

    def outside(self, threads: frozenset[int]) -> "CommentMatches":
        return replace(self, threads_left_out=threads) if threads else self

    def tagged(self, tag: str) -> "CommentMatches":
        return self.narrowed(schema.tagged(tag))

    def after(self, key: int | None, count: int) -> list[Hit]:
        """Newest first, from below a `date_key`."""
        hits: list[Hit] = []
        below = self if key is None else self.narrowed(schema.between(BY_DATE, None, key - 1))
        for part, query in below._queries():
            first, last = part.record.days
            if len(hits) >= count and (not hits or hits[-1].day > last):
                break
            if key is None or first <= _day_of(key):
                found = part.searcher.search(query, _limit(part, count), False, BY_DATE).hits
                hits = sorted(hits + hits_of(part, found), key=lambda hit: -hit.key)[:count]
        return hits

    def best(self, count: int) -> list[Hit]:
        """By BM25, or without words by date. A longer list always begins with the shorter one."""
        if not wanted_tokens(self.node):
            return self.after(None, count)

        def search(part: Part, query: Query) -> tuple[Part, Any]:
            return part, part.searcher.search(query, _limit(part, count), count=True)

        results = ask_each(self._queries(scored=True), search)
        # Counting adds little to this pass, and saves another.
        self._total = sum(result.count for _, result in results)
        found = ((score, part, address) for part, each in results for score, address in each.hits)
        best = nlargest(count, found, key=itemgetter(0))
        return [hits_of(part, [(score, address)])[0] for score, part, address in best]

    def by_group(self, buckets: Buckets) -> np.ndarray:
        """A row for each bucket, with a count for each group of threads. Gaps are left out."""
        name, origin, width = _grid(buckets)
        first, last = origin * GROUPS, (origin + buckets.size * width) * GROUPS - 1

        def cells_of(part: Part, query: Query) -> np.ndarray:
            start, end = part.record.days
            own = (start * GROUPS, (end + 1) * GROUPS - 1) if name == DAY_CELL else (first, last)
            return count_cells(part.searcher, query, name, max(first, own[0]), min(last, own[1]))

        found = ask_each(self._queries(skipping_gaps=True), cells_of)
        cells, counts = np.hstack([np.zeros((2, 0), int), *found])
        table = np.bincount(cells - first, counts, last + 1 - first)
        return table.astype(np.int64).reshape(buckets.size, width, GROUPS).sum(axis=1)

    def top_threads(self, count: int) -> list[TopThread]:
        """Those with the most matches."""
        if not (likely := self._threads(count + _SPARE_THREADS).likely(count)):
            return []
        # A thread may lie in several parts, so the likely ones are counted again.
        counts = self.in_threads(likely)._threads(len(likely), aggs={ID: {"max": {"field": ID}}})
        example = {found["key"]: int(found[ID]["value"]) for found in counts.buckets}
        return [TopThread(int(key), size, example[key]) for key, size in counts.ranked(count)]

    def thread_sizes(self, count: int) -> list[int]:
        """The matches of each of `top_threads`, mostly in one pass, which also gives the total."""
        counts = self._threads(count + _SPARE_THREADS)
        self._total = counts.total
        if counts.left_out:
            counts = self.in_threads(counts.likely(count))._threads(2 * count)
        return [size for _, size in counts.ranked(count)]

    def _threads(self, count: int, **more: Any) -> ValueCounts:
        return ValueCounts(self._aggregate({THREAD: commonest(THREAD, count) | more}), THREAD)

    def facets(self, names: Sequence[str]) -> dict[str, list[tuple[str, int]]]:
        """The commonest values of each facet, with how many matches have them."""
        fields = self.facet_fields
        if others := [name for name in names if name not in fields]:
            known = ", ".join(fields)
            raise BadParameter("facets", f"comments have no {others[0]}; they have {known}.")
        answers = self._aggregate({name: commonest(fields[name], _PART_VALUES) for name in names})
        return {name: self._facet(name, answers) for name in names}

    def _facet(self, name: str, answers: list[dict[str, Any]]) -> list[tuple[str, int]]:
        counts = ValueCounts(answers, name)
        if counts.left_out:
            likely = counts.likely(_FACET_VALUES)
            again = commonest(self.facet_fields[name], len(likely), include=likely)
            counts = ValueCounts(self._aggregate({name: again}), name)
        return counts.ranked(_FACET_VALUES)

    def _aggregate(self, request: dict[str, Any]) -> list[dict[str, Any]]:
        return self.ask(lambda part, query: part.searcher.aggregate(query, request))

    def narrowed(self, query: Query) -> "CommentMatches":
        return replace(self, narrowing=(*self.narrowing, unscored(query)))

    def _queries(
        self, scored: bool = False, skipping_gaps: bool = False
    ) -> Iterator[tuple[Part, Query]]:
        """For each part that can have matches, with only the conditions that it needs."""
        scope, (after, before) = self.scope, days_of(self.node)
        first = max(day for day in (scope.first_day, after, 0) if day is not None)
        last = min(day for day in (scope.last_day, before, 2**31) if day is not None)
        exact, sources = CommentCompiler().exact(self.node), from_sources(scope.sources)
        rarity = cache(partial(_rarity, self.parts))
        for part in self.parts:
            (start, end), held = part.record.days, set(part.contents.sources)
            wanted = held.intersection(scope.sources) if sources else held
            if end < first or last < start or not (wanted and part.record.size):
                continue
            checkpoint()
            conditions = [schema.on_days(first, last)] if start < first or last < end else []
            conditions += [sources] if sources and wanted != held else []
            gaps = [gap for gap in self.gaps if skipping_gaps and gap[0] <= end and start <= gap[1]]
            if scored:
                exact = CommentCompiler(partial(_boost, rarity, part)).exact(self.node)
            required = [exact, *self.narrowing, *map(unscored, conditions)]
            excluded = [schema.on_days(*gap) for gap in gaps]
            if self.threads_left_out and (own := part.own_threads(self.threads_left_out)):
                excluded.append(schema.among(THREAD, own))
            yield part, all_of(required, excluded)


def _boost(rarity: Callable[[Words], float], part: Part, words: Words) -> float:
    """A part knows how rare words are only among its own comments, and scores must compare."""
    return rarity(words) / _rarity([part], words)


def _rarity(parts: Sequence[Part], words: Words) -> float:
    """The inverse document frequency, as tantivy's BM25 has it for a word or a phrase."""
    size = sum(part.record.size for part in parts)
    uses = (min(sum(part.searcher.doc_freq(TEXT, word) for part in parts), size) for word in words)
    return sum(math.log(1 + (size - count + 0.5) / (count + 0.5)) for count in uses)


def _grid(buckets: Buckets) -> tuple[str, int, int]:
    """The field of the coarsest cells that fit, its first period, and the periods in a bucket."""
    if buckets.unit == "month":
        return schema.MONTH_CELL, buckets.origin, buckets.width
    if buckets.width % 7 == 0 and buckets.origin % 7 == schema.FIRST_MONDAY:
        return schema.WEEK_CELL, (buckets.origin - schema.FIRST_MONDAY) // 7, buckets.width // 7
    return DAY_CELL, buckets.origin, buckets.width


def _count(part: Part, query: Query) -> int:
    request = {"all": {"value_count": {"field": schema.MONTH_CELL}}}
    return int(part.searcher.aggregate(query, request)["all"]["value"])


def _limit(part: Part, count: int) -> int:
    """tantivy allocates for the limit, and refuses a limit of 0."""
    return max(1, min(count, part.record.size))


def hits_of(part: Part, found: Sequence[tuple[Any, DocAddress]]) -> list[Hit]:
    addresses = [address for _, address in found]
    ids, threads = (part.searcher.fast_field_values(name, addresses) for name in (ID, THREAD))
    return [*map(Hit, cast(list[int], ids), cast(list[int], threads), (key for key, _ in found))]


def _day_of(key: int) -> int:
    return (key >> ID_BITS) // DAY

"""The days on which a watch's share of a place jumped."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from techtrends.analysis.trends.last_day import DAYS, usual_if_spike
from techtrends.answers.outages import present_of
from techtrends.index.charts import Chart
from techtrends.index.compile import Compiler, all_of, bind_events
from techtrends.index.frame import AnyShelf, Frame
from techtrends.index.growth import F
from techtrends.index.matches import Matches
from techtrends.index.query import Node
from techtrends.index.scope import Scope
from techtrends.index.thread_charts import ThreadChart
from techtrends.store.watches import items
from techtrends.store.watches.items import MatchedItem, digest_of
from techtrends.store.watches.records import Jump, News, Place
from techtrends.times import DAY
from techtrends.watches.finding import MentionFinder
from techtrends.watches.sorting import news_of

# Days that stand out this close to one another are one spike.
_SAME_SPIKE_DAYS = 2


class SpikeFinder:
    def __init__(self, finder: MentionFinder) -> None:
        self._finder = finder
        self._present = cache(lambda: present_of(finder.desk.workspace))
        self._posts_chart = cache(lambda day: self._chart(Chart, finder.desk.snapshot.posts, day))
        self._comments_chart = cache(lambda day: self._chart(ThreadChart, finder.comments, day))

    def spikes(
        self,
        nodes: dict[Place, Node],
        mentions: Sequence[MatchedItem],
        since: int,
        told_among: Callable[[Iterable[int]], Collection[int]],
    ) -> tuple[list[News], set[int]]:
        """The untold ones on the days of these mentions, and the digests to remember of them."""
        found: list[News] = []
        digests: set[int] = set()
        for jump, behind in self._jumps(nodes, mentions):
            # What had mostly happened before the watch was added is history.
            if 2 * sum(each.time >= since for each in behind) < jump.count - jump.expected:
                continue
            days = range(jump.day - _SAME_SPIKE_DAYS, jump.day + _SAME_SPIKE_DAYS + 1)
            near = {digest_of("spike", day) for day in days}
            if digests.isdisjoint(near) and not told_among(near):
                found.append(replace(news_of("spike", behind), jump=jump))
            digests.add(digest_of("spike", jump.day))
        return found, digests

    def _jumps(
        self, nodes: dict[Place, Node], mentions: Sequence[MatchedItem]
    ) -> Iterator[tuple[Jump, list[MatchedItem]]]:
        for day, is_comment in sorted({(m.time // DAY, m.kind == "comments") for m in mentions}):
            if is_comment:
                yield from self._in_comments(nodes["comments"], day)
            else:
                yield from self._in_titles(nodes["titles"], day)

    def _in_titles(self, node: Node, day: int) -> Iterator[tuple[Jump, list[MatchedItem]]]:
        chart, query = self._posts_chart(day), Compiler(titles_only=True).exact(bind_events(node))
        counts = chart.histogram(query, popularity=False).counts
        if (usual := usual_if_spike(counts, chart.total * _usable(chart))) is not None:
            that_day = all_of([query, *Scope(day, day).queries()])
            behind = items.posts(self._finder.connection, Matches(chart.shelf, that_day).ids)
            yield Jump("titles", day, int(counts[-1]), round(usual, 1)), behind

    def _in_comments(self, node: Node, day: int) -> Iterator[tuple[Jump, list[MatchedItem]]]:
        chart = self._comments_chart(day)
        chart = chart.on(chart.shelf.knowing(node, self._finder.desk.topics))
        usable = _usable(chart)[:, None]
        counts = chart.shelf.matching(node, chart.scope).by_group(chart.buckets) * usable
        if (usual := usual_if_spike(counts, chart.total_by_group * usable)) is not None:
            count = int(counts[-1].sum())
            hits = chart.shelf.matching(node, Scope(day, day)).after(None, count)
            behind = items.replies(self._finder.connection, "comments", [hit.id for hit in hits])
            yield Jump("comments", day, count, round(usual, 1)), behind

    def _chart(self, kind: Callable[..., F], shelf: AnyShelf, day: int) -> F:
        return kind(shelf, "day", Scope(day - DAYS + 1, day), self._present())


def _usable(chart: Frame[Any]) -> np.ndarray:
    """The last day is not over, so it can't be well covered yet."""
    return np.append(chart.well_covered[:-1], True)

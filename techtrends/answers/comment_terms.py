"""The terms of a window's comments, at a cost that does not follow the window's size."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Literal

import numpy as np

from techtrends.analysis.terms.report import Report, Window, bucket_length, lead_in
from techtrends.analysis.terms.study import reach
from techtrends.analysis.terms.talk import Said, Talk, prose_of
from techtrends.analysis.terms.talk_terms import Counting, Phrases, TalkTerms
from techtrends.analysis.terms.trials import SMALLEST_BASELINE
from techtrends.analysis.trends.buckets import Buckets
from techtrends.answers.outages import present_of
from techtrends.answers.request import Desk
from techtrends.batches import batched
from techtrends.effort import checkpoint
from techtrends.index.comments.schema import date_key
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.query import EVERYTHING, And, Node, Or, Phrase
from techtrends.index.scope import Scope
from techtrends.store import comments
from techtrends.times import DAY

# A sample is this many runs of consecutive comments, spread evenly over all that match.
_RUNS = 61
_OF_WINDOW, _OF_BASELINE = 20_000, 12_000


class CommentStudy:
    def __init__(
        self, desk: Desk, shelf: CommentShelf, node: Node, scope: Scope, window: Window
    ) -> None:
        self._desk, self._shelf, self._node, self._window = desk, shelf, node, window
        step, start, end = (seconds // DAY for seconds in (bucket_length(window), *window))
        first = max(self._comparable_from(scope), 0)
        origin = start - -(-(start - first) // step) * step
        self._scope = replace(scope, first_day=first, last_day=end - 1)
        self._buckets = Buckets("day", step, origin, np.arange(origin, end + step, step))
        days = Buckets("day", 1, first, np.arange(first, end + 1))
        if node == EVERYTHING:
            by_day = days.sums(shelf.census.totals(scope).by_day_and_group, first, end - 1)
        else:
            by_day = shelf.matching(node, self._scope).by_group(days)
        # By day since 1970.
        by_day = np.pad(by_day, ((first, 0), (0, 0)))
        self._by_day, self._totals = by_day.sum(axis=1), self._buckets.sums(by_day, first, end - 1)
        self._starts = self._buckets.edges[:-1] * DAY

    def report(self, kind: Literal["rising", "popular"], limit: int) -> Report:
        window, sizes = self._window, self._totals.sum(axis=1)
        report = Report(int(sizes[self._starts >= window.start].sum()), [], [])
        if not report.total:
            return Report(0, [], [], note="There are no comments in this window.")
        oldest = int(np.flatnonzero(self._by_day)[0]) * DAY
        settings, since = self._desk.workspace.settings.topics, window.start
        if kind == "rising" and sizes.sum() - report.total < SMALLEST_BASELINE * report.total:
            since = int(self._starts[np.searchsorted(np.cumsum(sizes), sizes.sum() * 2 / 3)])
            report.note = "The comments of this window have no comparable ones before it, "
            if since <= oldest:
                report.note += "and span too few days to be compared among themselves."
                return report
            report.note += "so their last third is compared with the rest."
        said = self._sample(Window(since, window.end), _OF_WINDOW)
        if not said:
            return report
        if kind == "rising":
            report.baseline = Window(oldest, since)
            said += self._sample(report.baseline, _OF_BASELINE)
        checkpoint()
        talk = Talk(said, self._desk.workspace.topics, window, max(settings.min_links, 2))
        counted = cache(self._holding)
        counting = Counting(self._starts, self._totals, lambda phrases: counted(tuple(phrases)))
        terms, rate = TalkTerms(talk, counting, window), settings.false_discovery_rate
        if kind == "popular":
            report.terms = terms.popular(limit)
        else:
            report.terms = terms.rising(since, limit, settings.min_links, rate)
            if not report.terms and not report.note:
                report.note = "No term rose by more than chance would explain."
        shown = (
            int(
                np.searchsorted(
                    self._starts, max(lead_in(window), min(oldest, window.start)), "right"
                )
            )
            - 1
        )
        report.buckets = [*zip(self._starts.tolist(), sizes.tolist(), strict=True)][max(shown, 0) :]
        for term in report.terms:
            term.sparkline = term.sparkline[-len(report.buckets) :]
        return report

    def _comparable_from(self, scope: Scope) -> int:
        """The baseline's first day. It reaches over no change in what was collected."""
        start = self._window.start // DAY
        breaks = self._shelf.census.coverage(scope.sources, present_of(self._desk.workspace)).breaks
        return max([reach(self._window) // DAY, *(cut.day for cut in breaks if cut.day <= start)])

    def _holding(self, phrases: Phrases) -> np.ndarray:
        checkpoint()
        node = And((self._node, Or(tuple(map(Phrase, phrases)))))
        return self._shelf.matching(node, self._scope).by_group(self._buckets)

    def _sample(self, period: Window, most: int) -> list[Said]:
        first, end = period.start // DAY, period.end // DAY
        running = np.append(0, np.cumsum(self._by_day[first:end]))
        runs = _RUNS if running[-1] > most else 1
        places = np.interp(
            np.linspace(0, running[-1], runs + 1), running, np.arange(first, end + 1)
        )
        bounds = [period.start, *(places[1:-1] * DAY).astype(int).tolist(), period.end]
        threads: dict[int, int] = {}
        for start, stop in pairwise(bounds):
            checkpoint()
            days = replace(self._scope, first_day=start // DAY, last_day=min(stop // DAY, end - 1))
            hits = self._shelf.matching(self._node, days).after(date_key(stop, 0), most // runs)
            threads |= {hit.id: hit.thread for hit in hits}
        said = []
        with self._desk.workspace.db.read() as connection:
            for ids in batched(sorted(threads), 1000):
                said += [
                    Said(each.time, threads[each.id], each.author, prose_of(each.text))
                    for each in comments.by_ids(connection, ids).values()
                    if period.start <= each.time < period.end
                ]
        return said

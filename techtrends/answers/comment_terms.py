"""The terms of a window's comments, in a time and memory that do not follow the window's size."""

from dataclasses import replace
from itertools import pairwise
from typing import Literal

import numpy as np

from techtrends.analysis.terms.report import Term, TermReport, Window, bucket_length, lead_in
from techtrends.analysis.terms.study import reach
from techtrends.analysis.terms.talk import Said, Talk, prose_of
from techtrends.analysis.terms.talk_terms import Counting, Phrases, TalkTerms
from techtrends.analysis.terms.thread_test import LARGEST_THREADS, Mentions
from techtrends.analysis.terms.trials import SMALLEST_BASELINE
from techtrends.analysis.trends.buckets import Buckets
from techtrends.answers.comment_query import hiring_threads
from techtrends.answers.request import Desk
from techtrends.batches import batched
from techtrends.effort import checkpoint
from techtrends.index.comments.matches import CommentMatches
from techtrends.index.comments.schema import date_key
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.query import EVERYTHING, And, Node, Or, Phrase
from techtrends.index.scope import Scope
from techtrends.store import comments
from techtrends.times import DAY

# A sample is this many runs of consecutive comments, spread evenly over all that match.
_RUNS = 149
_OF_WINDOW, _OF_BASELINE = 24_000, 12_000
_READ_AT_ONCE = 1000
# The baseline goes no further back than a source that has this much of the window.
_LARGE_SOURCE = 0.1
_INCOMPARABLE = "The {} of this window have no comparable ones before it"


class CommentStudy:
    def __init__(
        self,
        desk: Desk,
        shelf: CommentShelf,
        node: Node,
        scope: Scope,
        window: Window,
        talk: type[Talk],
    ) -> None:
        self._desk, self._shelf, self._node, self._scope = desk, shelf, node, scope
        self._window, self._new_talk = window, talk
        step, start, end = (seconds // DAY for seconds in (bucket_length(window), *window))
        self._first = first = min(max(reach(window) // DAY, self._comparable_from(), 0), start)
        # By day since 1970.
        self._by_day = self._daily()
        # Hiring threads are fetched from long before all else, and are no baseline for talk.
        if hiring := hiring_threads(desk):
            advertised = self._daily(in_threads=hiring)
            if len(talked := np.flatnonzero(self._by_day > advertised)):
                self._first = first = min(int(talked[0]), start)
                self._by_day[:first] = 0
        origin = start - -(-(start - first) // step) * step
        self._buckets = Buckets("day", step, origin, np.arange(origin, end + step, step))
        self._whole = Window(first * DAY, window.end)
        self._starts = self._buckets.edges[:-1] * DAY
        self._totals = self._buckets.sums(self._by_day, first, end - 1)

    def report(self, kind: Literal["rising", "popular"], limit: int) -> TermReport:
        window, starts, totals = self._window, self._starts, self._totals
        noun = self._shelf.noun
        incomparable = _INCOMPARABLE.format(noun)
        report = TermReport(int(totals[starts >= window.start].sum()), [], [])
        if not report.total:
            return replace(report, note=f"There are no {noun} in this window.")
        oldest = int(np.flatnonzero(self._by_day)[0]) * DAY
        shown = self._buckets.edges[1:] * DAY > max(lead_in(window), min(oldest, window.start))
        report.buckets = [*zip(starts[shown].tolist(), totals[shown].tolist(), strict=True)]
        since = window.start
        if kind == "rising" and totals.sum() - report.total < SMALLEST_BASELINE * report.total:
            since = int(starts[np.searchsorted(np.cumsum(totals), totals.sum() * 2 / 3)])
            if since <= oldest:
                why = "and span too few days to be compared among themselves"
                return replace(report, note=f"{incomparable}, {why}.")
            report.note = f"{incomparable}, so their last third is compared with the rest."
        report.baseline = Window(oldest, since) if kind == "rising" else None
        report.terms = self._terms(report.baseline, limit)
        for term in report.terms:
            term.sparkline = term.sparkline[-len(report.buckets) :]
        if report.baseline and not (report.terms or report.note):
            report.note = "No term rose by more than chance would explain."
        rate = self._desk.workspace.settings.topics.false_discovery_rate
        if weak := sum((term.q_value or 0) > rate for term in report.terms):
            last = f"{weak} terms" if weak > 1 else "term"
            doubt = f"The last {last} may well have risen by chance."
            report.note = f"{report.note or ''} {doubt}".strip()
        return report

    def _terms(self, baseline: Window | None, limit: int) -> list[Term]:
        """Without a baseline, the popular ones."""
        window, settings = self._window, self._desk.workspace.settings.topics
        said = self._sample(window._replace(start=baseline.end) if baseline else window, _OF_WINDOW)
        if not said:
            return []
        said += self._sample(baseline, _OF_BASELINE) if baseline else []
        least, rate = settings.min_links, settings.false_discovery_rate
        talk = self._new_talk(said, self._desk.topics, window, max(least, 2))
        counting = Counting(self._starts, self._totals, self._by_bucket, self._mentions)
        terms = TalkTerms(talk, counting, window)
        return terms.rising(baseline.end, limit, least, rate) if baseline else terms.popular(limit)

    def _daily(self, in_threads: frozenset[int] = frozenset()) -> np.ndarray:
        first, end = self._first, self._window.end // DAY
        if self._node == EVERYTHING and not in_threads:
            by_day = self._shelf.census.totals(self._scope).by_day[first:end]
        else:
            matches = self._matching(Window(first * DAY, self._window.end))
            matches = matches.in_threads([*in_threads]) if in_threads else matches
            by_day = matches.by_group(Buckets.covering("day", first, end - 1)).sum(axis=1)
        return np.pad(by_day, (first, end - first - len(by_day)))

    def _comparable_from(self) -> int:
        census, (start, end) = self._shelf.census, (time // DAY for time in self._window)
        names = self._scope.sources_among(census.source_names)
        least = max(_LARGE_SOURCE * census.totals(self._scope).by_day[start:end].sum(), 1)
        by_day = (census.source(name).counts for name in names)
        large = (counts for counts in by_day if counts[start:end].sum() >= least)
        return max((int(np.flatnonzero(counts)[0]) for counts in large), default=0)

    def _matching(self, period: Window, *parts: Node) -> CommentMatches:
        """Of the days that the period touches."""
        checkpoint()
        first, last = max(period.start // DAY, self._first), (period.end - 1) // DAY
        narrowing = () if self._node == EVERYTHING else (self._node,)
        scope = replace(self._scope, first_day=first, last_day=last)
        return self._shelf.matching(And((*narrowing, *parts)), scope)

    def _by_bucket(self, phrases: Phrases) -> np.ndarray:
        matches = self._matching(self._whole, Or(tuple(map(Phrase, phrases))))
        return matches.by_group(self._buckets).sum(axis=1)

    def _mentions(self, phrase: tuple[str, ...], period: Window) -> Mentions:
        matches = self._matching(period, Phrase(phrase))
        largest = matches.thread_sizes(LARGEST_THREADS)
        return Mentions(matches.total, np.array(largest, int))

    def _sample(self, period: Window, most: int) -> list[Said]:
        first, end = period.start // DAY, period.end // DAY
        running = np.append(0, np.cumsum(self._by_day[first:end]))
        runs = _RUNS if running[-1] > most else 1
        days = np.interp(np.linspace(0, running[-1], runs + 1), running, np.arange(first, end + 1))
        bounds = [period.start, *(days[1:-1] * DAY).astype(int).tolist(), period.end]
        threads = {
            hit.id: hit.thread
            for run in map(Window._make, pairwise(bounds))
            for hit in self._matching(run).after(date_key(run.end, 0), most // runs)
        }
        with self._desk.workspace.db.read() as connection:
            return [
                Said(each.time, threads[each.id], each.author, prose_of(each.text))
                for ids in batched(sorted(threads), _READ_AT_ONCE)
                for each in comments.by_ids(connection, ids).values()
            ]

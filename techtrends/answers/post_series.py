"""A line on a chart of posts."""

from dataclasses import replace
from functools import partial

import numpy as np
import tantivy
from sqlalchemy import Connection

from techtrends.analysis.trends.coverage import Break
from techtrends.analysis.trends.statistics import wilson
from techtrends.answers.collections import comments_instead
from techtrends.answers.request import Desk
from techtrends.answers.results import as_discussion
from techtrends.answers.series import SagaCount, Series, Spike, Subject
from techtrends.answers.stories import saga_summed_up
from techtrends.index.charts import Chart, Histogram
from techtrends.index.compile import all_of
from techtrends.index.growth import growth_of, kind_breaks, measure_posts
from techtrends.index.matches import Matches
from techtrends.index.query import Node
from techtrends.index.search import MatchMode, to_count
from techtrends.store import documents
from techtrends.times import date_of

# A chart by meaning is trusted where this part of its posts have the words, and where it counts
# this part of the posts that have them.
_LEAST_PRECISION, _LEAST_RECALL = 0.5, 0.2
# A saga explains a spike if it has this part of the posts beyond the usual number.
_LEAST_EXPLAINED = 1 / 3


class PostSubject(Subject[Chart]):
    def __init__(
        self, desk: Desk, noun: str, query: str, node: Node, mode: MatchMode, whole: Chart
    ) -> None:
        super().__init__(desk, noun, query, node, mode, whole)
        self._matches = self._matching(node, mode, whole)
        self._doubt = self._doubted() if mode.match == "meaning" else None

    def notices(self, lines: list[Series]) -> list[str]:
        return [self._doubt] if self._doubt else super().notices(lines)

    def _draw(self, series: Series, chart: Chart) -> list[Break]:
        matches = self._matches
        if chart is not self._whole:
            matches = all_of([matches, *chart.scope.undated().queries()])
        histogram, breaks = chart.histogram(matches), kind_breaks(chart, matches)
        counts = histogram.counts
        series.points = chart.points(counts, wilson(counts, chart.total), histogram.popularity)
        series.in_comments = comments_instead(self._desk, counts.sum(), self._node, chart.scope)
        if not self._doubt:
            series.growth = growth_of(chart, partial(measure_posts, matches), breaks)
            series.spikes = self._spikes(chart, histogram, matches)
        return breaks

    def _count(self, node: Node, chart: Chart) -> int:
        return chart.count(self._matching(node, self._mode, chart), chart.range)

    def _matching(self, node: Node, mode: MatchMode, chart: Chart) -> tantivy.Query:
        return to_count(self._desk.snapshot, node, mode, chart.scope.undated()).query

    def _doubted(self) -> str | None:
        """The words are the only check on the model. All dates count, so no range escapes it."""
        worded = self._matching(self._node, replace(self._mode, match="exact"), self._whole)
        queries = (self._matches, worded, all_of([self._matches, worded]))
        by_meaning, exact, both = map(self._desk.snapshot.posts.count, queries)
        if both < _LEAST_PRECISION * by_meaning:
            reason = (
                f"it takes in {by_meaning:,} posts, of which {f'only {both:,}' if both else 'none'}"
                " have its words, so many are likely to be about something else"
            )
        elif both < _LEAST_RECALL * exact:
            reason = f"it misses {exact - both:,} of the {exact:,} posts that have its words"
        else:
            return None
        return (
            f"The chart of '{self._query}' by meaning can't be trusted: over all dates {reason}."
            " No growth or spike is claimed for it; prefer exact matching."
        )

    def _spikes(self, chart: Chart, histogram: Histogram, matches: tantivy.Query) -> list[Spike]:
        spikes = []
        for place, usual in chart.peaks(histogram.counts):
            first, end = chart.edges[place : place + 2].tolist()
            days = range(max(first, chart.range[0]), min(end, chart.range[1] + 1))
            count = int(histogram.counts[place])
            with self._desk.workspace.db.read() as connection:
                for top in documents.listings(connection, [int(histogram.top_posts[place])]):
                    spike = Spike(date_of(first), count, round(usual, 1), as_discussion(top))
                    spike.saga = self._saga(connection, matches, days, count - usual)
                    spikes.append(spike)
        return spikes

    def _saga(
        self, connection: Connection, matches: tantivy.Query, days: range, excess: float
    ) -> SagaCount | None:
        snapshot = self._desk.snapshot
        if not len(ids := snapshot.stories.in_sagas(days)):
            return None
        ids = Matches(snapshot.posts, matches).those_among(ids)
        sagas = snapshot.posts.columns.saga[ids]
        saga = int(np.bincount(sagas, minlength=1).argmax())
        if (count := int((sagas == saga).sum())) < _LEAST_EXPLAINED * excess:
            return None
        row = saga_summed_up(connection, snapshot, snapshot.stories.of_saga(saga))
        return SagaCount(saga, row.title, count) if row else None

"""A query's jobs over time."""

from functools import cached_property

import numpy as np

from techtrends.analysis.trends.statistics import wilson
from techtrends.index.frame import Point
from techtrends.index.thread_charts import ThreadChart, ThreadLine


class JobChart(ThreadChart):
    """Most jobs come in a month's first days, so its quiet ones don't show where data ends."""

    @cached_property
    def collected_days(self) -> np.ndarray:
        first, last = self.range
        return first + np.flatnonzero(self._coverage.collected[first : last + 1])

    @property
    def well_covered(self) -> np.ndarray:
        """Part of a thread gives a sound share, and the fits allow for its size."""
        return self.coverage > 0

    def _whole_days(self) -> tuple[int, int]:
        return self._coverage.span or self.range


class JobLine(ThreadLine):
    def points(self) -> list[Point]:
        """A firm posts once a month, so only longer periods hold jobs that repeat each other."""
        if self._chart.interval in ("quarter", "year"):
            return super().points()
        counts = self._grouped.count
        return self._chart.points(counts, wilson(counts, self._chart.total), np.zeros(len(counts)))

    def peaks(self) -> list[tuple[int, float]]:
        """Each month is one thread, which therefore explains nothing."""
        return []

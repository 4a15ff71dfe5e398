"""The jobs as one catalogue has them. All the days of a month are collected alike."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from techtrends.analysis.trends.coverage import SourceCoverage
from techtrends.index.comments.catalogue import Depot
from techtrends.index.comments.census import CommentCensus
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.jobs.schema import JOB_FACETS
from techtrends.times import DAY

# A thread is posted on its month's first weekday, which can follow a holiday and a weekend.
_LATEST_START_DAYS = 5


class JobCensus(CommentCensus):
    """A period is of a month whose thread is stored in part, and is that part of its length."""

    def _cover(self, name: str) -> SourceCoverage:
        counts = self._totals((name,)).by_day
        days = np.arange(len(counts))
        months = days.astype("datetime64[D]").astype("datetime64[M]").astype(int)
        is_held = np.bincount(months, counts) > 0
        is_awaited = (months == months[-1]).sum() <= _LATEST_START_DAYS
        is_held[-1] |= is_awaited and is_held[-2:].any()
        collected = is_held[months] * 1.0
        for period in self._periods:
            month = np.datetime64(period.start, "s").astype("datetime64[M]")
            first, end = np.array([month, month + 1]).astype("datetime64[D]").astype(int)
            collected[first:end] *= (period.end - period.start) / DAY / (end - first)
        is_active = (collected.cumsum() > 0) & (collected[::-1].cumsum()[::-1] > 0)
        whole = SourceCoverage.from_counts(name, counts, ())
        return replace(whole, recorded=collected, collected=collected, active=is_active, changes=[])


class JobShelf(CommentShelf):
    noun, facet_fields, new_census = "jobs", JOB_FACETS, JobCensus

    def has_employer(self, key: str) -> bool:
        return any(f"company:{key}" in tags for tags in self._inferred.values())


def job_depot_in(snapshots: Path) -> Depot:
    return Depot(snapshots / "jobs")

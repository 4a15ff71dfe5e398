"""What was collected of each source, and the dates on which the population of posts changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from techtrends.analysis.trends.selection import (
    ENDED_DAYS,
    channel_turns,
    volume_steps,
    without_trickles,
)
from techtrends.model import Period
from techtrends.times import DAY

# A source that starts or stops this close to the others does so with them.
_TOGETHER_DAYS = 7
_NEARBY_GAPS = 30


class Break(NamedTuple):
    day: int
    source: str
    cause: str


class Present(NamedTuple):
    """Today, and the sources that are being collected and so should reach it."""

    day: int
    sources: frozenset[str]


def runs(flags: np.ndarray) -> list[tuple[int, int]]:
    """The first and last place of each run of true values."""
    turns = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [(first, end - 1) for first, end in turns.reshape(-1, 2).tolist()]


def _resized(by_day: np.ndarray, size: int) -> np.ndarray:
    return np.pad(by_day[:size], (0, max(size - len(by_day), 0)))


def _share_of_days(periods: Sequence[Period], days: int) -> np.ndarray:
    """The part of each day that the periods cover, where they may overlap."""
    covered = np.zeros(days)
    reached = 0
    for period in sorted(periods, key=lambda period: period.start):
        start, end = max(period.start, reached), min(period.end, days * DAY)
        if start < end:
            edges = np.arange(start // DAY, (end - 1) // DAY + 2) * DAY
            covered[start // DAY : (end - 1) // DAY + 1] += np.diff(edges.clip(start, end)) / DAY
            reached = end
    return covered


def _days_in_files(counts: np.ndarray) -> np.ndarray:
    """Files don't say what they cover: take the days from first post to last, less silences."""
    covered = np.zeros(len(counts), np.bool_)
    days = np.flatnonzero(counts)
    if len(days):
        covered[days[0] : days[-1] + 1] = True
    gaps = np.diff(days)
    for place in np.flatnonzero(gaps > 1):
        nearby = slice(max(0, place - _NEARBY_GAPS), place + _NEARBY_GAPS + 1)
        usual = np.sort(gaps[nearby])[::-1][min(2, len(gaps[nearby]) - 1)]
        is_busy = np.median(counts[days[nearby]]) >= 30
        if gaps[place] >= (2 * usual if is_busy else 2 * usual + 2):
            covered[days[place] + 1 : days[place + 1]] = False
    return covered


@dataclass
class SourceCoverage:
    """Arrays are indexed by days since 1970."""

    name: str
    # Without items that stand for no day, and so give no share.
    counts: np.ndarray
    # The part of each day that a crawler or backfill vouches for, and that is covered in any way.
    recorded: np.ndarray
    collected: np.ndarray
    # From a source's start to its end, pauses included.
    active: np.ndarray
    changes: list[Break]

    @classmethod
    def of(
        cls,
        name: str,
        post_days: np.ndarray,
        channels: np.ndarray,
        periods: Sequence[Period],
        size: int,
    ) -> "SourceCoverage":
        """From each post's day and channel, for the first `size` days since 1970."""
        counts = np.bincount(post_days, minlength=size)
        return cls.from_counts(
            name, counts, periods, channel_turns(post_days, channels), in_threads=False
        )

    @classmethod
    def from_counts(
        cls,
        name: str,
        counts: np.ndarray,
        periods: Sequence[Period],
        turns: Sequence[tuple[int, str]] = (),
        in_threads: bool = True,
    ) -> "SourceCoverage":
        """From the items of each day since 1970, and any changes that the counts can't show."""
        size = len(counts)
        files = [period for period in periods if period.method == "import"]
        crawls = [period for period in periods if period.method != "import"]
        recorded = _share_of_days(crawls, size)
        complete = _share_of_days([p for p in crawls if p.method == "complete"], size) > 0
        imported = counts * (_share_of_days(files, size) > 0) if periods else counts
        # A day on which a crawler ran is as complete as the crawler says.
        in_files = _days_in_files(imported) & ((recorded == 0) | (imported > 0))
        collected = np.maximum(recorded, in_files)
        # What lies on other days than those collected was picked, as old hiring threads are.
        if complete.any() or in_threads:
            counts = counts * (collected > 0)

        days = np.flatnonzero(collected)
        active = collected > 0
        for place in np.flatnonzero((np.diff(days) > 1) & (np.diff(days) <= ENDED_DAYS)):
            active[days[place] : days[place + 1]] = True
        if len(days) and recorded[days[-1]] and size - days[-1] <= ENDED_DAYS:
            active[days[-1] :] = True

        changes = [
            Break(int(day), name, "complete collection " + ("began" if complete[day] else "ended"))
            for day in days[1:][complete[days[1:]] != complete[days[:-1]]]
        ]
        file_edges = [day for file in files for day in (file.start // DAY, file.end // DAY + 1)]
        steady, noun = (without_trickles(counts), "comments") if in_threads else (counts, "posts")
        steps = volume_steps(steady * (collected >= 1) * ~complete, file_edges, noun)
        for day, cause in [*turns, *steps]:
            if all(abs(day - known.day) > _TOGETHER_DAYS for known in changes):
                changes.append(Break(day, name, cause))
        return cls(name, counts, recorded, collected, active, changes)

    def seen_from(self, present: Present, size: int) -> "SourceCoverage":
        """Over `size` days. While it is being collected, a silence is an outage and not its end."""
        counts, recorded, collected, active = (
            _resized(by_day, size)
            for by_day in (self.counts, self.recorded, self.collected, self.active)
        )
        if self.name in present.sources and active.any():
            active[np.flatnonzero(active)[-1] : present.day + 1] = True
        return replace(self, counts=counts, recorded=recorded, collected=collected, active=active)

    def outages(self, present: Present) -> list[tuple[int, int]]:
        """The first and last day of each stretch in which crawling missed a day or more."""
        crawled = np.flatnonzero(self.recorded[: present.day + 1])
        if not len(crawled):
            return []
        start = int(crawled[0])
        end = present.day + 1 if self.name in present.sources else int(crawled[-1]) + 1
        missed = 1 - _resized(self.collected, end).round(4)
        missed[:start] = 0
        # The hours before the first round and after the latest make no outage by themselves.
        return [
            (first, last)
            for first, last in runs(missed > 0)
            if missed[max(first, start + 1) : min(last + 1, end - 1)].sum() >= 1
        ]

    @property
    def volume(self) -> float:
        """Posts on a usual day."""
        return max(float(self.counts.sum()), 1) / max(int((self.collected > 0).sum()), 1)


class Coverage:
    """Several sources together."""

    def __init__(self, sources: Sequence[SourceCoverage], size: int, present: Present) -> None:
        is_live = any(source.name in present.sources for source in sources)
        size = max(size, present.day + 1) if is_live else size
        sources = [source.seen_from(present, size) for source in sources]
        self.counts, self.recorded, collected, expected = np.zeros((4, size))
        for source in sources:
            self.counts += source.counts
            self.recorded += source.recorded
            collected += source.volume * source.collected
            expected += source.volume * source.active
        # A source that is down weighs as much as it usually posts.
        self.collected = np.divide(collected, expected, out=np.zeros(size), where=expected > 0)
        days = np.flatnonzero(self.counts + self.collected)
        self.span = (int(days[0]), int(days[-1])) if len(days) else None
        # The days of a chart that names none.
        self.default_range = (self.span[0], present.day) if self.span and is_live else self.span
        self.breaks = sorted(change for source in sources for change in source.changes)
        if self.span and len(sources) > 1:
            starts_and_ends = (edge for source in sources for edge in _edges(source, *self.span))
            self.breaks = sorted([*self.breaks, *starts_and_ends])


def _edges(source: SourceCoverage, first: int, last: int) -> list[Break]:
    posting_days = np.flatnonzero(source.counts)
    usual_gap = np.diff(posting_days).mean() if len(posting_days) > 1 else 0
    margin = max(min(_TOGETHER_DAYS, (last - first) / 10), min(2 * usual_gap, ENDED_DAYS))
    turns = np.flatnonzero(source.active[1:] != source.active[:-1]) + 1
    return [
        Break(int(day), source.name, "source began" if source.active[day] else "source ended")
        for day in turns
        if first + margin < day < last - margin
    ]

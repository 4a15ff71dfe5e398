"""Which parts there are to be, and which of them to write next."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from techtrends.index.comments.catalogue import ALL_TIME, PartRecord
from techtrends.times import DAY

# A part takes about twenty seconds to write, and adds about 50 µs to a chart.
PART_SIZE = 500_000
# Up to so many new comments join the open part. More are cut into parts of their own, by time.
MOST_NEWS = 200_000
# How many parts an update writes whole, and how many a build rids of words that are gone.
UPDATE_SHARE, BUILD_SHARE = 2, 4


def with_arrivals(
    parts: Sequence[PartRecord], ids: tuple[int, int], by_day: Mapping[int, int]
) -> list[PartRecord]:
    """The parts, and owners for a range of new ids that has so many comments on each day."""
    size = sum(by_day.values())
    if size > MOST_NEWS:
        return [*parts, *_cut(ids, by_day)]
    if parts and is_open(parts[-1]) and parts[-1].name and parts[-1].size + size <= PART_SIZE:
        return [*parts[:-1], replace(parts[-1], ids=(parts[-1].ids[0], ids[1]))]
    days = min(by_day, default=0), max(by_day, default=0)
    return [*parts, PartRecord(ids, ALL_TIME, days, size)]


def is_open(part: PartRecord) -> bool:
    """Whether it was made for news, which may be of any time."""
    return part.times == ALL_TIME


def _cut(ids: tuple[int, int], by_day: Mapping[int, int]) -> list[PartRecord]:
    """Into an even number of equal parts, for two cores. A day is never cut."""
    days, counts = np.array(sorted(by_day.items())).T
    running = np.cumsum(counts)
    number = 2 * math.ceil(running[-1] / PART_SIZE / 2)
    places = (running - counts // 2 - 1) * number // running[-1]
    starts = np.flatnonzero(np.diff(places, prepend=-1)).tolist()
    times = [ALL_TIME[0], *(days[starts[1:]] * DAY).tolist(), ALL_TIME[1]]
    return [
        PartRecord(
            ids,
            (times[place], times[place + 1]),
            (int(days[start]), int(days[end - 1])),
            int(counts[start:end].sum()),
        )
        for place, (start, end) in enumerate(zip(starts, [*starts[1:], len(days)], strict=True))
    ]


def to_write(parts: Sequence[PartRecord], recipe: str, full: bool) -> list[PartRecord]:
    """The parts that this run writes from nothing, most urgent first."""
    newest_first = sorted(parts, key=lambda part: part.days[::-1], reverse=True)
    due = [part for part in newest_first if part.has_removals]
    due += [part for part in newest_first if not part.name]
    stale = [part for part in newest_first if part.name and part.recipe != recipe]
    if not full:
        # The next update waits for this one, so more than a moment's retagging is left to a build.
        return _share([*dict.fromkeys(due)], UPDATE_SHARE) or _fitting(stale, MOST_NEWS)
    # Merging the open part's segments now spares the day's updates any large merge.
    due += [part for part in parts[-1:] if is_open(part) and (part.segments > 1 or part.erased)]
    due += stale
    erased = [part for part in parts if part.erased and part not in due]
    erased.sort(key=lambda part: part.erased or 0)
    return [*dict.fromkeys(due), *_share(erased, BUILD_SHARE)]


def _share(parts: list[PartRecord], whole_parts: int) -> list[PartRecord]:
    """The first ones, up to the size of so many whole parts; at least one."""
    return _fitting(parts, whole_parts * PART_SIZE) or parts[:1]


def _fitting(parts: list[PartRecord], size: int) -> list[PartRecord]:
    return parts[: int((np.cumsum([part.size for part in parts]) <= size).sum())]

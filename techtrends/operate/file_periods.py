"""The periods that a file covers, as its rows' times show them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from time import gmtime

from techtrends.model import Comment, Observation, Period
from techtrends.times import DAY


class FilePeriods:
    """It keeps the first and last time of each day, for each source."""

    def __init__(self) -> None:
        self._times: dict[str, dict[int, tuple[int, int]]] = defaultdict(dict)

    def add(self, items: Iterable[Observation | Comment]) -> None:
        for item in items:
            self._widen(item.source, item.time, item.time)

    def update(self, other: "FilePeriods") -> None:
        for source, days in other._times.items():
            for first, last in days.values():
                self._widen(source, first, last)

    def from_first_to_last(self) -> Iterator[Period]:
        for source, days in self._times.items():
            yield Period(source, days[min(days)][0], days[max(days)][1] + 1, "import")

    def without_empty_months(self) -> Iterator[Period]:
        for source, days in self._times.items():
            (start, end), *later = sorted(days.values())
            for first, last in later:
                if _month(first) > _month(end) + 1:
                    yield Period(source, start, end + 1, "import")
                    start = first
                end = last
            yield Period(source, start, end + 1, "import")

    def _widen(self, source: str, first: int, last: int) -> None:
        days, day = self._times[source], first // DAY
        start, end = days.get(day, (first, last))
        days[day] = (first if first < start else start, last if last > end else end)


def _month(seconds: int) -> int:
    moment = gmtime(seconds)
    return moment.tm_year * 12 + moment.tm_mon

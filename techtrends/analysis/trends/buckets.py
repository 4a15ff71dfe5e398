"""Calendar buckets in UTC. Weeks begin on Monday."""

from typing import Literal, NamedTuple

import numpy as np

from techtrends.errors import InvalidInput

Interval = Literal["day", "week", "month", "quarter", "year"]
MOST_BUCKETS = 12_000

# Each interval as a number of days or months since 1970, which began on a Thursday.
_GRIDS = {
    "day": ("day", 1, 0),
    "week": ("day", 7, 4),
    "month": ("month", 1, 0),
    "quarter": ("month", 3, 0),
    "year": ("month", 12, 0),
}


class Buckets(NamedTuple):
    # The first bucket begins at day or month number `origin`, and each is `width` of them long.
    unit: str
    width: int
    origin: int
    # The days on which buckets begin, and then the day after the last one.
    edges: np.ndarray

    @classmethod
    def covering(cls, interval: Interval, first_day: int, last_day: int) -> "Buckets":
        unit, width, shift = _GRIDS[interval]
        ends = np.array([first_day, last_day])
        if unit == "month":
            ends = ends.astype("datetime64[D]").astype("datetime64[M]").astype(int)
        origin, last = (ends - shift) // width * width + shift
        if (last - origin) // width >= MOST_BUCKETS:
            raise InvalidInput(
                f"Bad parameter 'interval': over {MOST_BUCKETS:,} buckets; choose a longer one,"
                " or narrow 'from' and 'to'."
            )
        edges = np.arange(origin, last + width + 1, width)
        if unit == "month":
            edges = edges.astype("datetime64[M]").astype("datetime64[D]").astype(int)
        return cls(unit, width, int(origin), edges)

    @property
    def size(self) -> int:
        return len(self.edges) - 1

    def sums(self, by_day: np.ndarray, first_day: int, last_day: int) -> np.ndarray:
        """Add up an array indexed by day, within the range that was asked for."""
        wanted = by_day[first_day : last_day + 1]
        return sums_between(wanted, (self.edges - first_day).clip(0, len(wanted)))


def sums_between(rows: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """The sum of the rows from each bound up to the next."""
    running = np.concatenate([np.zeros((1, *rows.shape[1:]), int), np.cumsum(rows, axis=0)])
    return np.diff(running[bounds], axis=0)

"""Activity as columns of numbers, which every module reads and returns."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Log:
    """Rows in order of visitor, then time."""

    visitor: Array
    item: Array
    # Which action on which entity.
    feed: Array
    time: Array
    # The day and the keyed hash of the address it came from (see `addresses`); 0 if imported.
    address: Array
    weight: Array

    @classmethod
    def ordered(cls, rows: Array, weight: Array) -> "Log":
        """From stored rows. Those of one second keep the order in which they arrived."""
        order = np.lexsort((rows["id"], rows["time"], rows["visitor"]))
        stored = ("visitor", "item", "feed", "time", "address")
        return cls(**{name: rows[name][order] for name in stored}, weight=weight[order])

    def __len__(self) -> int:
        return len(self.item)

    def where(self, keep: Array) -> "Log":
        if keep.all():
            return self
        return Log(*(getattr(self, column.name)[keep] for column in fields(self)))

    def visits(self, gap: int) -> Array:
        """Each row's visit, numbered from 0. A `gap` of 0 never ends a visit."""
        begins = run_begins(self.visitor)
        if gap:
            begins[1:] |= np.diff(self.time) > gap
        return np.cumsum(begins, dtype=np.int32) - 1


def run_begins(*columns: Array) -> Array:
    """Which rows differ from the one before in any column."""
    begins = np.zeros(len(columns[0]), dtype=bool)
    begins[:1] = True
    for column in columns:
        begins[1:] |= column[1:] != column[:-1]
    return begins


def spread(starts: Array, lengths: Array) -> Array:
    """The ranges of `lengths` numbers from `starts`, end to end."""
    before = np.cumsum(lengths) - lengths
    return np.repeat(starts - before, lengths) + np.arange(lengths.sum())


def distinct(values: Array) -> Array:
    """Sorted. `np.unique` hashes, which on millions of integers is many times slower."""
    values = np.sort(values)
    return values[run_begins(values)]


def pack(high: Array, low: Array) -> Array:
    """Two numbers below 2**31 as one, which sorts as the pair does."""
    return high.astype(np.int64) << 32 | low


def unpack(packed: Array) -> tuple[Array, Array]:
    return packed >> 32, packed & 0xFFFFFFFF

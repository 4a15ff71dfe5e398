"""Rows of numbers by post id, in memory-mapped layers that snapshots share.

An update hard-links the layers it inherits and adds one; where layers disagree, the newest holds.
Layers of similar size are merged, so there are few and an update's cost follows what changed.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Rows(NamedTuple):
    """Row `i` belongs to post `ids[i]` and is `array[offsets[i]:offsets[i + 1]]` of each array."""

    ids: np.ndarray
    offsets: np.ndarray
    arrays: tuple[np.ndarray, ...]

    @classmethod
    def of(cls, ids: np.ndarray, lengths: np.ndarray, *arrays: np.ndarray) -> "Rows":
        offsets = np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))
        # SciPy would copy 32-bit indices to match 64-bit offsets.
        fitting = np.int32 if offsets[-1] < 2**31 else np.int64
        return cls(np.asarray(ids, np.int32), offsets.astype(fitting), arrays)

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def select(self, positions: np.ndarray) -> "Rows":
        starts = self.offsets[positions]
        lengths = self.offsets[positions + 1] - starts
        ends = np.cumsum(lengths)
        cells = np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum())
        return Rows.of(self.ids[positions], lengths, *(array[cells] for array in self.arrays))


def join(parts: Sequence[Rows]) -> Rows:
    """One or more parts as one, in order of id. A later part's row replaces an earlier one's."""
    rows = Rows.of(
        np.concatenate([part.ids for part in parts]),
        np.concatenate([part.lengths for part in parts]),
        *(np.concatenate(arrays) for arrays in zip(*(part.arrays for part in parts), strict=True)),
    )
    if np.all(rows.ids[1:] > rows.ids[:-1]):
        return rows
    _, from_end = np.unique(rows.ids[::-1], return_index=True)
    return rows.select(len(rows.ids) - 1 - from_end)


def load_array(path: Path) -> np.ndarray:
    """Mapped read-only, so that every server process shares one copy."""
    return np.asarray(np.load(path, mmap_mode="r"))


class Layers:
    """The layers called `name` in a snapshot's folder, oldest first."""

    def __init__(self, folder: Path, name: str) -> None:
        self._files: list[list[Path]] = []
        while files := list(folder.glob(f"{name}.{len(self._files)}.*.npy")):
            self._files.append(sorted(files, key=lambda file: int(file.suffixes[-2][1:])))
        loaded = (map(load_array, files) for files in self._files)
        self.layers = [Rows(ids, offsets, tuple(arrays)) for ids, offsets, *arrays in loaded]

    def take(self, ids: np.ndarray) -> Rows:
        """The rows of those posts that have one, in order of id. There must be a layer."""
        # Asking for counts makes NumPy sort, which is many times faster than its hashing.
        ids = np.unique(ids, return_counts=True)[0].astype(np.int32)
        parts = []
        for layer in self.layers:
            positions = np.searchsorted(layer.ids, ids)
            inside = positions < len(layer.ids)
            positions = positions[inside]
            parts.append(layer.select(positions[layer.ids[positions] == ids[inside]]))
        return join(parts)

    @classmethod
    def write(cls, folder: Path, name: str, rows: Rows | None, previous: Path | None) -> None:
        """Write `rows`, which are in order of id, over the layers of the previous snapshot."""
        inherited = cls(previous or folder, name)
        kept = len(inherited.layers)
        if rows is not None:
            while kept and len(inherited.layers[kept - 1].ids) <= 2 * len(rows.ids):
                kept -= 1
                rows = join([inherited.layers[kept], rows])
            for number, array in enumerate((rows.ids, rows.offsets, *rows.arrays)):
                np.save(folder / f"{name}.{kept}.{number}.npy", array)
        for files in inherited._files[:kept]:
            for file in files:
                os.link(file, folder / file.name)

"""Rows of numbers by post id, in memory-mapped layers that snapshots share.

An update hard-links the layers it inherits and adds one; where layers disagree, the newest holds.
Layers of similar size are merged, so there are few and an update's cost follows what changed.
"""

import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib import format as npy

from techtrends.analysis.terms.titles import distinct

_MERGED_AT_ONCE = 50_000
# Picking rows out costs about this many times as much as going through them in place.
_COST_OF_PICKING = 16


class RaggedRows(NamedTuple):
    """Row `i` belongs to post `ids[i]` and is `array[offsets[i]:offsets[i + 1]]` of each array."""

    ids: np.ndarray
    offsets: np.ndarray
    arrays: tuple[np.ndarray, ...]

    @classmethod
    def of(cls, ids: np.ndarray, lengths: np.ndarray, *arrays: np.ndarray) -> "RaggedRows":
        offsets = np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))
        # SciPy would copy 32-bit indices to match 64-bit offsets.
        fitting = np.int32 if offsets[-1] < 2**31 else np.int64
        return cls(np.asarray(ids, np.int32), offsets.astype(fitting), arrays)

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def select(self, positions: np.ndarray) -> "RaggedRows":
        starts = self.offsets[positions]
        lengths = self.offsets[positions + 1] - starts
        ends = np.cumsum(lengths)
        cells = np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum())
        return RaggedRows.of(self.ids[positions], lengths, *(array[cells] for array in self.arrays))


def join(parts: Sequence[RaggedRows]) -> RaggedRows:
    """One or more parts as one, in order of id. A later part's row replaces an earlier one's."""
    rows = RaggedRows.of(
        np.concatenate([part.ids for part in parts]),
        np.concatenate([part.lengths for part in parts]),
        *(np.concatenate(arrays) for arrays in zip(*(part.arrays for part in parts), strict=True)),
    )
    if np.all(rows.ids[1:] > rows.ids[:-1]):
        return rows
    _, from_end = np.unique(rows.ids[::-1], return_index=True)
    return rows.select(len(rows.ids) - 1 - from_end)


class Spool:
    """Blocks of rows that wait on disk, so that a writer's memory does not grow with them."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._blocks = 0

    def add(self, rows: RaggedRows) -> None:
        """In order of id, and before any is read."""
        pickle.dump(rows, self._file)
        self._blocks += 1

    def __iter__(self) -> Iterator[RaggedRows]:
        self._file.seek(0)
        for _ in range(self._blocks):
            yield pickle.load(self._file)

    def close(self) -> None:
        self._file.close()


def load_array(path: Path) -> np.ndarray:
    """Mapped read-only, so that every server process shares one copy."""
    return np.asarray(np.load(path, mmap_mode="r"))


def inherit(folder: Path, previous: Path, pattern: str) -> None:
    """Share the previous snapshot's files, which are never altered."""
    for file in previous.glob(pattern):
        link = folder / file.relative_to(previous)
        link.parent.mkdir(exist_ok=True)
        os.link(file, link)


class Layers:
    """The layers called `name` in a folder, oldest first."""

    def __init__(self, folder: Path, name: str) -> None:
        self.layers: list[RaggedRows] = []
        while layer := _load(folder, f"{name}.{len(self.layers)}"):
            self.layers.append(layer)

    def take(self, ids: np.ndarray) -> RaggedRows:
        """The rows of those posts that have one, in order of id. There must be a layer."""
        return _take(self.layers, distinct(ids).astype(np.int32))

    def each(self, ids: np.ndarray) -> list[np.ndarray]:
        """Each id's row of the first array, uncopied. They must all have one."""
        rows: dict[int, np.ndarray] = {}
        for layer in self.layers:
            positions = np.searchsorted(layer.ids, ids.astype(np.int32))
            positions = positions[positions < len(layer.ids)]
            bounds = layer.ids[positions], layer.offsets[positions], layer.offsets[positions + 1]
            for post, start, end in np.column_stack(bounds).tolist():
                rows[post] = layer.arrays[0][start:end]
        return [rows[post] for post in ids.tolist()]

    def covering(self, wanted: np.ndarray) -> list[RaggedRows]:
        """Layers that hold the rows in this mask by id, and no others if those are few."""
        size = sum(len(layer.ids) for layer in self.layers)
        is_few = np.count_nonzero(wanted) * _COST_OF_PICKING < size
        return [self.take(np.flatnonzero(wanted))] if is_few else self.layers

    @classmethod
    def write(
        cls, folder: Path, name: str, blocks: Iterable[RaggedRows], previous: Path | None
    ) -> None:
        """Lay rows, which come in order of id, over the previous layers, a block at a time."""
        kept = cls(previous, name).layers if previous else []
        stem = f"{name}.{len(kept)}"
        _save(folder, stem, (block for block in blocks if len(block.ids) or not kept))
        merging = list(filter(None, [_load(folder, stem)]))
        while merging and kept and len(kept[-1].ids) <= 2 * sum(len(new.ids) for new in merging):
            merging.insert(0, kept.pop())
        if len(merging) > 1:
            for file in folder.glob(f"{stem}.*"):
                file.unlink()
            ids = distinct(np.concatenate([layer.ids for layer in merging]))
            parts = np.array_split(ids, len(ids) // _MERGED_AT_ONCE + 1)
            _save(folder, f"{name}.{len(kept)}", (_take(merging, part) for part in parts))
        for number in range(len(kept)):
            inherit(folder, previous or folder, f"{name}.{number}.*")


def _take(layers: Sequence[RaggedRows], ids: np.ndarray) -> RaggedRows:
    parts = []
    for layer in layers:
        positions = np.searchsorted(layer.ids, ids)
        inside = positions < len(layer.ids)
        positions = positions[inside]
        parts.append(layer.select(positions[layer.ids[positions] == ids[inside]]))
    return join(parts)


def _load(folder: Path, stem: str) -> RaggedRows | None:
    count = len(list(folder.glob(f"{stem}.*.npy")))
    arrays = [load_array(folder / f"{stem}.{number}.npy") for number in range(count)]
    return RaggedRows(arrays[0], arrays[1], tuple(arrays[2:])) if arrays else None


def _save(folder: Path, stem: str, blocks: Iterable[RaggedRows]) -> None:
    ids, lengths = [], []
    for block in blocks:
        ids.append(block.ids)
        lengths.append(block.lengths)
        for number, array in enumerate(block.arrays, 2):
            _append(folder / f"{stem}.{number}.npy", array)
    if ids:
        for number, array in enumerate(
            RaggedRows.of(np.concatenate(ids), np.concatenate(lengths))[:2]
        ):
            np.save(folder / f"{stem}.{number}.npy", array)


def _append(path: Path, array: np.ndarray) -> None:
    """NumPy leaves room in a file's header for its length to grow."""
    shape = (len(array) + (len(load_array(path)) if path.exists() else 0), *array.shape[1:])
    path.touch()
    with path.open("r+b") as file:
        npy.write_array_header_1_0(file, npy.header_data_from_array_1_0(array) | {"shape": shape})
        file.seek(0, os.SEEK_END)
        file.write(array.tobytes())

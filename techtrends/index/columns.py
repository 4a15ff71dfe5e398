"""A few numbers per item, as arrays indexed by id.

The files have room for more ids, and an update only adds a layer of patches to them. A reader maps
them copy-on-write, so that processes share every page that no patch falls on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from techtrends.index.layers import Layers, RaggedRows, inherit

UNKNOWN = np.iinfo(np.int32).min
_PATCHES = "column_patches"
# The room for new ids, and the most patches, as a share of the ids.
_SLACK = 1 / 16


@dataclass
class Columns:
    # A position in the shelf's list of sources; -1 for an id that it does not hold.
    source: np.ndarray
    # A hash of the subreddit or feed; 0 where there is none.
    channel: np.ndarray
    time: np.ndarray
    # 0 where there is none.
    link: np.ndarray
    story: np.ndarray
    saga: np.ndarray
    # UNKNOWN where the source did not say.
    votes: np.ndarray
    # NaN where no part of it is known.
    popularity: np.ndarray
    has_text: np.ndarray

    @classmethod
    def blank(cls, size: int) -> "Columns":
        return cls(
            source=np.full(size, -1, np.int16),
            channel=np.zeros(size, np.uint16),
            time=np.zeros(size, np.uint32),
            link=np.zeros(size, np.int32),
            story=np.zeros(size, np.int32),
            saga=np.zeros(size, np.int32),
            votes=np.full(size, UNKNOWN, np.int32),
            popularity=np.full(size, np.nan, np.float32),
            has_text=np.zeros(size, np.bool_),
        )

    @classmethod
    def load(cls, folder: Path, size: int | None = None) -> "Columns":
        """The first `size` ids, or all that there is room for. Changes never reach the files."""
        files = (folder / f"column.{field.name}.npy" for field in fields(cls))
        columns = cls(*(np.asarray(np.load(file, mmap_mode="c")) for file in files))
        for ids, _, (records,) in Layers(folder, _PATCHES).layers:
            for name, column in vars(columns).items():
                column[ids] = records[name]
        return columns[:size]

    def __getitem__(self, ids: slice | np.ndarray) -> "Columns":
        return Columns(*(column[ids] for column in vars(self).values()))

    def __len__(self) -> int:
        return len(self.source)

    def holds(self, post_id: int) -> bool:
        return 0 <= post_id < len(self) and self.source[post_id] >= 0

    def strata(self, ids: np.ndarray) -> np.ndarray:
        """One number for each pair of source and channel."""
        return self.source[ids].astype(np.int64) << 16 | self.channel[ids]

    def story_keys(self, ids: np.ndarray) -> np.ndarray:
        """Equal for items of one story. One that has no story stands alone."""
        stories = self.story[ids]
        return np.where(stories > 0, stories, -ids)


class ColumnWriter:
    def __init__(self, previous: Path | None, size: int) -> None:
        self._previous = previous
        self._room = old = Columns.load(previous) if previous else Columns.blank(0)
        if len(old) < size:
            self._previous, self._room = None, Columns.blank(size + int(size * _SLACK))
            for name, column in vars(old).items():
                getattr(self._room, name)[: len(old)] = column
        self.columns = self._room[:size]

    def finish(self, folder: Path, changed: Sequence[int]) -> None:
        patches = Layers(self._previous, _PATCHES).layers if self._previous else []
        patched = len(changed) + sum(len(layer.ids) for layer in patches)
        if self._previous and patched <= len(self.columns) * _SLACK:
            ids = np.unique(changed)
            values = vars(self.columns[ids])
            records = np.rec.fromarrays([*values.values()], names=[*values])  # type: ignore[call-overload]
            inherit(folder, self._previous, "column.*")
            rows = RaggedRows.of(ids, np.ones(len(ids), int), np.asarray(records))
            Layers.write(folder, _PATCHES, [rows], self._previous)
        else:
            for name, column in vars(self._room).items():
                np.save(folder / f"column.{name}.npy", column)

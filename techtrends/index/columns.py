"""A few numbers per post, as arrays indexed by post id."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from techtrends.index.layers import load_array

UNKNOWN = np.iinfo(np.int32).min


@dataclass
class Columns:
    # A position in the snapshot's list of sources; -1 for an id that is no post.
    source: np.ndarray
    # A hash of the subreddit or feed; 0 where there is none.
    channel: np.ndarray
    time: np.ndarray
    # 0 where there is none.
    link: np.ndarray
    story: np.ndarray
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
            votes=np.full(size, UNKNOWN, np.int32),
            popularity=np.full(size, np.nan, np.float32),
            has_text=np.zeros(size, np.bool_),
        )

    @classmethod
    def load(cls, folder: Path) -> "Columns":
        return cls(*(load_array(folder / f"column.{field.name}.npy") for field in fields(cls)))

    def save(self, folder: Path) -> None:
        for field in fields(self):
            np.save(folder / f"column.{field.name}.npy", getattr(self, field.name))

    def grown(self, size: int) -> "Columns":
        """A writable copy with room for more ids."""
        larger = Columns.blank(size)
        for field in fields(self):
            getattr(larger, field.name)[: len(self)] = getattr(self, field.name)
        return larger

    def __len__(self) -> int:
        return len(self.source)

    def holds(self, post_id: int) -> bool:
        return 0 <= post_id < len(self) and self.source[post_id] >= 0

    def strata(self, ids: np.ndarray) -> np.ndarray:
        """One number for each pair of source and channel."""
        return self.source[ids].astype(np.int64) << 16 | self.channel[ids]

"""The part of a shelf that holds each item's base forms in order, to see where they stand."""

import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from techtrends.index.layers import Layers, RaggedRows, Spool

_LAYERS = "wording"
# Stands between an item's title and its text. No word has this code.
_END_OF_TITLE = 0


@lru_cache(maxsize=100_000)
def code(word: str) -> int:
    """A hash spares the shelf a vocabulary of every page. A rare clash only shifts a score."""
    return zlib.crc32(word.encode()) or 1


def codes(title: Iterable[str], text: Iterable[str]) -> list[int]:
    return [*map(code, title), _END_OF_TITLE, *map(code, text)]


class WordOrderWriter:
    def __init__(self, folder: Path, previous: Path | None) -> None:
        self._folder, self._previous = folder, previous
        self._waiting = Spool(folder)

    def add(self, rows: RaggedRows) -> None:
        self._waiting.add(rows)

    def finish(self) -> None:
        with closing(self._waiting):
            Layers.write(self._folder, _LAYERS, self._waiting, self._previous)


class Occurrences(NamedTuple):
    """Where some runs of words stand in some items, each numbered by its place in the request."""

    # For each occurrence: the item, the run, and the place in the item's text, from 1. Places in
    # the title are negative.
    item: np.ndarray
    run: np.ndarray
    place: np.ndarray
    # For each item.
    title_length: np.ndarray
    text_length: np.ndarray


class WordOrder:
    def __init__(self, folder: Path) -> None:
        self._layers = Layers(folder, _LAYERS)
        # About how many words all items hold.
        self.size = sum(len(layer.arrays[0]) for layer in self._layers.layers)

    def find(self, runs: Sequence[Sequence[str]], ids: np.ndarray) -> Occurrences:
        rows = self._layers.each(ids)
        lengths = np.array([len(row) for row in rows])
        starts, cells = np.cumsum(lengths) - lengths, np.concatenate(rows)
        # A table of the low bits rules out nearly every cell in one pass.
        may_begin = np.zeros(2**16, np.bool_)
        may_begin[[_END_OF_TITLE, *(code(run[0]) % 2**16 for run in runs)]] = True
        possible = np.flatnonzero(may_begin.take(cells.astype(np.uint16)))
        there, found = cells[possible], []
        for first, *rest in runs:
            at = possible[there == code(first)]
            for step, word in enumerate(rest, 1):
                at = at[cells.take(at + step, mode="clip") == code(word)]
            found.append(at)
        at, ends_of_titles = np.concatenate(found), possible[there == _END_OF_TITLE]
        item = np.searchsorted(starts, at, side="right") - 1
        run = np.repeat(np.arange(len(runs)), [*map(len, found)])
        title_length = ends_of_titles - starts
        return Occurrences(
            item, run, at - ends_of_titles[item], title_length, lengths - title_length - 1
        )

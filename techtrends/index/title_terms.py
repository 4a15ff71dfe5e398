"""The part of a shelf that holds every title as word numbers."""

from collections.abc import Iterable
from contextlib import closing
from functools import cached_property
from pathlib import Path

import numpy as np

from techtrends.analysis.terms.corpus import link_keys
from techtrends.analysis.terms.lexicon import Lexicon
from techtrends.analysis.terms.titles import Titles, Words
from techtrends.analysis.terms.vocabulary import Vocabulary
from techtrends.analysis.trends.coverage import Break
from techtrends.index.columns import Columns
from techtrends.index.layers import Layers, RaggedRows, Spool
from techtrends.index.manifest import ShelfRecord
from techtrends.times import DAY

_LAYERS = "titles"
# A row for each word's number, with its bytes and a space.
_WORDS = "title_words"


def _decode(stored: Layers) -> list[str]:
    return b"".join(layer.arrays[0].tobytes() for layer in stored.layers).decode().split()


class TitleWriter:
    """An update keeps the numbers of known words and appends new ones."""

    def __init__(self, folder: Path, previous: Path | None) -> None:
        self._folder, self._previous = folder, previous
        known = _decode(Layers(previous, _WORDS)) if previous else []
        self._inherited = len(known)
        self._numbers = dict(zip(known, range(len(known)), strict=True))
        nothing = np.zeros(0, np.int32)
        self._rows = Spool(folder)
        self._rows.add(RaggedRows.of(nothing, nothing, nothing))

    def add(self, post_ids: np.ndarray, titles: Iterable[str]) -> None:
        """Each title is given as its tokens, joined by spaces."""
        numbers, words, lengths = self._numbers, [], []
        for title in map(str.split, titles):
            words += [numbers.setdefault(word, len(numbers)) for word in title]
            lengths.append(len(title))
        self._rows.add(RaggedRows.of(post_ids, np.array(lengths), np.array(words, np.int32)))

    def finish(self) -> None:
        new = [f"{word} ".encode() for word in list(self._numbers)[self._inherited :]]
        numbers = np.arange(self._inherited, len(self._numbers))
        words = RaggedRows.of(
            numbers, np.array([*map(len, new)]), np.frombuffer(b"".join(new), np.uint8)
        )
        Layers.write(self._folder, _WORDS, [words], self._previous)
        with closing(self._rows):
            Layers.write(self._folder, _LAYERS, self._rows, self._previous)


class TitleTerms:
    def __init__(self, folder: Path, columns: Columns, record: ShelfRecord) -> None:
        self._stored_words = Layers(folder, _WORDS)
        self._layers = Layers(folder, _LAYERS)
        self._columns = columns
        self._sources = record.sources
        self._complete = [
            (record.sources.index(period.source.lower()), period.start, period.end)
            for period in record.periods
            if period.method == "complete" and period.source.lower() in record.sources
        ]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(_decode(self._stored_words))

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.vocabulary, self._uses(), self.newest_holding)

    def of(self, post_ids: np.ndarray, breaks: Iterable[Break] = ()) -> Titles:
        rows, columns = self._layers.take(post_ids), self._columns
        ids, time = rows.ids, columns.time[rows.ids].astype(np.int64)
        sources, era = columns.source[ids], np.zeros(len(ids), np.int64)
        for day, name, _ in breaks:
            era += (sources == self._sources.index(name)) & (time >= day * DAY)
        # Complete collection is one population, however often it was interrupted.
        is_complete = np.zeros(len(ids), bool)
        for source, start, end in self._complete:
            is_complete |= (sources == source) & (time >= start) & (time < end)
        return Titles(
            ids=ids,
            lengths=rows.lengths,
            words=rows.arrays[0],
            time=time,
            link=link_keys(columns.link, ids),
            population=columns.strata(ids) * 2 + is_complete,
            era=era * ~is_complete,
        )

    def text(self, post_id: int) -> str:
        """A title's tokens, joined by spaces."""
        [words] = self._layers.each(np.array([post_id]))
        return np.concatenate(self._stored_words.each(words)).tobytes().decode().rstrip()

    def newest_holding(self, words: Words, most: int) -> Titles:
        """The newest titles that hold all these words, in any order."""
        held = self._columns.source >= 0
        for word in set(words):
            holds_word = np.zeros(len(held), bool)
            for layer, is_current in zip(self._layers.layers, self._current_rows, strict=True):
                places = np.flatnonzero(layer.arrays[0] == word).astype(layer.offsets.dtype)
                rows = np.searchsorted(layer.offsets, places, side="right") - 1
                holds_word[layer.ids[rows[is_current[rows]]]] = True
            held &= holds_word
        ids = np.flatnonzero(held)
        return self.of(ids[np.argsort(self._columns.time[ids], kind="stable")[-most:]])

    @cached_property
    def _current_rows(self) -> list[np.ndarray]:
        """For each layer, the rows that no removal and no later layer has replaced."""
        unseen = self._columns.source >= 0
        masks = []
        for layer in reversed(self._layers.layers):
            masks.append(unseen[layer.ids])
            unseen[layer.ids] = False
        return masks[::-1]

    def _uses(self) -> np.ndarray:
        uses = np.zeros(len(self.vocabulary), np.int64)
        for layer, is_current in zip(self._layers.layers, self._current_rows, strict=True):
            uses += np.bincount(layer.arrays[0], minlength=len(uses))
            uses -= np.bincount(
                layer.select(np.flatnonzero(~is_current)).arrays[0], None, len(uses)
            )
        return uses

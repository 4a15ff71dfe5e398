"""Writing a shelf: from nothing, or as changes to the previous snapshot's."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from tantivy import IndexWriter

from techtrends.index import inverted
from techtrends.index.columns import ColumnWriter
from techtrends.index.layers import RaggedRows, inherit
from techtrends.index.manifest import ShelfRecord
from techtrends.index.title_terms import TitleWriter
from techtrends.index.wording import WordOrderWriter


class ShelfWriter:
    """Remove first; then fill the `columns` of each batch, and add it."""

    def __init__(
        self, folder: Path, previous: Path | None, record: ShelfRecord, next_id: int
    ) -> None:
        folder.mkdir()
        self._folder, self._previous, self._record = folder, previous, record
        self._column_writer = ColumnWriter(previous, max(record.next_id, next_id))
        self._changed = array("i")
        self.columns = self._column_writer.columns
        self.sources = {source: code for code, source in enumerate(record.sources)}

    def remove(self, ids: np.ndarray) -> None:
        known = ids[ids < len(self.columns)]
        for held in known[self.columns.source[known] >= 0].tolist():
            self._inverted.delete_documents_by_term("id", held)
            self.columns.source[held] = -1
            self._changed.append(held)

    def add(self, wording: RaggedRows, documents: Sequence[str], titles: Sequence[str]) -> None:
        for document in documents:
            self._inverted.add_json(document)
        self._titles.add(wording.ids, titles)
        self._wording.add(wording)
        self._changed.extend(wording.ids.tolist())

    def finish(self) -> ShelfRecord:
        if self._previous and not self._changed:
            inherit(self._folder, self._previous, "**/*.*")
            return self._record
        self._inverted.commit()
        self._titles.finish()
        self._wording.finish()
        self._column_writer.finish(self._folder, self._changed)
        self._inverted.wait_merging_threads()
        size = int(np.count_nonzero(self.columns.source >= 0))
        return replace(self._record, size=size, next_id=len(self.columns), sources=[*self.sources])

    @cached_property
    def _inverted(self) -> IndexWriter:
        return inverted.open_writer(self._folder, self._previous)

    @cached_property
    def _titles(self) -> TitleWriter:
        return TitleWriter(self._folder, self._previous)

    @cached_property
    def _wording(self) -> WordOrderWriter:
        return WordOrderWriter(self._folder, self._previous)

"""Writing a part: from nothing, or as changes to its previous version."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tantivy import Query, Searcher

from techtrends.batches import chunked
from techtrends.files import flush
from techtrends.index import inverted
from techtrends.index.comments import schema
from techtrends.index.comments.catalogue import PartRecord
from techtrends.index.comments.contents import Contents
from techtrends.index.comments.entries import CommentEntries
from techtrends.index.comments.part import CENSUS, count_cells
from techtrends.index.comments.schema import DAY_CELL, GROUPS
from techtrends.index.manifest import list_files
from techtrends.model import StoredComment

# Enough for a whole part to become one segment, so that nothing is merged.
_WRITER_BYTES = 450_000_000
# In characters: about 5,000 comments, which is half of what its queue holds.
_FED_AT_ONCE = 3_000_000


class PartWriter:
    """Makes a new folder in `parent`. A record with a name is extended from its folder there."""

    def __init__(
        self, parent: Path, record: PartRecord, maker: CommentEntries, recipe: str
    ) -> None:
        self._record = record if record.name else replace(record, recipe=recipe)
        self._is_stale = self._record.recipe != recipe
        self._previous = previous = parent / record.name if record.name else None
        self._old = Contents.load(previous, record) if previous else Contents({}, [], [])
        self._folder = parent / secrets.token_hex(8)
        self._folder.mkdir(parents=True)
        self._writer = inverted.open_writer(self._folder, previous, maker.schema, _WRITER_BYTES)
        self._maker = maker

    def remove(self, ids: Sequence[int]) -> None:
        if ids:
            self._writer.delete_documents_by_query(schema.among(schema.ID, list(ids)))

    def add(self, comments: Iterable[StoredComment]) -> None:
        # Fed singly, tantivy's thread would spin and sleep after each, at twice the cost.
        for entries in chunked(map(self._maker.entry, comments), len, _FED_AT_ONCE):
            for entry in entries:
                self._writer.add_json(entry)

    def finish(self) -> PartRecord:
        self._writer.commit()
        self._writer.wait_merging_threads()
        folder, old, searcher = self._folder, self._old, inverted.open_searcher(self._folder)
        sources = sorted({*old.sources, *map(str.lower, self._maker.sources)})
        days = _days_of(searcher) or self._record.days
        np.save(folder / CENSUS, _census(searcher, sources, days))
        # A few comments read by a newer recipe don't make the part know its topics.
        inferred = {*old.inferred, *(() if self._is_stale else self._maker.inferred)}
        files = list_files(folder, old.files)
        if self._previous:
            # What was merged or copied has a new checksum, which would vouch for any damage.
            old.check(self._previous, [n for n in old.files if files.get(n) != old.files[n]])
        checksum = Contents(files, sources, sorted(inferred)).save(folder)
        # tantivy has flushed its own.
        for path in [*folder.iterdir(), folder]:
            flush(path)
        return replace(
            self._record,
            name=folder.name,
            checksum=checksum,
            days=days,
            size=searcher.num_docs,
            segments=searcher.num_segments,
        )


def _days_of(searcher: Searcher) -> tuple[int, int] | None:
    cells = searcher.aggregate(Query.all_query(), {"all": {"stats": {"field": DAY_CELL}}})["all"]
    return (int(cells["min"]) // GROUPS, int(cells["max"]) // GROUPS) if cells["count"] else None


def _census(searcher: Searcher, sources: list[str], days: tuple[int, int]) -> np.ndarray:
    rows = [np.zeros((0, 3), np.int32)]
    first, last = days[0] * GROUPS, (days[1] + 1) * GROUPS - 1
    for place, name in enumerate(sources):
        of_source = schema.tagged(f"source:{name}")
        cells, counts = count_cells(searcher, of_source, DAY_CELL, first, last)
        rows.append(np.array([np.full(len(cells), place), cells, counts], np.int32).T)
    return np.concatenate(rows)

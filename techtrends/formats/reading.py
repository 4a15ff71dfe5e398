"""Posts and comments from a file: TechTrends' own columns, or a dump recognised by its columns."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from techtrends.errors import InvalidInput
from techtrends.formats import hackernews_rows, own_rows, reddit_rows
from techtrends.formats.algolia_replies import unwrapped
from techtrends.formats.records import BadRow, FileRow, Item
from techtrends.formats.rows import Chunk, RowFile
from techtrends.model import Comment

_COLUMNS = (*own_rows.COLUMNS, *hackernews_rows.COLUMNS, *reddit_rows.COLUMNS)

Reader = Callable[[RowFile, FileRow], Item | list[Comment]]


class ItemFile:
    """Opening raises InvalidInput if the file as a whole is of no known format.

    One process may cut it into chunks while others read their items.
    """

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self._file = RowFile(path, _COLUMNS, encoding)
        # Set for a table of our own export.
        self.label = self._file.label
        names = None if self.label else self._file.names
        self._reader = _table_reader(names) if names else None

    def chunks(self, advance: Callable[[int], None] | None = None) -> Iterator[Chunk]:
        return self._file.chunks(advance)

    def items(self, chunk: Chunk) -> Iterator[Item | BadRow]:
        for row in chunk() if self._file.names else unwrapped(chunk()):
            if isinstance(row, BadRow):
                yield row
                continue
            reader = self._reader or _dump_reader(row.values, row.values.get("type"))
            try:
                read = (reader or own_rows.read)(self._file, row)
                yield from read if isinstance(read, list) else (read,)
            except InvalidInput as error:
                yield BadRow(row.line, str(error))


def read_items(path: Path) -> Iterator[Item | BadRow]:
    file = ItemFile(path)
    for chunk in file.chunks():
        yield from file.items(chunk)


def _dump_reader(columns: Collection[str], kind: object = None) -> Reader | None:
    if "source" in columns and "time" in columns:
        return None
    if "created_utc" in columns:
        return reddit_rows.read
    return hackernews_rows.reader_of(columns, kind)


def _table_reader(names: list[str]) -> Reader:
    if reader := _dump_reader(names):
        return reader
    if missing := own_rows.missing_from(names):
        raise InvalidInput(f"the header has no column {' or '.join(map(repr, missing))}")
    return own_rows.read

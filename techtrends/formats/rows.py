"""A file of rows, as Parquet, or as CSV or JSON and compressed or not, read as a stream."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TextIO

from techtrends.batches import chunked
from techtrends.errors import InvalidInput
from techtrends.formats import values
from techtrends.formats.dates import day_comes_first, parse_time
from techtrends.formats.json_rows import json_lines, json_objects
from techtrends.formats.opening import DAMAGE, open_text
from techtrends.formats.records import CHUNK_ROWS, CHUNK_SIZE, BadRow, FileRow
from techtrends.formats.table_rows import HEADER_WITHIN_LINES, find_header, table_rows

_ARRAY_OR_INDENTED = re.compile(r"\s*(?:\[\s*[{\]]|\{ *\n)")
_JSON_LINE = re.compile(r'^[ \t]*\{[ \t]*"', re.MULTILINE)
_HEAD_LINE = 2**16

# Gives some of a file's rows, in whichever process calls it.
Chunk = Callable[[], Iterable[FileRow | BadRow]]


class RowFile:
    """`columns` are the names by which a table's header is found, in lower case with underscores.

    Opening raises InvalidInput for a file that is not Parquet, JSON or such a table.
    """

    def __init__(self, path: Path, columns: Collection[str], encoding: str | None = None) -> None:
        self._path = path
        self._encoding = encoding
        self._day_first: dict[str, bool | None] = {}
        with path.open("rb") as file:
            self._is_parquet = file.read(4) == b"PAR1"
        head = [] if self._is_parquet else self._head()
        start = "".join(head)
        self._is_array = bool(_ARRAY_OR_INDENTED.match(start))
        is_json = self._is_array or start.lstrip()[:1] in ("{", "")
        self.header = None if is_json else find_header(head, columns)
        # Of a table's columns. In JSON, each row has its own.
        self.names = self.header.names if self.header else None
        self.label = None
        if self._is_parquet:
            from techtrends.formats import parquet

            self.names, self.label = parquet.column_names(path), parquet.label_of(path)
        if not (is_json or self.header or _JSON_LINE.search(start)):
            raise InvalidInput(
                f"this is not JSON, and none of its first {HEADER_WITHIN_LINES} lines is a header"
                f" with columns such as {', '.join(list(columns)[:4])}"
            )

    def chunks(self, advance: Callable[[int], None] | None = None) -> Iterator[Chunk]:
        if self._is_parquet:
            from techtrends.formats import parquet

            for part in parquet.slices(self._path, advance):
                yield partial(iter, [part]) if isinstance(part, BadRow) else part.rows
        else:
            for rows in chunked(self.rows(advance), _characters, CHUNK_SIZE, CHUNK_ROWS):
                yield partial(iter, rows)

    def rows(self, advance: Callable[[int], None] | None = None) -> Iterator[FileRow | BadRow]:
        """`advance` is told of the bytes read from disk. Damage ends the rows with a bad one."""
        if self._is_parquet:
            yield from (row for chunk in self.chunks(advance) for row in chunk())
            return
        line = 0
        try:
            with open_text(self._path, self._encoding, advance) as text:
                for row in self._parse(text):
                    line = row.line
                    yield row
        except DAMAGE as error:
            yield BadRow(line + 1, f"the file is damaged or cut short from here on ({error})")

    def time(self, row: FileRow, column: str, day_first: bool | None = None) -> int | None:
        """Seconds since 1970. The column's other dates say how to read one such as 01/02/2024.

        `day_first` is the order to assume when they do not.
        """
        value = row.values.get(column)
        if value is None:
            return None

        def order() -> bool | None:
            proven = self._proven_order(column)
            return day_first if proven is None else proven

        try:
            return parse_time(value, order)
        except ValueError as error:
            if values.is_blank(value):
                return None
            raise values.wrong(column, value, str(error)) from None

    def required_time(self, row: FileRow, column: str, day_first: bool | None = None) -> int:
        seconds = self.time(row, column, day_first)
        if seconds is None:
            raise InvalidInput(f"{column} is missing")
        return seconds

    def _proven_order(self, column: str) -> bool | None:
        if column not in self._day_first:
            dates = (row.values.get(column) for row in self.rows() if isinstance(row, FileRow))
            orders = set(map(day_comes_first, dates)) - {None}
            self._day_first[column] = orders.pop() if len(orders) == 1 else None
        return self._day_first[column]

    def _head(self) -> list[str]:
        head: list[str] = []
        # Damage is reported with its line once the rows are read.
        with suppress(*DAMAGE), open_text(self._path, self._encoding) as text:
            while len(head) < HEADER_WITHIN_LINES and (line := text.readline(_HEAD_LINE)):
                head.append(line)
        return head

    def _parse(self, text: TextIO) -> Iterator[FileRow | BadRow]:
        if self.header:
            return table_rows(text, self.header)
        return json_objects(text) if self._is_array else json_lines(text)


def _characters(row: FileRow | BadRow) -> int:
    values = row.values.values() if isinstance(row, FileRow) else ()
    return sum([len(value) for value in values if type(value) is str])

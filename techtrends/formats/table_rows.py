"""Rows from CSV as spreadsheets save it: any separator, and anything above the header."""

import csv
from collections import Counter, deque
from collections.abc import Collection, Iterator
from typing import NamedTuple, TextIO

from techtrends.errors import InvalidInput
from techtrends.formats.opening import is_decoded, numbered_lines
from techtrends.formats.records import LONGEST_ROW, NOT_UTF8, TOO_LONG, BadRow, FileRow, column_name

HEADER_WITHIN_LINES = 50
_SEPARATORS = ",;\t|"
_CHEAP_TO_READ_AGAIN = 20
# What databases and R write in the place of an empty cell.
_NULLS = ("\\N", "NULL", "NA")

csv.field_size_limit(LONGEST_ROW)


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]
    # How this table writes a missing value.
    null: str = ""


def find_header(head: list[str], columns: Collection[str]) -> Header | None:
    """The first of the lines that name the most columns."""
    best, most = None, min(2, len(columns)) - 1
    for number, line in enumerate(head[:HEADER_WITHIN_LINES], 1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            names = list(map(column_name, cells))
            known = len({name for name in names if name in columns})
            if known > most:
                best, most = Header(number, separator, names), known
    if not best:
        return None
    for name, count in Counter(best.names).items():
        if count > 1 and name in columns:
            raise InvalidInput(f"line {best.line} names the column '{name}' twice")
    return best._replace(null=_null_of(head[best.line :], best.separator))


def _null_of(lines: list[str], separator: str) -> str:
    """A comment may say NULL, so it is a missing value only where it outnumbers empty cells."""
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    cells = Counter(cell for row in rows if any(row) for cell in row)
    null = max(_NULLS, key=cells.__getitem__)
    return null if cells[null] > max(cells[""], 1) else ""


def table_rows(text: TextIO, header: Header) -> Iterator[FileRow | BadRow]:
    names, null = header.names, header.null
    for record in _records(text, header):
        if isinstance(record, BadRow):
            yield record
            continue
        line, cells = record
        # Files joined end to end repeat their header.
        if not any(cells) or all(map(_is_named, cells, names)):
            continue
        if not all(map(is_decoded, cells)):
            yield BadRow(line, NOT_UTF8)
        elif any(cells[len(names) :]):
            yield BadRow(
                line,
                f"{len(cells)} cells under {len(names)} columns;"
                f" a value that holds {header.separator!r} needs quotes",
            )
        else:
            named = zip(names, cells, strict=False)
            yield FileRow(line, {name: cell for name, cell in named if cell and cell != null})


def _is_named(cell: str, name: str) -> bool:
    return column_name(cell) == name


class _Lines:
    """Feeds the CSV parser, remembering the lines of the current row."""

    def __init__(self, text: TextIO, after: int) -> None:
        self._unread = (line for line in numbered_lines(text) if line[0] > after)
        self.again: deque[tuple[int, str | None]] = deque()
        self.taken: list[tuple[int, str | None]] = []
        self._size = 0

    def start_row(self) -> None:
        self.taken, self._size = [], 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        number, line = self.again.popleft() if self.again else next(self._unread)
        self.taken.append((number, line))
        self._size += len(line or "")
        if line is None or self._size > LONGEST_ROW:
            raise csv.Error(TOO_LONG)
        return line


def _records(text: TextIO, header: Header) -> Iterator[tuple[int, list[str]] | BadRow]:
    lines = _Lines(text, header.line)
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    read_twice_up_to = 0
    while True:
        lines.start_row()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            (first, line), *swallowed = lines.taken
            cause = "a quote is left open, or not doubled inside a cell" if line else TOO_LONG
            # An open quote swallows the rows after it. They get one more reading, not endless ones.
            if first > read_twice_up_to or len(swallowed) <= _CHEAP_TO_READ_AGAIN:
                lines.again.extendleft(reversed(swallowed))
                read_twice_up_to = max(read_twice_up_to, lines.taken[-1][0])
            else:
                cause += f"; nothing was read up to line {lines.taken[-1][0]}"
            yield BadRow(first, cause)
        else:
            yield lines.taken[0][0], [cell.strip() for cell in cells]

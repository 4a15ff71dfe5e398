"""Posts from a file: TechTrends' own columns, or a dump recognised by its columns."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from techtrends.errors import InvalidInput
from techtrends.formats import dumps, values
from techtrends.formats.records import BadRow, FileRow, Skip
from techtrends.formats.rows import RowFile
from techtrends.model import Observation

_REQUIRED = ("source", "id", "title", "time")
_COLUMNS = (*_REQUIRED, "source_id", "url", "votes", "comments", *dumps.COLUMNS)
_BUILT_IN = ("hackernews", "reddit", "lobsters", "feeds")
_SCIENTIFIC = re.compile(r"\d[.,](\d+)E\+(\d+)", re.IGNORECASE)
_FORMATTED_NUMBER = re.compile(r"\d+[.,\s][\d.,\sE+]+")

Reader = Callable[[RowFile, FileRow], Observation | Skip]


def read_posts(
    path: Path, encoding: str | None = None, advance: Callable[[int], None] | None = None
) -> Iterator[Observation | Skip | BadRow]:
    """Raises InvalidInput if the file as a whole is of no known format."""
    file = RowFile(path, _COLUMNS, encoding)
    table_reader = _table_reader(file.header.names) if file.header else None
    for row in file.rows(advance):
        if isinstance(row, BadRow):
            yield row
            continue
        reader = table_reader or dumps.reader_of(row.values, row.values.get("type")) or _own_post
        try:
            yield reader(file, row)
        except InvalidInput as error:
            yield BadRow(row.line, str(error))


def _table_reader(names: list[str]) -> Reader:
    if reader := dumps.reader_of(names):
        return reader
    present = {"id" if name == "source_id" else name for name in names}
    if missing := [name for name in _REQUIRED if name not in present]:
        raise InvalidInput(f"the header has no column {' or '.join(map(repr, missing))}")
    return _own_post


def _own_post(file: RowFile, row: FileRow) -> Observation:
    """Texts stay exactly as written, so that an export imports to the same posts."""
    source = _source_name(values.required_text(row, "source", 100))
    return Observation(
        source=source,
        source_id=_source_id(row, source, is_table=file.header is not None),
        title=values.title(row),
        time=file.required_time(row, "time"),
        url=values.address(row, "url"),
        votes=values.count(row, "votes", least=-values.LARGEST_COUNT),
        # Exports from Reddit hold the odd -1.
        comments=values.count(row, "comments", least=-1),
        channel=values.text(row, "channel"),
        body=values.long_text(row, "body"),
        author=values.text(row, "author"),
        discussion=values.address(row, "discussion"),
        first_seen=file.time(row, "first_seen"),
        last_seen=file.time(row, "last_seen"),
        best_rank=values.count(row, "best_rank"),
        front_page_seconds=values.count(row, "front_page_seconds"),
        text=values.long_text(row, "text"),
        html=values.long_text(row, "html"),
    )


@lru_cache(maxsize=256)
def _source_name(written: str) -> str:
    """Any name will do, but "Hacker News" must meet the posts that the crawler stores."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", written))).lower()
    return letters if letters in _BUILT_IN else unicodedata.normalize("NFC", written.strip())


def _source_id(row: FileRow, source: str, is_table: bool) -> str:
    # In the API's results, `id` is this installation's number and `source_id` the source's.
    column = "source_id" if "source_id" in row.values else "id"
    written = values.required_text(row, column).strip()
    if not is_table:
        return written
    if (number := _SCIENTIFIC.fullmatch(written)) and len(number[1]) < float(number[2]):
        raise values.wrong(column, written, "has lost digits; format the column as text")
    if source == "hackernews" and _FORMATTED_NUMBER.fullmatch(written):
        return str(values.count(row, column))
    return written

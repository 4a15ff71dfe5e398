"""What reading a file yields. Lines count from 1, in the unpacked text."""

from typing import Any, NamedTuple

from techtrends.model import Absence, Comment, Observation

# Characters in one row. A longer one is refused, which keeps memory flat on any file.
LONGEST_ROW = 32_000_000
TOO_LONG = f"the row is longer than {LONGEST_ROW:,} characters"
NOT_UTF8 = "the text is not UTF-8; save the file as UTF-8"
# A chunk of rows, which is all in memory at once, ends at so many rows or characters.
CHUNK_ROWS, CHUNK_SIZE = 20_000, 8_000_000


class FileRow(NamedTuple):
    line: int
    # Keys are in lower case with underscores. A table's cells are trimmed, and empty ones absent.
    values: dict[str, Any]


class BadRow(NamedTuple):
    line: int
    cause: str


class Skip(NamedTuple):
    """A sound row that is nothing to store, such as an option of a poll."""

    reason: str
    # Where the row says that a post is deleted or hidden.
    absence: Absence | None = None


Item = Observation | Comment | Skip


def unless_absent(read: Observation | Absence, if_hidden: str) -> Observation | Skip:
    if isinstance(read, Absence):
        return Skip("deleted" if read.is_final else if_hidden, read)
    return read


def column_name(written: str) -> str:
    return "_".join(written.strip("\ufeff").replace("-", " ").lower().split())

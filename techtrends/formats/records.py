"""What reading a file yields. Lines count from 1, in the unpacked text."""

from typing import Any, NamedTuple

from techtrends.model import Absence

# Characters in one row. A longer one is refused, which keeps memory flat on any file.
LONGEST_ROW = 32_000_000
TOO_LONG = f"the row is longer than {LONGEST_ROW:,} characters"
NOT_UTF8 = "the text is not UTF-8; save the file as UTF-8"


class FileRow(NamedTuple):
    line: int
    # Keys are in lower case with underscores. A table's cells are trimmed, and empty ones absent.
    values: dict[str, Any]


class BadRow(NamedTuple):
    line: int
    cause: str


class Skip(NamedTuple):
    """A sound row that is no post, such as a comment."""

    reason: str
    # Where the row says that a post is deleted or hidden.
    absence: Absence | None = None


def column_name(written: str) -> str:
    return "_".join(written.strip("\ufeff").replace("-", " ").lower().split())

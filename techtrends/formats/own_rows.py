"""Posts and comments under TechTrends' own names for their columns."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

from techtrends.errors import InvalidInput
from techtrends.formats import values
from techtrends.formats.records import FileRow
from techtrends.formats.rows import RowFile
from techtrends.formats.sites.hackernews import PLACEHOLDERS
from techtrends.model import Comment, CommentState, Observation

_REQUIRED = ("source", "id", "title", "time")
_OF_COMMENTS = ("kind", "source", "id", "time", "body")
COLUMNS = (*_REQUIRED, "source_id", "url", "votes", "comments", "kind", "body")
_LONGEST_COMMENT = 1_000_000
_BUILT_IN = ("hackernews", "reddit", "lobsters", "feeds")
_SCIENTIFIC = re.compile(r"\d[.,](\d+)E\+(\d+)", re.IGNORECASE)
_FORMATTED_NUMBER = re.compile(r"\d+[.,\s][\d.,\sE+]+|[０-９]+")
_WHOLE_FLOAT = re.compile(r"\d+\.0")
_PRINTED_OBJECT = re.compile(r"\{[^{}]*\}")
_PRINTED_FIELD = re.compile(r"""\b(id|parent|state)["']?: ?["']?([^"',}]+)""")


def missing_from(names: Collection[str]) -> list[str]:
    """The columns that a table lacks. One of comments needs no title."""
    present = {"id" if name == "source_id" else name for name in names}
    of_comments = "title" not in present and ("parent" in present or {"kind", "body"} <= present)
    return [name for name in (_OF_COMMENTS if of_comments else _REQUIRED) if name not in present]


def read(file: RowFile, row: FileRow) -> Observation | list[Comment]:
    """Texts stay exactly as written, so that an export imports to the same posts and comments."""
    source = _source_name(values.required_text(row, "source", 100))
    if str(row.values.get("kind")).strip().lower() == "comment":
        comment = _comment(file, row, source)
        return [*_gone_parents(file, row, comment), comment]
    if row.values.get("parent") and not row.values.get("title"):
        raise InvalidInput("title is missing; if this is a comment, its kind must be 'comment'")
    return Observation(
        source=source,
        source_id=_own_id(file, row, source),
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


def _comment(file: RowFile, row: FileRow, source: str) -> Comment:
    state: CommentState = "live"
    if file.label:  # An export holds only live ones, whatever they say.
        body = values.text(row, "body", _LONGEST_COMMENT, keep_nul=True) or ""
    else:
        body = values.required_text(row, "body", _LONGEST_COMMENT, keep_nul=True)
        state = PLACEHOLDERS.get(body.strip(), "live")
    return _stub(file, row, source, state)._replace(text=body, author=values.text(row, "author"))


def _gone_parents(file: RowFile, row: FileRow, comment: Comment) -> Iterator[Comment]:
    listed = row.values.get("gone_parents")
    if values.is_blank(listed):
        return
    if isinstance(listed, str) and listed.startswith("["):
        # Each program prints a list into a CSV in its own way, and the times least alike.
        printed = map(_PRINTED_FIELD.findall, _PRINTED_OBJECT.findall(listed))
        listed = [dict(fields, time=comment.time) for fields in printed]
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise values.wrong("gone_parents", listed, "is not a list of objects")
    for given in listed:
        state: CommentState = "deleted" if given.get("state") == "deleted" else "hidden"
        parent = _stub(file, FileRow(row.line, given), comment.source, state)
        yield parent._replace(thread=comment.thread)


def _stub(file: RowFile, row: FileRow, source: str, state: CommentState) -> Comment:
    parent, thread = (
        None if values.is_blank(row.values.get(column)) else _id(file, row, source, column)
        for column in ("parent", "thread")
    )
    if row.values.get("thread_is_inferred") and values.flag(row, "thread_is_inferred"):
        thread = None
    time, seen = file.required_time(row, "time"), file.time(row, "last_seen")
    return Comment(source, _own_id(file, row, source), time, parent, "", None, thread, state, seen)


@lru_cache(maxsize=256)
def _source_name(written: str) -> str:
    """Any name will do, but "Hacker News" must meet the posts that the crawler stores."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", written))).lower()
    return letters if letters in _BUILT_IN else unicodedata.normalize("NFC", written.strip())


def _own_id(file: RowFile, row: FileRow, source: str) -> str:
    # In the API's results, `id` is this installation's number and `source_id` the source's.
    return _id(file, row, source, "id" if row.values.get("source_id") is None else "source_id")


def _id(file: RowFile, row: FileRow, source: str, column: str) -> str:
    written = values.required_text(row, column).strip()
    if not file.header:
        return written
    if (number := _SCIENTIFIC.fullmatch(written)) and len(number[1]) < float(number[2]):
        raise values.wrong(column, written, "has lost digits; format the column as text")
    if source == "hackernews" and _FORMATTED_NUMBER.fullmatch(written):
        return str(values.count(row, column))
    # pandas writes a column of numbers so where it has blanks. If the ids are written so too,
    # they stay as they are, and their replies must still find them.
    if column in ("parent", "thread") and _WHOLE_FLOAT.fullmatch(written):
        is_alike = _WHOLE_FLOAT.fullmatch(_own_id(file, row, source))
        return written if is_alike else written.removesuffix(".0")
    return written

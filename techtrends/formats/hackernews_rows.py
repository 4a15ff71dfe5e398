"""Rows of Hacker News items: from its API, Algolia, BigQuery, Kaggle or a whole-site dump."""

import time
from collections.abc import Callable, Collection
from typing import Any

from techtrends.errors import InvalidInput
from techtrends.formats import fields, values
from techtrends.formats.records import FileRow, Item, Skip, unless_absent
from techtrends.formats.rows import RowFile
from techtrends.formats.sites import hackernews, whole_site
from techtrends.formats.sites.typed_text import escaped_once, from_html
from techtrends.model import Absence, Comment, Observation

_KAGGLE = ("num_points", "created_at")
_OFFICIAL = ("by", "descendants", "type", "dead", "deleted", "time_ts", "parent")
COLUMNS = (*_KAGGLE, *_OFFICIAL, "objectid", "created_at_i", "comment_text")

_POSTS = ("story", "job", "poll")


def reader_of(columns: Collection[str], kind: object) -> Callable[[RowFile, FileRow], Item] | None:
    if "objectid" in columns:
        return _algolia
    if "num_points" in columns and "created_at" in columns:
        return _kaggle
    # One telltale column is too few, as a spreadsheet may have a "type" of its own. JSON rows
    # leave out their nulls, so there the kind of item has to tell.
    is_item = (
        kind in hackernews.REPLIES
        or kind in _POSTS
        or sum(name in columns for name in (*_OFFICIAL, "score")) >= 2
    )
    return _official if is_item and "source" not in columns else None


def _official(file: RowFile, row: FileRow) -> Item:
    if comment := _ordinary_comment(row.values):
        return comment
    kind = values.text(row, "type")
    kind = "" if kind is None or values.is_blank(kind) else kind.strip().lower()
    is_dump = kind in whole_site.KINDS or "update_time" in row.values
    if is_dump:
        kind, row = whole_site.KINDS.get(kind, kind), FileRow(row.line, whole_site.item(row.values))
    if kind == "pollopt":
        return Skip("poll option")
    if kind == "comment" or (not kind and values.count(row, "parent")):
        return _comment(file, row)
    if kind and kind not in _POSTS:
        raise values.wrong("type", kind, "is no kind of Hacker News item; add a source column")
    post = _post(file, row)
    return whole_site.without_false_counts(post, kind) if is_dump else post


def _ordinary_comment(given: dict[str, Any]) -> Comment | None:
    """Most rows of a dump: a comment whose values need no interpreting, read thrice as fast."""
    get = given.get
    kind, item_id, parent, seconds = get("type"), get("id"), get("parent"), get("time")
    markup, author = get("text"), get("by")
    if not (
        kind in (whole_site.COMMENT, "comment")
        and type(item_id) is type(parent) is type(seconds) is int
        and type(markup) is type(author) is str
        and 0 < item_id <= values.LARGEST_COUNT
        and 0 < parent <= values.LARGEST_COUNT
        and fields.EARLIEST <= seconds <= time.time()
        and len(markup) <= fields.MAX_BODY
        and "\0" not in markup
        and len(author) <= fields.MAX_TITLE
        and author.isprintable()
        and not (get("dead") or get("deleted") or get("story") or get("update_time"))
    ):
        return None
    text = from_html(markup if kind == "comment" else escaped_once(markup))
    if text in hackernews.PLACEHOLDERS:
        return None
    return Comment(hackernews.NAME, str(item_id), seconds, str(parent), text, author or None)


def _comment(file: RowFile, row: FileRow) -> Comment | Skip:
    item_id, seen = _item_id(row), file.time(row, "update_time")
    record: dict[str, Any] = _states(row)
    if record["deleted"] and not _time(file, row):
        return Skip("deleted", Absence(hackernews.NAME, item_id, True, seen))
    if not any(record.values()) and "text" not in row.values:
        # No text marks a comment that is gone, but not where texts were merely left out.
        if file.names and "text" not in file.names:
            raise InvalidInput("the file has no text column, which a comment needs")
        if not file.names and row.values.get("by"):
            return Skip("comment without text")
    record |= {
        "type": "comment",
        "time": _time(file, row) or file.required_time(row, "time"),
        "parent": values.count(row, "parent"),
        "story": values.count(row, "story"),
        "text": values.long_text(row, "text"),
        "by": values.text(row, "by") or values.text(row, "author"),
    }
    if not (comment := hackernews.comment(item_id, record, int(time.time()), seen)):
        raise InvalidInput("the comment is dated before 1990")
    return comment


def _post(file: RowFile, row: FileRow) -> Observation | Skip:
    states, seen = _states(row), file.time(row, "update_time")
    if any(states.values()):
        return _mapped(row, states, seen)
    if not any(map(row.values.get, ("title", "by", "url", "text"))):
        # BigQuery's newer table keeps deleted items as rows of nulls, without setting `deleted`.
        # A file of a few columns looks the same, so this erases nothing.
        absence = Absence(hackernews.NAME, _item_id(row), False, seen)
        return Skip("deleted", absence if values.is_blank(row.values.get("score")) else None)
    record = {
        "time": _time(file, row) or file.required_time(row, "time"),
        "score": values.count(row, "score", least=-values.LARGEST_COUNT),
        "descendants": values.count(row, "descendants", least=-1),
        "by": values.text(row, "by"),
        "text": values.long_text(row, "text"),
    }
    return _mapped(row, record, seen)


def _algolia(file: RowFile, row: FileRow) -> Item:
    given = {name: None if values.is_blank(value) else value for name, value in row.values.items()}
    given |= {name: row.values.get(name) for name in ("title", "comment_text", "author")}
    record = hackernews.as_item(given) | {
        "id": values.count(row, "objectid") or values.required_text(row, "objectid"),
        "time": file.time(row, "created_at_i") or file.required_time(row, "created_at"),
    }
    return _official(file, FileRow(row.line, record))


def _kaggle(file: RowFile, row: FileRow) -> Observation | Skip:
    record = {
        # Checked against the official API, these times are UTC.
        "time": file.required_time(row, "created_at", day_first=False),
        "score": values.count(row, "num_points"),
        "descendants": values.count(row, "num_comments"),
        "by": values.text(row, "author"),
    }
    return _mapped(row, record)


def _states(row: FileRow) -> dict[str, bool]:
    return {state: values.flag(row, state) for state in ("deleted", "dead")}


def _time(file: RowFile, row: FileRow) -> int | None:
    return file.time(row, "time") or file.time(row, "timestamp") or file.time(row, "time_ts")


def _item_id(row: FileRow) -> str:
    return str(values.count(row, "id") or values.required_text(row, "id"))


def _mapped(row: FileRow, record: dict[str, Any], seen: int | None = None) -> Observation | Skip:
    common = {"title": values.text(row, "title", keep_nul=True), "url": values.address(row, "url")}
    if not (post := hackernews.item(_item_id(row), record | common, int(time.time()), seen)):
        raise values.unreadable_post(row)
    return unless_absent(post, "dead")

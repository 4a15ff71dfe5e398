"""Rows of the public dumps of Reddit and Hacker News."""

import time
from collections.abc import Callable, Collection
from typing import Any

from techtrends.errors import InvalidInput
from techtrends.formats import values
from techtrends.formats.records import FileRow, Skip
from techtrends.formats.rows import RowFile
from techtrends.formats.sites import hackernews, reddit
from techtrends.model import Absence, Observation

_KAGGLE = ("num_points", "created_at")
_BIGQUERY = ("by", "descendants", "type", "dead", "deleted", "time_ts", "parent")
COLUMNS = (*_KAGGLE, *_BIGQUERY, "created_utc", "subreddit", "score", "num_comments")

_HN_POSTS = ("story", "job", "poll")


def reader_of(
    columns: Collection[str], kind: object = None
) -> Callable[[RowFile, FileRow], Observation | Skip] | None:
    if "source" in columns and "time" in columns:
        return None
    if "created_utc" in columns:
        return _reddit
    if all(name in columns for name in _KAGGLE):
        return _kaggle
    # One telltale column is too few, as a spreadsheet may have a "type" of its own. JSON rows
    # leave out their nulls, so there the kind of item has to tell.
    telltales = sum(name in columns for name in (*_BIGQUERY, "score"))
    is_item = telltales >= 2 or kind in (*_HN_POSTS, *hackernews.REPLIES)
    return _bigquery if is_item and "source" not in columns else None


def _reddit(file: RowFile, row: FileRow) -> Observation | Skip:
    given = row.values
    if "title" not in given and ("parent_id" in given or "link_id" in given or "body" in given):
        return Skip("comment")
    remover = given.get("removed_by_category")
    record = given | {
        "id": values.required_text(row, "id"),
        "title": values.text(row, "title", keep_nul=True),
        "created_utc": file.required_time(row, "created_utc"),
        "retrieved_on": file.time(row, "retrieved_on") or file.time(row, "retrieved_utc"),
        "removed_by_category": None if values.is_blank(remover) else remover,
        "is_self": values.flag(row, "is_self"),
        "url": values.address(row, "url"),
        "permalink": values.address(row, "permalink"),
        "score": values.count(row, "score", least=-values.LARGEST_COUNT),
        "num_comments": values.count(row, "num_comments", least=-values.LARGEST_COUNT),
        "subreddit": values.text(row, "subreddit"),
        "selftext": values.long_text(row, "selftext"),
        "author": values.text(row, "author"),
    }
    return _outcome(reddit.submission(record, int(time.time())), row, "hidden")


def _bigquery(file: RowFile, row: FileRow) -> Observation | Skip:
    kind = values.text(row, "type")
    kind = "" if kind is None or values.is_blank(kind) else kind.lower()
    if kind in hackernews.REPLIES or not (kind or values.is_blank(row.values.get("parent"))):
        return Skip("comment")
    if kind and kind not in _HN_POSTS:
        raise values.wrong("type", kind, "is no kind of Hacker News item; add a source column")
    states = {state: values.flag(row, state) for state in ("deleted", "dead")}
    if any(states.values()):
        return _hacker_news(row, states)
    if not any(row.values.get(name) for name in ("title", "by", "url", "text")):
        # The newer table keeps deleted items as rows of nulls, without setting `deleted`. A file
        # of a few columns looks the same, so this erases nothing.
        absence = Absence(hackernews.NAME, _item_id(row), False)
        return Skip("deleted", absence if values.is_blank(row.values.get("score")) else None)
    seconds = file.time(row, "time") or file.time(row, "timestamp") or file.time(row, "time_ts")
    record = {
        "time": seconds or file.required_time(row, "time"),
        "score": values.count(row, "score", least=-values.LARGEST_COUNT),
        "descendants": values.count(row, "descendants", least=-1),
        "by": values.text(row, "by"),
        "text": values.long_text(row, "text"),
    }
    return _hacker_news(row, record)


def _kaggle(file: RowFile, row: FileRow) -> Observation | Skip:
    record = {
        # Checked against the official API, these times are UTC.
        "time": file.required_time(row, "created_at", day_first=False),
        "score": values.count(row, "num_points"),
        "descendants": values.count(row, "num_comments"),
        "by": values.text(row, "author"),
    }
    return _hacker_news(row, record)


def _item_id(row: FileRow) -> str:
    return str(values.count(row, "id") or values.required_text(row, "id"))


def _hacker_news(row: FileRow, record: dict[str, Any]) -> Observation | Skip:
    common = {"title": values.text(row, "title", keep_nul=True), "url": values.address(row, "url")}
    read = hackernews.item(_item_id(row), record | common, int(time.time()), seen=None)
    return _outcome(read, row, "dead")


def _outcome(
    read: Observation | Absence | None, row: FileRow, if_hidden: str
) -> Observation | Skip:
    if isinstance(read, Absence):
        return Skip("deleted" if read.is_final else if_hidden, read)
    if read is None:
        values.title(row)
        raise InvalidInput("the row has no readable title, or is dated before 1990")
    return read

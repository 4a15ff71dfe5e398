"""Rows of the public dumps of Reddit's submissions and comments."""

import time

from techtrends.errors import InvalidInput
from techtrends.formats import values
from techtrends.formats.records import FileRow, Item, unless_absent
from techtrends.formats.rows import RowFile
from techtrends.formats.sites import reddit
from techtrends.model import Comment

COLUMNS = ("created_utc", "subreddit", "score", "num_comments", "parent_id", "link_id")


def read(file: RowFile, row: FileRow) -> Item:
    given = row.values
    remover = given.get("removed_by_category")
    record = given | {
        "id": values.required_text(row, "id"),
        "created_utc": file.required_time(row, "created_utc"),
        "retrieved_on": file.time(row, "retrieved_on") or file.time(row, "retrieved_utc"),
        "removed_by_category": None if values.is_blank(remover) else remover,
        "author": values.text(row, "author"),
    }
    if not given.get("title") and any(map(given.get, ("parent_id", "link_id", "body"))):
        return _comment(row, record)
    record |= {
        "title": values.text(row, "title", keep_nul=True),
        "is_self": values.flag(row, "is_self"),
        "url": values.address(row, "url"),
        "permalink": values.address(row, "permalink"),
        "score": values.count(row, "score", least=-values.LARGEST_COUNT),
        "num_comments": values.count(row, "num_comments", least=-values.LARGEST_COUNT),
        "subreddit": values.text(row, "subreddit"),
        "selftext": values.long_text(row, "selftext"),
    }
    if not (post := reddit.submission(record, int(time.time()))):
        raise values.unreadable_post(row)
    return unless_absent(post, "hidden")


def _comment(row: FileRow, record: dict[str, object]) -> Comment:
    record["body"] = values.long_text(row, "body")
    if record["body"] is None:
        raise InvalidInput("body is missing")
    if not (comment := reddit.comment(record, int(time.time()))):
        raise InvalidInput("the comment has no id, or is dated before 1990")
    return comment

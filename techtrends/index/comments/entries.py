"""Turning a comment into what a part holds of it."""

from functools import cache, lru_cache
from typing import Any

import orjson

from techtrends.analysis.comments.reader import CommentReader, Reading
from techtrends.index.comments import schema
from techtrends.index.comments.schema import FACETS, FIRST_MONDAY, GROUPS, date_key, thread_key
from techtrends.index.fields import COMMENT_FIELDS
from techtrends.model import StoredComment
from techtrends.times import DAY, date_of

_FIELDS = [(f"{name}:", field, FACETS.get(name)) for name, field in COMMENT_FIELDS.items()]
# A thread's comments come close together.
_thread_key = lru_cache(4096)(thread_key)


class CommentEntries:
    schema = schema.SCHEMA

    def __init__(self, reader: CommentReader) -> None:
        self._read = reader.read
        # Of all entries so far: the sources, and the tags that took a model to find.
        self.sources: set[str] = set()
        self.inferred: set[str] = set()

    def entry(self, comment: StoredComment) -> str:
        thread = _thread_key(comment.source, comment.thread)
        return orjson.dumps(self.fields_of(comment, self._read(comment.text), thread)).decode()

    def fields_of(self, comment: StoredComment, reading: Reading, thread: int) -> dict[str, Any]:
        group, (day, week, month) = thread % GROUPS, _first_cells(comment.time // DAY)
        tags: list[str] = []
        entry = {
            schema.TEXT: reading.words,
            schema.TAGS: tags,
            schema.ID: comment.id,
            schema.THREAD: thread,
            schema.BY_DATE: date_key(comment.time, comment.id),
            schema.DAY_CELL: day + group,
            schema.WEEK_CELL: week + group,
            schema.MONTH_CELL: month + group,
        }
        for prefix, field, facet in _FIELDS:
            if values := field.of_comment(comment, reading):
                found = [prefix + wider for value in values for wider in field.widened(value)]
                tags += found
                if field.is_inferred:
                    self.inferred.update(found)
                if facet:
                    entry[facet] = list(values)
        self.sources.add(comment.source)
        return entry


@cache
def _first_cells(day: int) -> tuple[int, int, int]:
    date = date_of(day)
    month = (date.year - 1970) * 12 + date.month - 1
    return day * GROUPS, (day - FIRST_MONDAY) // 7 * GROUPS, month * GROUPS

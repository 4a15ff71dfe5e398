"""What a part's tantivy index holds of each comment. It stores no text."""

from hashlib import blake2b

import tantivy
from tantivy import FieldType, Query

from techtrends.index.compile import any_of
from techtrends.index.fields import COMMENT_FIELDS
from techtrends.index.inverted import ID_BITS

TEXT, TAGS, ID, THREAD, BY_DATE = "text", "tags", "id", "thread", "by_date"
FACETS = {
    name: f"facet_{name}"
    for name, field in COMMENT_FIELDS.items()
    if field.is_facet or field.is_inferred
}
# Threads fall at random into groups, whose differences show how far a count can be trusted.
GROUPS = 16
# A cell is a period's number times GROUPS, plus the group, so that one aggregation counts both.
DAY_CELL, WEEK_CELL, MONTH_CELL = "day", "week", "month"
FIRST_MONDAY = 4
# As many as a double holds, since an aggregation may report a number as one.
_THREAD_BITS = 53
# tantivy prepares a set anew for each part, which takes as long as looking up so many values.
_FEW_VALUES = 100


def comment_fields() -> tantivy.SchemaBuilder:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field(TEXT, tokenizer_name="whitespace")
    builder.add_text_field(TAGS, tokenizer_name="raw", index_option="basic")
    for name in (ID, THREAD):
        builder.add_integer_field(name, indexed=True, fast=True)
    for name in (BY_DATE, DAY_CELL, WEEK_CELL, MONTH_CELL):
        builder.add_integer_field(name, fast=True)
    # Last, so that a new one shifts no other field of a part that is still being served.
    for name in FACETS.values():
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic", fast=True)
    return builder


SCHEMA = comment_fields().build()


def thread_key(source: str, thread: str) -> int:
    digest = blake2b(f"{source.lower()}:{thread}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> (64 - _THREAD_BITS)


def date_key(time: int, comment_id: int) -> int:
    return time << ID_BITS | comment_id


def tagged(tag: str) -> Query:
    return Query.term_query(SCHEMA, TAGS, tag, "basic")


def among(field: str, values: list[int]) -> Query:
    if len(values) <= _FEW_VALUES:
        return any_of([Query.term_query(SCHEMA, field, value, "basic") for value in values])
    return Query.term_set_query(SCHEMA, field, values)


def between(field: str, low: int | None, high: int | None) -> Query:
    return Query.range_query(SCHEMA, field, FieldType.Integer, low, high)


def on_days(first: int | None, last: int | None) -> Query:
    low = None if first is None else first * GROUPS
    return between(DAY_CELL, low, None if last is None else (last + 1) * GROUPS - 1)

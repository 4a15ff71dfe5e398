"""The columns of each Parquet table. docs/exporting.md explains them."""

from typing import Any

import pyarrow as pa

_TEXT, _WHOLE, _REAL, _FLAG = pa.string(), pa.int64(), pa.float64(), pa.bool_()
_TIME = pa.timestamp("s", "UTC")


def _of(kind: Any, *names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names]


_GONE = [*_of(_TEXT, "id", "parent"), *_of(_TIME, "time", "last_seen"), ("state", _TEXT)]
_PARTY = _of(_TEXT, "company", "company_name", "role")

_COLUMNS = {
    "posts": [
        ("id", _WHOLE),
        *_of(_TEXT, "source", "source_id", "title"),
        ("time", _TIME),
        *_of(_TEXT, "url", "site", "channel", "author", "discussion"),
        *_of(_WHOLE, "votes", "comments", "best_rank", "front_page_seconds"),
        ("popularity", _REAL),
        *_of(_WHOLE, "story", "saga", "link", "duplicate_of"),
        *_of(_TIME, "first_seen", "last_seen"),
        *_of(_FLAG, "has_text", "indexed", "stray"),
        *_of(_TEXT, "body", "extracted", "text", "html"),
    ],
    "comments": [
        *_of(_WHOLE, "id", "post"),
        *_of(_TEXT, "kind", "source", "source_id", "parent", "thread", "author"),
        *_of(_TIME, "time", "last_seen"),
        ("body", _TEXT),
        *_of(_FLAG, "indexed", "stray", "thread_is_inferred"),
        ("gone_parents", pa.list_(pa.struct(_GONE))),
    ],
    "jobs": [
        *_of(_WHOLE, "id", "post"),
        *_of(_TEXT, "source", "source_id", "author"),
        ("time", _TIME),
        ("month", pa.date32()),
        ("company", _TEXT),
        *_of(pa.list_(_TEXT), "roles", "locations", "topics"),
        ("remote", _TEXT),
        *_of(_WHOLE, "salary_min", "salary_max"),
        ("currency", _TEXT),
        ("visa", _FLAG),
        ("body", _TEXT),
    ],
    "mentions": [
        *_of(_WHOLE, "post", "comment", "job"),
        *_of(_TEXT, "topic", "company", "name"),
        ("in_title", _FLAG),
    ],
    "stories": [
        *_of(_WHOLE, "id", "saga", "post"),
        *_of(_TEXT, "title", "url"),
        *_of(_WHOLE, "size", "comments"),
        ("comments_partial", _FLAG),
        ("sources", pa.list_(_TEXT)),
        *_of(_TIME, "first_time", "last_time"),
        ("popularity", _REAL),
    ],
    "events": [
        *_of(_WHOLE, "id", "post", "story", "figure_post"),
        *_of(_TIME, "time", "updated"),
        *_of(_TEXT, "event", "company", "company_name", "role", "status"),
        *_of(_WHOLE, "amount", "headcount", "posts"),
        *_of(_TEXT, "currency", "sentence", "figure_sentence", "title", "url", "discussion"),
        ("confidence", _REAL),
        ("in_sums", _FLAG),
        ("parties", pa.list_(pa.struct(_PARTY))),
        ("reports", pa.list_(_WHOLE)),
    ],
    "periods": [*_of(_TEXT, "kind", "source", "method"), *_of(_TIME, "start", "end")],
}
SCHEMAS = {name: pa.schema(columns) for name, columns in _COLUMNS.items()}

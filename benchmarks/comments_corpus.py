"""A whole site in the dump's Parquet form, made of the real comments repeated.

Each copy has the real threads, with fresh ids and dates, among enough real titles to make the
site's mix of posts and comments. Items are spread evenly over the site's years, so a larger
corpus has busier days.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.common import read_lines

START, END = (int(datetime(year, 8, 1, tzinfo=UTC).timestamp()) for year in (2007, 2026))
STORY, COMMENT = 1, 2
POSTS_SHARE = 6 / 45
_ROW_GROUP = 100_000
_SCHEMA = pa.schema(
    {
        "id": pa.uint32(),
        "deleted": pa.uint8(),
        "type": pa.int8(),
        "by": pa.string(),
        "time": pa.timestamp("us", "UTC"),
        "text": pa.string(),
        "dead": pa.uint8(),
        "parent": pa.uint32(),
        "url": pa.string(),
        "score": pa.int32(),
        "title": pa.string(),
        "descendants": pa.int32(),
    }
)


def _table(items: list[dict[str, object]]) -> pa.Table:
    """The dump writes what is absent as '' or 0."""
    return pa.table(
        {
            field.name: [
                item.get(field.name) or "" if field.type == pa.string()
                else int(item.get(field.name) or 0)
                for item in items
            ]
            for field in _SCHEMA
        },
        _SCHEMA,
    )  # fmt: skip


def _threads(data: Path) -> pa.Table:
    files = sorted((data / "comments").glob("*.jsonl.gz"))
    items = {item["id"]: item for file in files for item in read_lines(file)}
    kinds = {"story": STORY, "comment": COMMENT}
    return _table(
        [item | {"type": kinds[item["type"]]} for item in items.values() if item["type"] in kinds]
    ).sort_by("id")


def _titles(data: Path) -> pa.Table:
    posts = [post for file in (data / "posts").glob("*.jsonl.gz") for post in read_lines(file)]
    posts.sort(key=lambda post: (post["time"], post["id"]))
    return _table(
        [
            {"type": STORY, "title": post["title"], "url": post["url"], "by": post.get("author")}
            | {"score": post.get("votes"), "descendants": post.get("comments")}
            for post in posts
        ]
    )


def _with(table: pa.Table, **columns: object) -> pa.Table:
    for name, values in columns.items():
        place = _SCHEMA.get_field_index(name)
        table = table.set_column(place, name, pa.array(values).cast(_SCHEMA.types[place]))
    return table


def _copies(data: Path) -> Iterator[pa.Table]:
    """Without end, and without times."""
    threads, titles = _threads(data), _titles(data)
    comments = int(np.count_nonzero(threads["type"].to_numpy() == COMMENT))
    size = round(comments / (1 - POSTS_SHARE))
    extra = size - len(threads)
    places = [np.linspace(0, 1, rows) for rows in (len(threads), extra)]
    order = np.argsort(np.concatenate(places), kind="stable")
    new_ids = np.argsort(order)[: len(threads)]
    ids, parents = threads["id"].to_numpy(), threads["parent"].to_numpy()
    # Parents that the real files lack stay missing, and get ids after those of the copy.
    missing = np.setdiff1d(parents[parents > 0], ids)
    new_parents = np.where(
        np.isin(parents, ids),
        new_ids[np.searchsorted(ids, parents).clip(max=len(ids) - 1)],
        size + np.searchsorted(missing, parents),
    )
    for copy in count():
        first = 1 + copy * (size + len(missing))
        own = _with(threads, parent=np.where(parents > 0, first + new_parents, 0))
        others = titles.take(np.arange(copy * extra, (copy + 1) * extra) % len(titles))
        mixed = pa.concat_tables([own, others]).take(order)
        urls = pc.replace_substring_regex(mixed["url"], r"^(\w+://[^/]+)", rf"\1/{copy}")
        yield _with(mixed, id=first + np.arange(size), url=urls.combine_chunks())


def write_site(data: Path, history: Path, items: int, news: dict[Path, int]) -> None:
    """`items` go to `history`, and so many of those that follow to each file of `news`."""
    copies, pace = _copies(data), (END - START) / items
    written, pending = 0, _SCHEMA.empty_table()
    for path, wanted in {history: items, **news}.items():
        end = written + wanted
        with pq.ParquetWriter(path, _SCHEMA, compression="zstd") as file:
            while written < end:
                pending = pending or next(copies)
                rows, pending = pending[: end - written], pending[end - written :]
                seconds = (START + (written + np.arange(len(rows))) * pace).astype(np.int64)
                file.write_table(_with(rows, time=seconds * 1_000_000), _ROW_GROUP)
                written += len(rows)

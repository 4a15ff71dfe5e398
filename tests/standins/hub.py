"""The hub that holds the dump of Hacker News: a Parquet file a month, each behind a redirect."""

import io
import time
from collections import defaultdict

import pyarrow as pa
import pyarrow.parquet as pq

from tests.standins.web import Response, Site, redirect

ROOT = "/datasets/open-index/hacker-news/resolve/main"
_TYPES = ("story", "comment", "poll", "pollopt", "job")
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
        "poll": pa.uint32(),
        "kids": pa.list_(pa.uint32()),
        "url": pa.string(),
        "score": pa.int32(),
        "title": pa.string(),
        "parts": pa.list_(pa.uint32()),
        "descendants": pa.int32(),
        "words": pa.list_(pa.string()),
    }
)


class Hub(Site):
    def __init__(self):
        super().__init__()
        # Another host. It serves each month at a path such as /2024-03.
        self.storage = Site()

    @property
    def environment(self):
        return {"TECHTRENDS_SOURCES__HACKERNEWS__HUB": self.url}

    def publish(self, items):
        """Replace the dump with these items of the official API, as they are now."""
        months = defaultdict(list)
        for item in sorted(items, key=lambda item: item["id"]):
            months[time.gmtime(item["time"])[:2]].append(item)
        stats = ["year,month,lowest_id,highest_id,count,size_bytes"]
        for (year, month), held in sorted(months.items()):
            name, body = f"{year}-{month:02}", _parquet(held)
            self.storage.pages[f"/{name}"] = body
            self.pages[f"{ROOT}/data/{year}/{name}.parquet"] = redirect(
                f"{self.storage.url}/{name}?Signature=abc"
            )
            stats.append(f"{year},{month},{held[0]['id']},{held[-1]['id']},{len(held)},{len(body)}")
        self.pages[f"{ROOT}/stats.csv"] = redirect("/api/resolve-cache/stats.csv", 307)
        self.pages["/api/resolve-cache/stats.csv"] = "\n".join(stats) + "\n"

    def close(self):
        self.storage.close()
        super().close()


def broken_off(body, chunks=None):
    """A reply that announces the whole body, and sends `chunks` or else half of it."""
    return Response(chunks or [body[: len(body) // 2]], headers={"Content-Length": len(body)})


def _parquet(items):
    """Absent values are '' and 0, never null."""
    blank = {
        field.name: [] if pa.types.is_list(field.type) else "" if field.type == pa.string() else 0
        for field in _SCHEMA
    }
    rows = [
        blank
        | item
        | {"type": _TYPES.index(item["type"]) + 1, "time": item["time"] * 1_000_000}
        | {state: int(item.get(state, 0)) for state in ("dead", "deleted")}
        for item in items
    ]
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), file, compression="zstd")
    return file.getvalue()

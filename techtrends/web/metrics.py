"""Prometheus's text format."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import accumulate

from techtrends.answers.status import Status
from techtrends.web.request_counts import SECONDS, STATUS_CLASSES, RequestCounts

# None is a value that can't be read, which is left out since 0 would be a lie.
Values = float | Mapping[str, float] | None


def _metric(name: str, text: str, values: Values, label: str = "source") -> Iterator[str]:
    if values is None:
        return
    yield f"# HELP techtrends_{name} {text}"
    yield f"# TYPE techtrends_{name} {'counter' if name.endswith('_total') else 'gauge'}"
    if not isinstance(values, Mapping):
        yield f"techtrends_{name} {values + 0}"
        return
    for key, value in values.items():
        escaped = key.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        yield f'techtrends_{name}{{{label}="{escaped}"}} {value + 0}'


def _seconds(time: str | None) -> int:
    return int(datetime.fromisoformat(time).timestamp()) if time else 0


def _lines(status: Status, counts: RequestCounts) -> Iterator[str]:
    crawled = [source for source in status.sources if source.enabled]
    published, disk, activity = status.snapshot, status.disk, status.activity
    embedding_backlog = status.embeddings.backlog if status.embeddings else None
    gauges: list[tuple[str, str, Values]] = [
        ("problems", "Problems that status reports.", len(status.problems)),
        ("stored_posts", "Posts in the database.", status.posts),
        ("published_posts", "Posts being served.", {h.source: h.posts for h in status.holdings}),
        (
            "published_timestamp_seconds",
            "The last publish.",
            _seconds(published.published if published else None),
        ),
        (
            "built_timestamp_seconds",
            "The last full build.",
            _seconds(published.built if published else None),
        ),
        (
            "source_failing",
            "1 if the last round failed, or is long overdue.",
            {s.name: s.state in ("failing", "stopped") for s in crawled},
        ),
        (
            "source_success_timestamp_seconds",
            "The last good round.",
            {s.name: _seconds(s.last_success) for s in crawled},
        ),
        ("page_backlog", "Pages waiting to be fetched.", status.page_backlog),
        ("embedding_backlog", "Posts waiting for an embedding.", embedding_backlog),
        ("activity_rows", "Rows of readers' activity.", activity["rows"] if activity else None),
        ("disk_used_bytes", "Size of the data folder.", disk.used_bytes if disk else None),
        ("disk_free_bytes", "Free space on its disk.", disk.free_bytes if disk else None),
    ]
    for gauge in gauges:
        yield from _metric(*gauge)
    failing = {name: not passed for name, passed in status.checks.items()}
    yield from _metric("check_failing", "1 if this check finds a problem.", failing, "check")

    by_class, hits, seconds, by_duration = counts.totals()
    classes = {f"{digit}xx": count for digit, count in zip(STATUS_CLASSES, by_class, strict=True)}
    yield from _metric("requests_total", "Requests answered.", classes, "status")
    yield from _metric("cache_hits_total", "Requests answered from the cache.", hits)
    name = "techtrends_request_duration_seconds"
    yield f"# HELP {name} Time taken to answer."
    yield f"# TYPE {name} histogram"
    for bound, count in zip([*SECONDS, "+Inf"], accumulate(by_duration), strict=True):
        yield f'{name}_bucket{{le="{bound}"}} {count}'
    yield f"{name}_sum {seconds}"
    yield f"{name}_count {sum(by_duration)}"


def exposition(status: Status, counts: RequestCounts) -> str:
    return "".join(f"{line}\n" for line in _lines(status, counts))

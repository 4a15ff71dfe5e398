"""The status and the counts of requests, for Prometheus."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from types import SimpleNamespace

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from techtrends.answers.status import Status
from techtrends.web.request_counts import RequestCounts

# None is a value that can't be read, which is left out since 0 would be a lie.
Values = float | Mapping[str, float] | None


def _gauge(name: str, text: str, values: Values, label: str = "source") -> Iterator[Metric]:
    if isinstance(values, Mapping):
        gauge = GaugeMetricFamily(f"techtrends_{name}", text, labels=[label])
        for key, value in values.items():
            gauge.add_metric([key], value)
        yield gauge
    elif values is not None:
        yield GaugeMetricFamily(f"techtrends_{name}", text, values)


def _seconds(time: str | None) -> int:
    return int(datetime.fromisoformat(time).timestamp()) if time else 0


def _gauges(status: Status) -> Iterator[Metric]:
    crawled = [source for source in status.sources if source.enabled]
    published, disk, activity = status.snapshot, status.disk, status.activity
    embedding_backlog = status.embeddings.backlog if status.embeddings else None
    watches = status.watches
    gauges: list[tuple[str, str, Values]] = [
        ("problems", "Problems that status reports.", len(status.problems)),
        ("stored_posts", "Posts in the database.", status.posts),
        ("published_posts", "Posts being served.", {h.source: h.posts for h in status.holdings}),
        ("stored_comments", "Live comments in the database.", status.comments),
        (
            "published_comments",
            "Comments being served.",
            {held.source: held.comments for held in status.comment_holdings},
        ),
        ("comment_backlog", "Comments waiting for the index.", status.comment_backlog),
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
        ("watches", "Watches.", watches.total if watches else None),
        ("watches_failing", "Failing or broken watches.", watches.failing if watches else None),
        ("watch_backlog", "Messages waiting to be sent.", watches.waiting if watches else None),
        ("disk_used_bytes", "Size of the data folder.", disk.used_bytes if disk else None),
        ("disk_free_bytes", "Free space on its disk.", disk.free_bytes if disk else None),
    ]
    for gauge in gauges:
        yield from _gauge(*gauge)
    failing = {name: not passed for name, passed in status.checks.items()}
    yield from _gauge("check_failing", "1 if this check finds a problem.", failing, "check")


def exposition(status: Status, counts: RequestCounts) -> str:
    metrics = [*_gauges(status), *counts.collect()]
    return generate_latest(SimpleNamespace(collect=lambda: metrics)).decode()

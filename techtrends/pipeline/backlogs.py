"""Hourly samples of the work that waits, which tell a long queue from a stuck one."""

from itertools import accumulate

from sqlalchemy import Connection

from techtrends.settings.root import Settings
from techtrends.store import crawl_queue, embeddings, posts
from techtrends.store.state import Key
from techtrends.times import DAY
from techtrends.workspace import Workspace

STUCK_DAYS = 2
_SAMPLES = Key[list[tuple[int, dict[str, int]]]]("backlog.samples", [])
_SAMPLE_EVERY_SECONDS = 3600
_FEWEST_SAMPLES = 12
# A few links always wait for a retry, and a few posts for the next run.
_SMALL = 100
# Old links leave the queue unfetched, so even a stuck one wavers by this much.
_WAVERING = 0.05


def _sizes(connection: Connection, settings: Settings, now: int) -> dict[str, int]:
    """Work that the operator has turned off does not wait."""
    sizes = {}
    if settings.fetch.round_seconds:
        oldest = int(now - settings.fetch.max_age_days * DAY)
        sizes["pages"] = sum(crawl_queue.backlog(connection, oldest, now).values())
    if settings.embeddings.budget_seconds:
        sizes["embeddings"] = posts.count(connection) - embeddings.count(connection)
    return sizes


def _recent(connection: Connection, now: int) -> list[tuple[int, dict[str, int]]]:
    samples = _SAMPLES.get(connection)
    return [(time, sizes) for time, sizes in samples if 0 <= now - time <= (STUCK_DAYS + 1) * DAY]


def sample(workspace: Workspace, now: int) -> None:
    with workspace.db.read() as connection:
        samples = _recent(connection, now)
        if samples and now - samples[-1][0] < _SAMPLE_EVERY_SECONDS:
            return
        samples.append((now, _sizes(connection, workspace.settings, now)))
    with workspace.db.write() as connection:
        _SAMPLES.put(connection, samples)


def is_stuck(connection: Connection, backlog: str, size: int, now: int) -> bool:
    """Whether "pages" or "embeddings", of which `size` wait now, has not shrunk for days."""
    samples = _recent(connection, now)
    if len(samples) < _FEWEST_SAMPLES or now - samples[0][0] < STUCK_DAYS * DAY:
        return False
    sizes = [*(sampled.get(backlog, 0) for _, sampled in samples), size]
    peaks = accumulate(sizes, max)
    never_fell = all(s >= (1 - _WAVERING) * peak for s, peak in zip(sizes, peaks, strict=True))
    return never_fell and size >= sizes[0] >= _SMALL

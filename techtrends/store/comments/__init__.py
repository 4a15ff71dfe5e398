"""Comments: compact rows that know their thread."""

from techtrends.store.comments.reading import (
    Change,
    Heading,
    Holding,
    Sighting,
    after,
    by_ids,
    changed_since,
    count,
    count_in_thread,
    find,
    holdings,
    in_period,
    newest_id,
    next_time,
    posts_of,
    revision,
    sightings,
)
from techtrends.store.comments.rows import Packed, pack
from techtrends.store.comments.saving import rewind, save, save_packed

__all__ = [
    "Change",
    "Heading",
    "Holding",
    "Packed",
    "Sighting",
    "after",
    "by_ids",
    "changed_since",
    "count",
    "count_in_thread",
    "find",
    "holdings",
    "in_period",
    "newest_id",
    "next_time",
    "pack",
    "posts_of",
    "revision",
    "rewind",
    "save",
    "save_packed",
    "sightings",
]

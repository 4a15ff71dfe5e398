"""Comments: compact rows that know their thread."""

from techtrends.store.comments.reading import (
    Heading,
    Holding,
    Sighting,
    after,
    by_ids,
    count,
    count_in_thread,
    find,
    holdings,
    newest_id,
    posts_of,
    revision,
    sightings,
)
from techtrends.store.comments.rows import Packed, pack
from techtrends.store.comments.saving import rewind, save, save_packed

__all__ = [
    "Heading",
    "Holding",
    "Packed",
    "Sighting",
    "after",
    "by_ids",
    "count",
    "count_in_thread",
    "find",
    "holdings",
    "newest_id",
    "pack",
    "posts_of",
    "revision",
    "rewind",
    "save",
    "save_packed",
    "sightings",
]

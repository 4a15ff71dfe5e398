"""How much disk the data folder takes, how fast that grows, and whether there is room."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from techtrends.errors import Unavailable
from techtrends.settings.root import Settings
from techtrends.store.state import Key
from techtrends.times import DAY
from techtrends.workspace import Workspace

# What each takes in the database and the index together, without linked pages.
POST_BYTES = 1200
COMMENT_BYTES = 550
COMMENT_INDEX_BYTES = 250
_SAMPLES = Key[list[list[int]]]("disk.samples", [])
_SAMPLE_EVERY_SECONDS = 3600
_GROWTH_WINDOW_SECONDS = 7 * DAY


@dataclass
class Disk:
    used_bytes: int
    free_bytes: int
    # Over the last week; None until there is an hour to compare.
    growth_bytes_per_day: int | None
    fetching_paused: bool


def has_room(settings: Settings) -> bool:
    return shutil.disk_usage(settings.data).free >= settings.fetch.min_free_gb * 1e9


def reserve(settings: Settings) -> float:
    """The bytes that old comments leave free. They stop first, so that pages are still fetched."""
    return 2 * settings.fetch.min_free_gb * 1e9


def require(settings: Settings, size: float, what: str, advice: str) -> None:
    needed, free = size + reserve(settings), shutil.disk_usage(settings.data).free
    if free < needed:
        raise Unavailable(
            f"{what} needs {in_words(needed)} of free disk, and there is {in_words(free)}; {advice}"
        )


def in_words(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def _size_of(data: Path) -> int:
    """Snapshots share files through hard links, so each file is counted once."""
    sizes = {}
    for folder, subfolders, names in os.walk(data):
        # Thousands of files of a few bytes each.
        subfolders[:] = [name for name in subfolders if name != "hosts"]
        for name in names:
            with suppress(FileNotFoundError):
                facts = os.stat(os.path.join(folder, name))
                sizes[facts.st_ino] = facts.st_size
    return sum(sizes.values())


def sample(workspace: Workspace, now: int) -> None:
    with workspace.db.read() as connection:
        samples = _SAMPLES.get(connection)
    if samples and 0 <= now - samples[-1][0] < _SAMPLE_EVERY_SECONDS:
        return
    recent = [earlier for earlier in samples if 0 <= now - earlier[0] <= _GROWTH_WINDOW_SECONDS]
    recent.append([now, _size_of(workspace.settings.data)])
    with workspace.db.write() as connection:
        _SAMPLES.put(connection, recent)


def disk(workspace: Workspace, now: int) -> Disk:
    settings, samples = workspace.settings, []
    # A full disk may be the very reason that the database can't be read.
    with suppress(Unavailable), workspace.db.read() as connection:
        samples = _SAMPLES.get(connection)
    used, growth = _size_of(settings.data), None
    if samples and now - samples[0][0] >= _SAMPLE_EVERY_SECONDS:
        growth = (used - samples[0][1]) * DAY // (now - samples[0][0])
    return Disk(used, shutil.disk_usage(settings.data).free, growth, not has_room(settings))

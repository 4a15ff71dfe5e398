"""What a snapshot says about itself."""

import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from techtrends.model import Period

# Raise this when a snapshot's files change meaning; older ones are then built again.
FORMAT = 4
FILE = "manifest.json"
POSTS = "posts"

# By its name within a folder, each file's size, time of change and CRC-32.
Files = dict[str, tuple[int, int, int]]


class DamagedSnapshot(Exception):
    pass


@dataclass
class ShelfRecord:
    # A digest of the settings and rules that every entry depends on.
    recipe: str = ""
    size: int = 0
    next_id: int = 1
    sources: list[str] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.periods = [Period(*period) for period in self.periods]


@dataclass
class Manifest:
    published: int
    # When an update last found that the snapshot still held everything in the store.
    confirmed: int = 0
    # When the full build that this snapshot extends was made, and of how many posts.
    built: int = 0
    built_posts: int = 0
    # How many posts the store held, and how far its change log and embeddings had got.
    posts: int = 0
    revision: int = 0
    embedding_cursor: int = 0
    embedding_model: str | None = None
    # What search by meaning may put for each name of a topic.
    aliases: dict[str, list[str]] = field(default_factory=dict)
    # By the name of each one's folder.
    shelves: dict[str, ShelfRecord] = field(default_factory=lambda: {POSTS: ShelfRecord()})
    files: Files = field(default_factory=dict)
    format: int = FORMAT

    @property
    def as_of(self) -> int:
        """The latest moment at which the snapshot is known to have matched the store."""
        return max(self.published, self.confirmed)

    @property
    def digest(self) -> int:
        shelves = {name: vars(record) for name, record in self.shelves.items()}
        return _checksum_of(vars(self) | {"shelves": shelves})

    def list_files(self, folder: Path) -> None:
        self.files = list_files(folder, self.files)

    def save(self, folder: Path) -> None:
        """Readers see the old manifest or the new one, whole."""
        fields = vars(self) | {"checksum": self.digest}
        unfinished = folder / f".{FILE}"
        with unfinished.open("wb") as file:
            file.write(orjson.dumps(fields, default=list))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(folder / FILE)

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        try:
            fields = dict(orjson.loads((folder / FILE).read_bytes()))
            if fields["format"] != FORMAT:
                raise DamagedSnapshot("another release made it")
            if fields.pop("checksum") != _checksum_of(fields):
                raise DamagedSnapshot(f"{FILE} has changed")
            shelves = {name: ShelfRecord(**entry) for name, entry in fields.pop("shelves").items()}
            return cls(**fields, shelves=shelves)
        except (FileNotFoundError, KeyError, ValueError, TypeError) as error:
            raise DamagedSnapshot(f"{FILE} can't be read") from error


def list_files(folder: Path, inherited: Files) -> Files:
    """Those inherited keep their records, so that damage to them never comes to look sound."""
    files = {}
    for path in folder.rglob("*"):
        if path.is_file() and not path.name.startswith("."):
            status, name = path.stat(), path.relative_to(folder).as_posix()
            if status.st_nlink > 1 and name in inherited:
                files[name] = inherited[name]
            else:
                files[name] = (status.st_size, status.st_mtime_ns, checksum(path))
    return files


def _checksum_of(fields: dict[str, object]) -> int:
    return zlib.crc32(orjson.dumps(fields, default=list, option=orjson.OPT_SORT_KEYS))


def checksum(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(2**22):
            crc = zlib.crc32(block, crc)
    return crc

"""What a snapshot says about itself, and the check that its files are whole."""

import zlib
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from techtrends.model import Period

# Raise this when a snapshot's files change meaning; older ones are then built again.
FORMAT = 1
_FILE = "manifest.json"


class DamagedSnapshot(Exception):
    pass


@dataclass
class Manifest:
    published: int
    # When the full build that this snapshot extends was made, and of how many posts.
    built: int = 0
    built_posts: int = 0
    posts: int = 0
    # A digest of the settings and rules that every entry depends on.
    recipe: str = ""
    # How far the store's change log and embeddings had got.
    revision: int = 0
    embedding_cursor: int = 0
    embedding_model: str | None = None
    sources: list[str] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    # Size, time of change and CRC-32 of every other file.
    files: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    format: int = FORMAT

    def save(self, folder: Path) -> None:
        """List the files now in the folder. Those inherited unchanged keep their checksums."""
        inherited, self.files = self.files, {}
        for path in folder.rglob("*"):
            if path.is_file() and not path.name.startswith("."):
                status = path.stat()
                stamp = (status.st_size, status.st_mtime_ns)
                name = path.relative_to(folder).as_posix()
                is_linked = status.st_nlink > 1 and name in inherited
                self.files[name] = (*stamp, inherited[name][2] if is_linked else _checksum(path))
        (folder / _FILE).write_bytes(orjson.dumps(self, default=list))

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        try:
            manifest = cls(**orjson.loads((folder / _FILE).read_bytes()))
            if manifest.format != FORMAT:
                raise DamagedSnapshot("another release made it")
            manifest.periods = [Period(*period) for period in manifest.periods]
            for name, (size, changed, crc) in manifest.files.items():
                status = (folder / name).stat()
                touched = (status.st_size, status.st_mtime_ns) != (size, changed)
                if touched and _checksum(folder / name) != crc:
                    raise DamagedSnapshot(f"{name} has changed")
        except (OSError, ValueError, TypeError) as error:
            raise DamagedSnapshot(str(error)) from error
        return manifest


def _checksum(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            crc = zlib.crc32(block, crc)
    return crc

"""What a part says about itself, and finding damage in its files."""

import os
import random
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import orjson

from techtrends.index.comments.catalogue import PartRecord
from techtrends.index.damage_marks import is_marked, marking_damage
from techtrends.index.manifest import Files, checksum

_FILE = ".contents.json"


class DamagedPart(Exception):
    pass


@dataclass
class Contents:
    files: Files
    sources: list[str]
    # Every topic and company that its recipe found in it, as tags.
    inferred: list[str]

    def save(self, folder: Path) -> int:
        """Returns the checksum."""
        content = orjson.dumps(self)
        (folder / _FILE).write_bytes(content)
        return zlib.crc32(content)

    @classmethod
    def load(cls, folder: Path, record: PartRecord) -> "Contents":
        with marking_damage(folder, DamagedPart):
            content = (folder / _FILE).read_bytes()
            if zlib.crc32(content) != record.checksum:
                raise DamagedPart(f"{_FILE} has changed")
        return cls(**orjson.loads(content))

    def glance(self, folder: Path) -> None:
        """Check the files whose size or time has changed."""
        with marking_damage(folder, DamagedPart):
            if is_marked(folder):
                raise DamagedPart("it was found to be damaged")
            for name, (size, modified, _) in self.files.items():
                status = os.stat(f"{folder}/{name}")
                if (status.st_size, status.st_mtime_ns) != (size, modified):
                    self.check(folder, [name])
                    # It was only copied, and needn't be read at each glance from now on.
                    with suppress(OSError):
                        os.utime(folder / name, ns=(modified, modified))

    def check(self, folder: Path, names: Iterable[str]) -> None:
        with marking_damage(folder, DamagedPart):
            for name in names:
                if checksum(folder / name) != self.files[name][2]:
                    raise DamagedPart(f"{name} has changed")

    @contextmanager
    def suspecting(self, folder: Path) -> Iterator[None]:
        """Around a use of the files. An error stands as it is only if they prove to be sound."""
        try:
            yield
        except (KeyboardInterrupt, SystemExit):
            raise
        # NumPy and tantivy share no class of errors, and a panic of tantivy is no Exception.
        except BaseException:
            self.check(folder, self.files)
            raise


class Patrol:
    """Reads whole parts, until so many bytes are spent. Over many patrols, all are read."""

    def __init__(self, allowance: int) -> None:
        self._allowance = allowance

    def visit(self, folder: Path, contents: Contents) -> None:
        contents.glance(folder)
        for name in random.sample(list(contents.files), len(contents.files)):
            if self._allowance > 0:
                self._allowance -= contents.files[name][0]
                contents.check(folder, [name])

"""Finding damage in a snapshot's files, at a cost that does not grow with the snapshot."""

import os
import random
from collections.abc import Iterable
from pathlib import Path

from techtrends.index.damage_marks import is_marked, marking_damage
from techtrends.index.manifest import DamagedSnapshot, Manifest, checksum

# A checksum takes about half a second for each gigabyte.
_GLANCE_BYTES = 2**29
_STUDY_BYTES = 2**28
_PATROL_BYTES = 2 * 2**30

# A file's inode and ctime. No program can set that time back, as it can the time of modification.
Stamp = tuple[int, int]


class Inspector:
    """Each method raises DamagedSnapshot, or OSError where the fault is not the snapshot's."""

    def __init__(self, folder: Path, seen: set[Stamp] | None = None) -> None:
        """Inspectors that share `seen` read a file that their snapshots share only once."""
        self._folder = folder
        self._seen = set() if seen is None else seen

    def glance(self) -> Manifest:
        """Check the files that are new to this inspector or were touched since, smallest first."""
        if is_marked(self._folder):
            raise DamagedSnapshot("it was found to be damaged")
        manifest, allowance = Manifest.load(self._folder), _GLANCE_BYTES
        with marking_damage(self._folder, DamagedSnapshot):
            for name, (size, modified, _) in sorted(manifest.files.items(), key=lambda f: f[1]):
                status = os.stat(f"{self._folder}/{name}")
                stamp = (status.st_ino, status.st_ctime_ns)
                if stamp not in self._seen:
                    allowance -= size
                    if allowance >= 0 or (status.st_size, status.st_mtime_ns) != (size, modified):
                        self.check(manifest, [name])
                    self._seen.add(stamp)
        return manifest

    def study(self) -> Manifest:
        """A glance, and a patrol where that could not take in everything."""
        manifest = self.glance()
        if sum(size for size, _, _ in manifest.files.values()) > _GLANCE_BYTES:
            self.patrol(manifest, _STUDY_BYTES)
        return manifest

    def patrol(self, manifest: Manifest, allowance: int = _PATROL_BYTES) -> None:
        """Check every file, or a different share each time of a snapshot too large for that."""
        for name in random.sample(list(manifest.files), len(manifest.files)):
            self.check(manifest, [name])
            if (allowance := allowance - manifest.files[name][0]) < 0:
                return

    def check(self, manifest: Manifest, names: Iterable[str]) -> None:
        with marking_damage(self._folder, DamagedSnapshot):
            for name in names:
                if checksum(self._folder / name) != manifest.files[name][2]:
                    raise DamagedSnapshot(f"{name} has changed")

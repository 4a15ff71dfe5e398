"""Reading the folder of snapshots: the newest sound one is served."""

import gc
import logging
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from techtrends.index.inspection import Inspector
from techtrends.index.manifest import DamagedSnapshot, Manifest
from techtrends.index.publisher import names_in, receipt_of
from techtrends.index.snapshot import EMPTY, LOST, ShelvesBeside, Snapshot
from techtrends.index.writer import SnapshotWriter

log = logging.getLogger(__name__)

_KEPT_OPEN = 3
# An open snapshot is looked over as often as a twentieth of the time allows.
_REST_PER_LOOK = 20
_LONGEST_REST_SECONDS = 2


@dataclass
class _Watched:
    inspector: Inspector
    snapshot: Snapshot | None = None
    fault: str | None = None
    next_look: float = 0


class Snapshots:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.beside = ShelvesBeside.of(folder)
        self._lock = threading.Lock()
        self._watched: dict[str, _Watched] = {}
        self._stand_ins: dict[str, Snapshot] = {}

    def names(self) -> list[str]:
        return names_in(self.folder)

    def current(self) -> Snapshot:
        """The snapshot to serve, or an empty stand-in: see `is_published` and `is_lost`."""
        for name in (names := self.names()):
            if snapshot := self._sound(name):
                return snapshot
        if names != self.names():
            return self.current()
        name = LOST if names or receipt_of(self.folder).exists() else EMPTY
        with self._lock:
            if name not in self._stand_ins:
                self._stand_ins[name] = SnapshotWriter.empty_snapshot(name)
            return self._stand_ins[name]

    def get(self, name: str) -> Snapshot | None:
        """None if it is gone or damaged."""
        return self._sound(name) if name in self.names() else None

    def has_newer_than(self, snapshot: Snapshot) -> bool:
        """Whether this snapshot is being served because a later one is damaged or lost."""
        return snapshot.is_lost or any(
            name > snapshot.name and not self._sound(name) for name in self.names()
        )

    def suspect(self, snapshot: Snapshot) -> None:
        """Read all of a snapshot on which a question failed; if damaged, it is served no more."""
        watched = self._watched.get(snapshot.name)
        if watched and watched.snapshot:
            try:
                watched.inspector.patrol(snapshot.manifest)
            except (DamagedSnapshot, OSError) as error:
                self._give_up(snapshot.name, watched, error)

    def _sound(self, name: str) -> Snapshot | None:
        watched = self._watched.get(name)
        if watched and time.monotonic() < watched.next_look:
            return watched.snapshot
        # While one thread looks over an open snapshot, the others go on using it.
        opened = watched and watched.snapshot
        if not self._lock.acquire(blocking=not opened):
            return opened or None
        try:
            watched = self._watched.setdefault(name, _Watched(Inspector(self.folder / name)))
            if (started := time.monotonic()) >= watched.next_look:
                self._look_over(name, watched)
                rest = _REST_PER_LOOK * (time.monotonic() - started) if opened else 0
                watched.next_look = time.monotonic() + min(rest, _LONGEST_REST_SECONDS)
            return watched.snapshot
        finally:
            self._lock.release()

    def _look_over(self, name: str, watched: _Watched) -> None:
        try:
            manifest = watched.inspector.glance()
            if not watched.snapshot or watched.snapshot.manifest != manifest:
                self._open(name, watched, manifest)
        except DamagedSnapshot as error:
            self._give_up(name, watched, error)
        except OSError as error:
            # A lack of file descriptors, say, is no reason to stop using what is open.
            if not watched.snapshot:
                self._give_up(name, watched, error)

    def _open(self, name: str, watched: _Watched, manifest: Manifest) -> None:
        is_first = watched.snapshot is None and len(self._watched) == 1
        try:
            watched.snapshot = Snapshot(self.folder / name, manifest, self.beside)
            watched.fault = None
        except OSError:
            raise
        # NumPy and tantivy share no class of errors.
        except Exception as error:
            watched.inspector.patrol(manifest)
            raise DamagedSnapshot(str(error)) from error
        known = [other for other in self.names() if other in self._watched and other != name]
        unused = [other for other in known if self._watched[other].snapshot][_KEPT_OPEN - 1 :]
        kept = {other: self._watched[other] for other in known if other not in unused}
        self._watched = kept | {name: watched}
        # A snapshot's caches refer back to it, and until collected it pins its pruned files.
        if not is_first:
            gc.collect()

    def _give_up(self, name: str, watched: _Watched, error: Exception) -> None:
        if not watched.fault and name in self.names():
            log.error("Snapshot %s can't be used: %s", name, error)
        watched.snapshot, watched.fault = None, str(error)

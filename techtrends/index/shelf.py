"""The folder of snapshots. One appears by a rename, whole, and the newest sound one is served."""

import gc
import logging
import os
import re
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from techtrends.index.manifest import DamagedSnapshot, Manifest
from techtrends.index.snapshot import Snapshot
from techtrends.index.writer import SnapshotWriter

log = logging.getLogger(__name__)

_NAME = re.compile(r"\d{8}-[0-9a-f]{8}")
_DRAFT = "draft"
_EMPTY = "empty"
# Recent snapshots stay so that paging can go on in the one where it began.
_KEPT = 5
_KEPT_OPEN = 3


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.Lock()
        self._open: dict[str, Snapshot] = {}
        self._damaged: set[str] = set()

    def names(self) -> list[str]:
        """Newest first."""
        try:
            return sorted(filter(_NAME.fullmatch, os.listdir(self.folder)), reverse=True)
        except FileNotFoundError:
            return []

    def current(self) -> Snapshot:
        """The snapshot to serve; an empty one until there is another."""
        for name in self.names():
            if snapshot := self.get(name):
                return snapshot
        with self._lock:
            if _EMPTY not in self._open:
                self._open[_EMPTY] = SnapshotWriter.empty_snapshot(_EMPTY)
            return self._open[_EMPTY]

    def get(self, name: str) -> Snapshot | None:
        if snapshot := self._open.get(name):
            return snapshot
        with self._lock:
            names = self.names()
            if name in self._open or name in self._damaged or name not in names:
                return self._open.get(name)
            try:
                snapshot = Snapshot(self.folder / name, Manifest.load(self.folder / name))
            except (DamagedSnapshot, OSError, ValueError) as error:
                log.error("Snapshot %s can't be used: %s", name, error)
                self._damaged.add(name)
                return None
            still_open = [other for other in names if other in self._open][: _KEPT_OPEN - 1]
            self._open = {other: self._open[other] for other in still_open} | {name: snapshot}
            # A snapshot's caches refer back to it, and until collected it pins its pruned files.
            gc.collect()
            return snapshot

    def has_newer_than(self, snapshot: Snapshot) -> bool:
        """Whether this snapshot is being served because a later one is damaged."""
        newest = self.names()[:1]
        return newest != [snapshot.name] and not self._damaged.isdisjoint(newest)

    def newest_manifest(self) -> tuple[Path, Manifest] | None:
        """The newest snapshot whose files are whole, without opening it."""
        for name in self.names():
            try:
                return self.folder / name, Manifest.load(self.folder / name)
            except DamagedSnapshot as error:
                log.warning("Snapshot %s can't be used: %s", name, error)
        return None

    @contextmanager
    def publishing(self) -> Iterator[Path]:
        """A folder to fill, which is published on success. The caller holds the build lock."""
        draft = self.folder / _DRAFT
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        try:
            yield draft
            for path in [*draft.rglob("*"), draft]:
                _flush(path)
            number = int(max(self.names(), default="0")[:8]) + 1
            # The random part keeps a rebuilt data folder from meeting its old cached replies.
            draft.rename(self.folder / f"{number:08}-{secrets.token_hex(4)}")
            _flush(self.folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def prune(self, keep: int = _KEPT) -> None:
        """Keep the newest, and one from an earlier build, which shares no file with them."""
        names = self.names()
        builds = {name: _build_of(self.folder / name) for name in names}
        spare = [name for name in names if builds[name] not in (None, builds[names[0]])][:1]
        for name in names[keep:]:
            if keep == 1 or name not in spare:
                shutil.rmtree(self.folder / name, ignore_errors=True)


def _build_of(folder: Path) -> int | None:
    try:
        return Manifest.load(folder).built
    except DamagedSnapshot:
        return None


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

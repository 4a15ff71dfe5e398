"""Reading a shelf's folder: the newest sound catalogue is served, and its parts stay open."""

import gc
import logging
import threading
import time
from contextlib import suppress
from typing import Generic, TypeVar

from techtrends.index.comments.catalogue import Catalogue, Depot, PartRecord
from techtrends.index.comments.contents import Contents, DamagedPart, Patrol
from techtrends.index.comments.part import Part
from techtrends.index.comments.shelf import EMPTY, LOST, CommentShelf

log = logging.getLogger(__name__)

Kind = TypeVar("Kind", bound=CommentShelf)

_KEPT_OPEN = 3
# A checksum takes about half a second for each gigabyte.
_OPENING_BYTES, _SUSPICION_BYTES = 2**27, 2**31
# An open shelf is looked over as often as a two-hundredth of the time allows.
_REST_PER_LOOK = 200
_LONGEST_REST_SECONDS = 2


class CommentShelves(Generic[Kind]):
    def __init__(self, depot: Depot, kind: type[Kind] = CommentShelf) -> None:  # type: ignore[assignment]
        self._depot, self._kind, self._lock = depot, kind, threading.Lock()
        # By name, the latest to be looked over last; each with the time of its next look.
        self._open: dict[str, tuple[Kind, float]] = {}

    def current(self) -> Kind:
        """The shelf to serve, or an empty stand-in."""
        for name in (names := self._depot.names()):
            if shelf := self._sound(name):
                return shelf
        if names != self._depot.names():
            return self.current()
        return self._kind(LOST if names or self._depot.receipt.exists() else EMPTY, Catalogue(), [])

    def get(self, name: str) -> Kind | None:
        """None if it is gone or damaged."""
        return self._sound(name) if name in self._depot.names() else None

    def suspect(self) -> bool:
        """Read the parts after a question has failed. Those that are damaged are served no more."""
        shelf, patrol = self.current(), Patrol(_SUSPICION_BYTES)
        for part in shelf.parts:
            with suppress(DamagedPart):
                patrol.visit(part.folder, part.contents)
        with self._lock:
            self._open = {name: (each, 0) for name, (each, _) in self._open.items()}
        return self.current().edition != shelf.edition

    def _sound(self, name: str) -> Kind | None:
        shelf, next_look = self._open.get(name, (None, 0))
        # While one thread looks over an open shelf, the others go on using it.
        if time.monotonic() < next_look or not self._lock.acquire(blocking=not shelf):
            return shelf
        try:
            return self._look_over(name)
        finally:
            self._lock.release()

    def _look_over(self, name: str) -> Kind | None:
        started, (old, _) = time.monotonic(), self._open.get(name, (None, 0))
        if not (catalogue := old.catalogue if old else self._depot.load(name)):
            return None
        opened = {part.record.name: part for each, _ in self._open.values() for part in each.parts}
        patrol = Patrol(_OPENING_BYTES)
        found = (self._part(each, opened.get(each.name), patrol) for each in catalogue.parts[::-1])
        parts = [part for part in found if part]
        # Its parts may have been deleted with it just now, which is no damage.
        if name not in (names := self._depot.names()):
            return None
        shelf = old if old and set(old.parts) == set(parts) else self._kind(name, catalogue, parts)
        rest = min(_REST_PER_LOOK * (time.monotonic() - started), _LONGEST_REST_SECONDS)
        others = [other for other in self._open if other in names and other != name]
        kept = {other: self._open[other] for other in others[1 - _KEPT_OPEN :]}
        self._open = kept | {name: (shelf, time.monotonic() + (rest if old else 0))}
        if shelf is not old and opened:
            # A shelf's caches refer back to it, and until collected it pins its deleted files.
            gc.collect()
        return shelf

    def _part(self, record: PartRecord, opened: Part | None, patrol: Patrol) -> Part | None:
        folder = self._depot.parts / record.name
        try:
            if opened:
                opened.contents.glance(folder)
                return opened
            if not record.name:
                return None
            contents = Contents.load(folder, record)
            patrol.visit(folder, contents)
            with contents.suspecting(folder):
                return Part(folder, record, contents)
        except DamagedPart as error:
            if opened:
                log.error("A part of the %s' index can't be used: %s", self._kind.noun, error)
            return None

"""Noticing that the newest snapshot needs replacing, without opening it."""

import logging
import time
from pathlib import Path

from techtrends.index.comments.catalogue import depot_in
from techtrends.index.damage_marks import is_marked
from techtrends.index.inspection import Inspector
from techtrends.index.manifest import DamagedSnapshot
from techtrends.index.publisher import names_in, receipt_of

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 2


class DamageWatch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._inspectors: dict[str, Inspector] = {}
        self._next_look = 0.0
        self._reported: list[str] | None = None
        self._comments, self._reported_parts = depot_in(folder), set[str]()

    def finds_damage(self) -> bool:
        """True once for each damaged snapshot or part, and once for the loss of them all."""
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + _LOOK_EVERY_SECONDS
        return self._in_posts() | self._in_comments()

    def _in_posts(self) -> bool:
        newest = names_in(self._folder)[:1]
        if newest == self._reported:
            return False
        fault = self._fault(*newest) if newest else self._loss()
        self._reported = newest if fault else None
        if fault:
            log.error("The index must be built again: %s.", fault)
        return bool(fault)

    def _in_comments(self) -> bool:
        """Whoever reads a damaged part marks it."""
        depot, known = self._comments, self._reported_parts
        if catalogue := depot.newest():
            names = (part.name for part in catalogue.parts)
            self._reported_parts = {
                name for name in names if name and is_marked(depot.parts / name)
            }
        else:
            self._reported_parts = {"all"} if depot.receipt.exists() else set()
        if is_new := bool(self._reported_parts - known):
            log.error("The index of comments is damaged, and must be mended.")
        return is_new

    def _loss(self) -> str | None:
        return "its snapshots are gone" if receipt_of(self._folder).exists() else None

    def _fault(self, name: str) -> str | None:
        self._inspectors = {name: self._inspectors.get(name) or Inspector(self._folder / name)}
        try:
            self._inspectors[name].glance()
        except DamagedSnapshot as error:
            return str(error)
        return None

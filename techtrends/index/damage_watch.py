"""Noticing that the newest snapshot needs replacing, without opening it."""

import logging
import time
from pathlib import Path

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

    def finds_damage(self) -> bool:
        """True once for each damaged snapshot, and once for the loss of them all."""
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + _LOOK_EVERY_SECONDS
        newest = names_in(self._folder)[:1]
        if newest == self._reported:
            return False
        fault = self._fault(*newest) if newest else self._loss()
        self._reported = newest if fault else None
        if fault:
            log.error("The index must be built again: %s.", fault)
        return bool(fault)

    def _loss(self) -> str | None:
        return "its snapshots are gone" if receipt_of(self._folder).exists() else None

    def _fault(self, name: str) -> str | None:
        self._inspectors = {name: self._inspectors.get(name) or Inspector(self._folder / name)}
        try:
            self._inspectors[name].glance()
        except DamagedSnapshot as error:
            return str(error)
        return None

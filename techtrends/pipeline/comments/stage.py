"""The stage that publishes comments. Its cursors are in the catalogue, one for each part.

News is patched in under a lock that is held briefly. Whole parts are written under another, so that
the news goes on while history is being indexed.
"""

import logging
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np
from sqlalchemy import Connection

from techtrends.index.comments.catalogue import Catalogue, PartRecord, depot_in
from techtrends.index.comments.contents import Contents, DamagedPart, Patrol
from techtrends.locks import exclusive
from techtrends.pipeline.comments import planning
from techtrends.pipeline.comments.periods import collected_periods
from techtrends.pipeline.comments.scribe import Recipe, Scribe, drafting
from techtrends.pipeline.company_base import install_base
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.stage import Stage
from techtrends.store import comments
from techtrends.store.comments import indexing

log = logging.getLogger(__name__)

_NEWS_LOCK, _HISTORY_LOCK = "comments", "comment-history"
# How much of the parts' files is checksummed.
_UPDATE_PATROL_BYTES, _BUILD_PATROL_BYTES = 2**27, 2**31
# Each takes about 600 MB.
_MOST_PROCESSES = 4
# A small patch mostly waits for the disk.
_PATCHING_THREADS = 8


class CommentsStage(Stage):
    def finish(self) -> None:
        run = self.run
        self._depot = depot_in(run.workspace.snapshots)
        with run.db.read() as connection:
            if not (comments.newest_id(connection) or self._depot.receipt.exists()):
                return
        install_base(run.db)
        with run.db.read() as connection:
            self._scribe = Scribe(Recipe.of(run, connection))
        with run.making_way():
            self._patrol(Patrol(_BUILD_PATROL_BYTES if run.full else _UPDATE_PATROL_BYTES))
            self._publish()
            with run.turn_at(_HISTORY_LOCK) as has_turn:
                if has_turn:
                    self._write_whole_parts()
        self._report(self._depot.newest() or Catalogue())

    def _patrol(self, patrol: Patrol) -> None:
        """It only marks damage, and so holds nobody up."""
        parts = [part for part in (self._depot.newest() or Catalogue()).parts if part.name]
        for part in random.sample(parts, len(parts)):
            folder = self._depot.parts / part.name
            with suppress(DamagedPart):
                patrol.visit(folder, Contents.load(folder, part))

    def _write_whole_parts(self) -> None:
        run, recipe, drafts = self.run, self._scribe.recipe, self._depot.drafts
        shutil.rmtree(drafts, ignore_errors=True)
        due = planning.to_write((self._depot.newest() or Catalogue()).parts, recipe.name, run.full)
        if not due:
            return
        size = sum(part.size for part in due)
        # Starting other processes costs more than indexing a little.
        processes = min(run.processes, _MOST_PROCESSES) if size > planning.MOST_NEWS else 1
        try:
            with run.progress("Indexing comments", size) as advance:
                for part in map_locally(drafting, (recipe, run.db.path, drafts), due, processes):
                    self._publish(written=part)
                    advance(part.size)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)

    def _publish(self, written: PartRecord | None = None) -> None:
        """Bring every part up to date, with a newly written one in its place."""
        depot, now = self._depot, self.run.now
        with exclusive(self.run.workspace, _NEWS_LOCK), self.run.db.read() as connection:
            old = depot.newest() or Catalogue()
            parts = old.parts if _is_of_this_store(connection, old) else []
            # The earlier catalogues go where they name files that must leave the disk.
            is_alone = not parts
            if written:
                is_alone |= any(_may_hold_more(part, written) for part in parts)
                parts = [self._installed(written, part) for part in parts]
            parts = self._caught_up(connection, self._with_arrivals(connection, parts))
            periods, recipe = collected_periods(connection), self._scribe.recipe.name
            new = Catalogue(old.published, parts, periods, recipe)
            new.witness = indexing.source_id(connection, new.newest_id)
            depot.renew(old, new, now, is_alone)

    def _installed(self, written: PartRecord, part: PartRecord) -> PartRecord:
        if part.place != written.place:
            return part
        (self._depot.drafts / written.name).rename(self._depot.parts / written.name)
        # An open part may have come to own more meanwhile.
        return replace(written, ids=part.ids)

    def _with_arrivals(self, connection: Connection, parts: list[PartRecord]) -> list[PartRecord]:
        new_ids = Catalogue(parts=parts).newest_id, comments.newest_id(connection)
        if new_ids[0] == new_ids[1]:
            return parts
        *older, last = planning.with_arrivals(parts, new_ids, indexing.by_day(connection, new_ids))
        if planning.is_open(last) and not last.name and last.size <= planning.MOST_NEWS:
            last = self._scribe.write(connection, self._depot.parts, last)
        return [*older, last]

    def _caught_up(self, connection: Connection, parts: list[PartRecord]) -> list[PartRecord]:
        """After a flood of changes, an update leaves the older parts to the next ones."""
        changes = cache(partial(indexing.changes, connection))
        revision, due = comments.revision(connection), {}
        allowance = np.inf if self.run.full else planning.MOST_NEWS
        for part in reversed(parts):
            if part.name and allowance > 0:
                changed, has_removals = _changes_to(part, changes(part.revision))
                allowance -= len(changed)
                due[replace(part, revision=revision, has_removals=has_removals)] = changed
            elif part.name:
                log.info("Many comments have changed, and the next update goes on with them.")
                break
        with ThreadPoolExecutor(_PATCHING_THREADS) as threads:
            patched = threads.map(partial(self._patched, connection), due, due.values())
            by_place = {part.place: part for part in patched}
        return [by_place.get(part.place, part) for part in parts]

    def _patched(self, connection: Connection, part: PartRecord, changed: list[int]) -> PartRecord:
        folder = self._depot.parts / part.name
        try:
            (contents := Contents.load(folder, part)).glance(folder)
            if not changed and part.reached == part.ids[1]:
                return part
            with contents.suspecting(folder):
                return self._scribe.patch(connection, folder.parent, part, changed, self.run.now)
        except DamagedPart as error:
            log.warning(
                "A part of the comments' index is damaged (%s); it is written again.", error
            )
            return PartRecord(part.ids, part.times, part.days, part.size, erased=self.run.now)

    def _report(self, catalogue: Catalogue) -> None:
        parts = catalogue.parts
        log.info("Published %s comments.", f"{sum(part.size for part in parts if part.name):,}")
        if waiting := sum(part.size for part in parts if not part.name):
            log.info(
                "%s comments are not indexed yet, and are gaps in charts. Each update does a share"
                " of them, newest first, and `techtrends build` does all.",
                f"{waiting:,}",
            )
        if stale := sum(p.size for p in parts if p.name and p.recipe != catalogue.recipe):
            log.info(
                "%s comments will be tagged anew by the next `techtrends build`.", f"{stale:,}"
            )


def _is_of_this_store(connection: Connection, catalogue: Catalogue) -> bool:
    """Not if the store was put back from a copy."""
    revision = max((part.revision for part in catalogue.parts), default=0)
    witness = indexing.source_id(connection, catalogue.newest_id)
    return revision <= comments.revision(connection) and witness == catalogue.witness


def _changes_to(part: PartRecord, changes: np.ndarray) -> tuple[list[int], bool]:
    """The ids that it holds older news of, and whether the operator has removed any of its own."""
    ids, times, removed = changes.T
    (start, end), is_held = part.times, (part.ids[0] < ids) & (ids <= part.reached)
    is_held &= (start <= times) & (times < end)
    return np.unique(ids[is_held]).tolist(), part.has_removals or bool(removed[is_held].any())


def _may_hold_more(old: PartRecord, new: PartRecord) -> bool:
    """Whether this is an earlier version of a part, with words that the new one is rid of."""
    is_behind = bool(old.name) and old.revision < new.revision
    return old.place == new.place and (is_behind or old.erased is not None)

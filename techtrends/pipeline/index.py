"""The stage that writes and publishes a snapshot. Its cursor is the last one's manifest."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

import numpy as np
from sqlalchemy import Connection

from techtrends.index import fields
from techtrends.index.concepts import aliases_of
from techtrends.index.entries import EntryMaker
from techtrends.index.inspection import Inspector
from techtrends.index.manifest import POSTS, DamagedSnapshot, Manifest, ShelfRecord
from techtrends.index.publisher import Publisher, flush_tree, names_in
from techtrends.index.writer import SnapshotWriter
from techtrends.pipeline import embeddings as embedding_stage
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.stage import Stage
from techtrends.store import changes, coverage, documents, embeddings, indexing, posts
from techtrends.store.database import Database
from techtrends.versions import VERSIONS

log = logging.getLogger(__name__)

_BATCH = 2000
# Starting other processes costs more than indexing this many posts.
_FEW_POSTS = 3 * _BATCH
_MEASURED_AT_ONCE = 20_000
_CONFIRM_SECONDS = 3600
_MOST_GROWTH = 3

T = TypeVar("T")
_Reading = Callable[[], AbstractContextManager[Connection]]


class IndexStage(Stage):
    def finish(self) -> None:
        run = self.run
        self._publisher = Publisher(run.workspace.snapshots)
        if not run.is_build_under_way():
            self._publisher.clear_drafts()
        base = self._base()
        if run.full or not base or not self._extend(*base):
            self._start_afresh(has_base=base is not None)
        self._publisher.prune()

    def _base(self) -> tuple[Path, Manifest] | None:
        """The snapshot that an update would extend."""
        base = self._publisher.newest_sound()
        with self.run.db.read() as connection:
            # A model trained on a small part of the posts would not know their words.
            if base and posts.count(connection) <= _MOST_GROWTH * base[1].built_posts:
                return base if _can_extend(base[1], self._manifest(connection)) else None
        return None

    def _start_afresh(self, has_base: bool) -> None:
        with self._publisher.scratch("build" if self.run.full else "update") as draft:
            # Without a base, an update would only do the same work beside this one.
            with self.run.making_way() if has_base else nullcontext():
                manifest = self._draft(draft)
            is_published = self._extend(draft, manifest)
        if not is_published:
            self._start_afresh(has_base=False)

    def _draft(self, folder: Path) -> Manifest:
        """Index every post in short transactions, as a long one would let SQLite's log grow.

        A post may be read in a later state than the manifest says, but is then among the changes.
        """
        db = self.run.db
        with db.read() as connection:
            manifest, size = self._manifest(connection), posts.newest_id(connection) + 1
            ids = np.array(documents.all_ids(connection), np.int32)
        writer = SnapshotWriter(folder, None, manifest, size)
        self._add_posts(db.read, writer, ids)
        writer.finish(_embeddings_below(db, size))
        flush_tree(folder)
        return manifest

    def _extend(self, folder: Path, old: Manifest) -> bool:
        """Publish a snapshot or a draft with what has changed since. False if it is of no use."""
        names = names_in(self.run.workspace.snapshots)
        # One transaction, so that the snapshot shows the store at a single moment.
        with self.run.db.read() as connection:
            new = self._manifest(connection)
            if not _can_extend(old, new):
                return False
            if folder.name not in names:
                new.published = self._now(names)
            if _same_posts(old, new) and [folder.name] == names[:1]:
                _confirm(folder, old, new)
            elif _same_posts(old, new) and folder.name not in names:
                replace(old, published=new.published, shelves=_carried_over(old, new)).save(folder)
                self._publisher.publish(folder)
                log.info("Published %s posts.", f"{old.posts:,}")
            else:
                try:
                    self._publish_changes(connection, folder, old, new)
                except DamagedSnapshot as error:
                    if folder.name not in names:
                        raise
                    log.warning("The last snapshot is damaged (%s); starting from nothing.", error)
                    return False
        return True

    def _now(self, names: list[str]) -> int:
        """The start of the run, or of the last update for which it made way."""
        if names:
            with suppress(DamagedSnapshot, OSError):
                latest = Manifest.load(self.run.workspace.snapshots / names[0]).as_of
                # A time that lies ahead was written under a wrong clock.
                if self.run.now < latest <= time.time():
                    return latest
        return self.run.now

    def _manifest(self, connection: Connection) -> Manifest:
        self._topics = self.run.workspace.topics
        recipe = f"{VERSIONS['words']} {fields.recipe(self._topics)} {self.run.settings.popularity}"
        count = posts.count(connection)
        return Manifest(
            published=self.run.now,
            built=self.run.now,
            built_posts=count,
            posts=count,
            revision=changes.revision(connection),
            embedding_cursor=embeddings.cursor(connection),
            embedding_model=embedding_stage.model_folder(connection),
            aliases=aliases_of(self._topics),
            shelves={POSTS: ShelfRecord(recipe, periods=coverage.periods(connection))},
        )

    def _publish_changes(
        self, connection: Connection, previous: Path, old: Manifest, new: Manifest
    ) -> None:
        ids = np.array(changes.changed_since(connection, old.revision), np.int32)
        new = replace(new, built=min(old.built, new.built), built_posts=old.built_posts)
        new.shelves, new.files = _carried_over(old, new), old.files
        with self._publisher.publishing() as folder:
            writer = SnapshotWriter(folder, previous, new, posts.newest_id(connection) + 1)
            self._add_posts(lambda: nullcontext(connection), writer, ids)
            writer.finish(indexing.embeddings_since(connection, old.embedding_cursor))
            # What was merged or copied has a new checksum, which would vouch for any damage.
            rewritten = [name for name in old.files if new.files.get(name) != old.files[name]]
            Inspector(previous).check(old, rewritten)
        log.info("Published %s posts (%s indexed now).", f"{new.posts:,}", f"{len(ids):,}")

    def _add_posts(self, reading: _Reading, writer: SnapshotWriter, ids: np.ndarray) -> None:
        def batches(read: Callable[[Connection, list[int]], T], size: int) -> Iterator[T]:
            for start in range(0, len(ids), size):
                with reading() as connection:
                    batch = read(connection, ids[start : start + size].tolist())
                yield batch

        for receptions in batches(indexing.receptions, _MEASURED_AT_ONCE):
            writer.measure(receptions)
        writer.posts.remove(ids)
        weights = self.run.settings.popularity
        numbered = (writer.number(batch, weights) for batch in batches(indexing.indexables, _BATCH))
        processes = self.run.processes if len(ids) > _FEW_POSTS else 1
        with self.run.progress("Indexing", len(ids)) as advance:
            for entries in map_locally(EntryMaker, self._topics, filter(None, numbered), processes):
                writer.add(entries)
                advance(len(entries.documents))


def _embeddings_below(db: Database, size: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Those of newer posts are left for the catching up."""
    with db.read() as connection:
        for ids, vectors in indexing.embeddings_since(connection, 0):
            if (known := ids < size).any():
                yield ids[known], vectors[known]


def _carried_over(old: Manifest, new: Manifest) -> dict[str, ShelfRecord]:
    """The old shelves, with the time that has been collected since."""
    return {
        name: replace(record, periods=new.shelves[name].periods)
        for name, record in old.shelves.items()
    }


def _confirm(folder: Path, old: Manifest, new: Manifest) -> None:
    """Note in the snapshot that stays what time has been collected since, without a post."""
    now, shelves = new.published, _carried_over(old, new)
    if old.shelves != shelves or not 0 <= now - old.as_of < _CONFIRM_SECONDS:
        # A time that lies ahead was written under a wrong clock.
        published, built = min(old.published, now), min(old.built, now)
        replace(old, published=published, built=built, confirmed=now, shelves=shelves).save(folder)
    log.info("No post has changed; %s are published.", f"{old.posts:,}")


def _same_posts(old: Manifest, new: Manifest) -> bool:
    contents = attrgetter("revision", "embedding_cursor", "embedding_model")
    return contents(old) == contents(new)


def _can_extend(old: Manifest, new: Manifest) -> bool:
    return (
        old.shelves[POSTS].recipe == new.shelves[POSTS].recipe
        and old.embedding_model in (None, new.embedding_model)
        # A store that is behind its snapshot was put back from a copy.
        and old.revision <= new.revision
    )

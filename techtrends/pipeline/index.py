"""The stage that writes and publishes a snapshot. Its cursor is the last one's manifest."""

import logging
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from sqlalchemy import Connection

from techtrends.batches import batched
from techtrends.index import fields
from techtrends.index.concepts import aliases_of
from techtrends.index.entries import EntryMaker
from techtrends.index.inspection import Inspector
from techtrends.index.manifest import POSTS, DamagedSnapshot, Manifest, ShelfRecord
from techtrends.index.publisher import Publisher, names_in
from techtrends.index.writer import SnapshotWriter
from techtrends.pipeline import embeddings as embedding_stage
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.stage import Stage
from techtrends.store import changes, coverage, documents, embeddings, indexing, posts
from techtrends.versions import VERSIONS

log = logging.getLogger(__name__)

_BATCH = 2000
# Starting other processes costs more than indexing this many posts.
_FEW_POSTS = 3 * _BATCH
_CONFIRM_SECONDS = 3600


class IndexStage(Stage):
    def finish(self) -> None:
        run, folder = self.run, self.run.workspace.snapshots
        self._publisher, self._topics = Publisher(folder), run.workspace.topics
        base = None if run.full else self._publisher.newest_sound()
        # One transaction, so that the snapshot shows the store at a single moment.
        with run.db.read() as connection:
            manifest = self._manifest(connection)
            if base and not _can_extend(base[1], manifest):
                base = None
            if base and base[0].name == names_in(folder)[0] and _same_posts(base[1], manifest):
                _confirm(*base, manifest)
            else:
                try:
                    self._publish(connection, manifest, base)
                except DamagedSnapshot as error:
                    log.warning("The last snapshot is damaged (%s); starting from nothing.", error)
                    self._publish(connection, manifest, None)
        self._publisher.prune()

    def _manifest(self, connection: Connection) -> Manifest:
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

    def _publish(
        self, connection: Connection, new: Manifest, base: tuple[Path, Manifest] | None
    ) -> None:
        previous, old = base or (None, Manifest(0))
        if base:
            post_ids = changes.changed_since(connection, old.revision)
            new = replace(new, built=min(old.built, new.built), built_posts=old.built_posts)
            new.shelves, new.files = _carried_over(old, new), old.files
        else:
            post_ids = documents.all_ids(connection)
        with self._publisher.publishing() as folder:
            writer = SnapshotWriter(folder, previous, new, posts.newest_id(connection) + 1)
            self._add_posts(connection, writer, post_ids)
            writer.finish(indexing.embeddings_since(connection, old.embedding_cursor))
            if previous:
                # What was merged or copied has a new checksum, which would vouch for any damage.
                rewritten = [name for name in old.files if new.files.get(name) != old.files[name]]
                Inspector(previous).check(old, rewritten)
        log.info("Published %s posts (%s indexed now).", f"{new.posts:,}", f"{len(post_ids):,}")

    def _add_posts(self, connection: Connection, writer: SnapshotWriter, ids: list[int]) -> None:
        for batch in batched(ids, _BATCH):
            writer.measure(indexing.receptions(connection, batch))
        writer.posts.remove(ids)
        numbered = (
            writer.number(indexing.indexables(connection, batch), self.run.settings.popularity)
            for batch in batched(ids, _BATCH)
        )
        processes = self.run.processes if len(ids) > _FEW_POSTS else 1
        with self.run.progress("Indexing", len(ids)) as advance:
            for entries in map_locally(EntryMaker, self._topics, filter(None, numbered), processes):
                writer.add(entries)
                advance(len(entries.documents))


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
    log.info("Nothing has changed; %s posts are published.", f"{old.posts:,}")


def _same_posts(old: Manifest, new: Manifest) -> bool:
    contents = attrgetter("revision", "embedding_cursor", "embedding_model")
    return contents(old) == contents(new)


def _can_extend(old: Manifest, new: Manifest) -> bool:
    return (
        old.shelves[POSTS].recipe == new.shelves[POSTS].recipe
        and old.embedding_model in (None, new.embedding_model)
        # A store that is behind its snapshot was put back from a copy.
        and old.revision <= new.revision
        # A model trained on a small part of the posts would not know their words.
        and new.posts <= 3 * old.built_posts
    )

"""The stage that writes and publishes a snapshot."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from sqlalchemy import Connection

from techtrends.analysis.topics.tagger import Topics
from techtrends.index.entries import EntryMaker
from techtrends.index.inspection import Inspector
from techtrends.index.manifest import POSTS, DamagedSnapshot, Manifest, ShelfRecord
from techtrends.index.publisher import Publisher, names_in
from techtrends.index.writer import SnapshotWriter
from techtrends.pipeline import embeddings as embedding_stage
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.run import Run
from techtrends.preprocess.words import WORDS_VERSION
from techtrends.store import changes, coverage, documents, embeddings, indexing, posts

log = logging.getLogger(__name__)

_BATCH = 2000
# Starting other processes costs more than indexing this many posts.
_FEW_POSTS = 3 * _BATCH
_CONFIRM_SECONDS = 3600


def run(run: Run) -> None:
    publisher = Publisher(run.workspace.snapshots)
    topics = run.workspace.topics
    newest = None if run.full else publisher.newest_sound()
    recipe = f"{WORDS_VERSION} {topics.digest} {run.settings.popularity}"
    # One transaction, so that the snapshot shows the store at a single moment.
    with run.db.read() as connection:
        manifest = Manifest(
            published=run.now,
            revision=changes.revision(connection),
            embedding_cursor=embeddings.cursor(connection),
            embedding_model=embedding_stage.model_folder(connection),
            shelves={POSTS: ShelfRecord(recipe, periods=coverage.periods(connection))},
        )
        if newest and not _can_extend(newest[1], manifest, posts.count(connection)):
            newest = None
        is_served = newest and newest[0].name == names_in(run.workspace.snapshots)[0]
        if newest and is_served and _same_posts(newest[1], manifest):
            _confirm(*newest, manifest)
        else:
            try:
                _publish(run, connection, publisher, manifest, topics, newest)
            except DamagedSnapshot as error:
                log.warning("The last snapshot is damaged (%s); starting from nothing.", error)
                _publish(run, connection, publisher, manifest, topics, None)
    publisher.prune()


def _publish(
    run: Run,
    connection: Connection,
    publisher: Publisher,
    manifest: Manifest,
    topics: Topics,
    base: tuple[Path, Manifest] | None,
) -> None:
    previous, old = base or (None, Manifest(0))
    post_ids = (
        changes.changed_since(connection, old.revision) if base else documents.all_ids(connection)
    )
    manifest = replace(manifest, built=min(old.built, run.now), built_posts=old.built_posts)
    if base:
        manifest.shelves, manifest.files = _carried_over(old, manifest), old.files
    with publisher.publishing() as folder:
        writer = SnapshotWriter(folder, previous, manifest, posts.newest_id(connection) + 1)
        _add_posts(run, connection, writer, post_ids, topics)
        writer.finish(indexing.embeddings_since(connection, old.embedding_cursor))
        if previous:
            # What was merged or copied has a new checksum, which would vouch for any damage.
            rewritten = [name for name in old.files if manifest.files.get(name) != old.files[name]]
            Inspector(previous).check(old, rewritten)
    log.info("Published %s posts (%s indexed now).", f"{manifest.posts:,}", f"{len(post_ids):,}")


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


def _can_extend(old: Manifest, new: Manifest, post_count: int) -> bool:
    return (
        old.shelves[POSTS].recipe == new.shelves[POSTS].recipe
        and old.embedding_model in (None, new.embedding_model)
        # A store that is behind its snapshot was put back from a copy.
        and old.revision <= new.revision
        # A model trained on a small part of the posts would not know their words.
        and post_count <= 3 * old.built_posts
    )


def _batches(post_ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (post_ids[start : start + _BATCH] for start in range(0, len(post_ids), _BATCH))


def _add_posts(
    run: Run, connection: Connection, writer: SnapshotWriter, post_ids: list[int], topics: Topics
) -> None:
    for batch in _batches(post_ids):
        writer.measure(indexing.counts(connection, batch))
    writer.posts.remove(post_ids)
    numbered = (
        writer.number(indexing.indexables(connection, batch), run.settings.popularity)
        for batch in _batches(post_ids)
    )
    processes = run.processes if len(post_ids) > _FEW_POSTS else 1
    with run.progress("Indexing", len(post_ids)) as advance:
        for entries in map_locally(EntryMaker, topics, filter(None, numbered), processes):
            writer.add(entries)
            advance(len(entries.documents))

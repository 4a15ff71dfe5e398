"""The stage that writes and publishes a snapshot."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from techtrends.index.entries import EntryMaker
from techtrends.index.manifest import Manifest
from techtrends.index.shelf import Shelf
from techtrends.index.writer import SnapshotWriter
from techtrends.jobs import embeddings as embedding_stage
from techtrends.jobs.job import Job
from techtrends.jobs.pool import map_locally
from techtrends.preprocess.words import WORDS_VERSION
from techtrends.store import changes, coverage, documents, embeddings, indexing, posts
from techtrends.trends.topics import Topics

log = logging.getLogger(__name__)

_BATCH = 2000
# Starting other processes costs more than indexing this many posts.
_FEW_POSTS = 3 * _BATCH


def run(job: Job) -> None:
    shelf = Shelf(job.workspace.snapshots)
    topics = job.workspace.topics
    # One transaction, so that the snapshot shows the store at a single moment.
    with job.db.read() as connection:
        manifest = Manifest(
            published=job.now,
            recipe=f"{WORDS_VERSION} {topics.digest} {job.settings.popularity}",
            revision=changes.revision(connection),
            embedding_cursor=embeddings.cursor(connection),
            embedding_model=embedding_stage.model_folder(connection),
            periods=coverage.periods(connection),
        )
        newest = None if job.full else shelf.newest_manifest()
        if newest and _can_extend(newest[1], manifest, posts.count(connection)):
            previous, old = newest
            if _contents(old) == _contents(manifest) and shelf.names()[0] == previous.name:
                log.info("Nothing has changed; %s posts are published.", f"{old.posts:,}")
                return
            post_ids = changes.changed_since(connection, old.revision)
            manifest = replace(
                manifest,
                built=old.built,
                built_posts=old.built_posts,
                sources=old.sources,
                files=old.files,
            )
        else:
            previous, old, post_ids = None, Manifest(0), documents.all_ids(connection)
        with shelf.publishing() as folder:
            writer = SnapshotWriter(folder, previous, manifest, posts.newest_id(connection) + 1)
            _add_posts(job, connection, writer, post_ids, topics)
            writer.finish(embeddings.stored_since(connection, old.embedding_cursor))
    shelf.prune()
    log.info("Published %s posts (%s indexed now).", f"{manifest.posts:,}", f"{len(post_ids):,}")


def _contents(manifest: Manifest) -> tuple[object, ...]:
    return manifest.revision, manifest.embedding_cursor, manifest.embedding_model, manifest.periods


def _can_extend(old: Manifest, new: Manifest, post_count: int) -> bool:
    return (
        old.recipe == new.recipe
        and old.embedding_model in (None, new.embedding_model)
        # A store that is behind its snapshot was put back from a copy.
        and old.revision <= new.revision
        # A model trained on a small part of the posts would not know their words.
        and post_count <= 3 * old.built_posts
    )


def _batches(post_ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (post_ids[start : start + _BATCH] for start in range(0, len(post_ids), _BATCH))


def _add_posts(
    job: Job, connection: Connection, writer: SnapshotWriter, post_ids: list[int], topics: Topics
) -> None:
    for batch in _batches(post_ids):
        writer.measure(indexing.counts(connection, batch))
    writer.remove(post_ids)
    numbered = (
        writer.number(indexing.indexables(connection, batch), job.settings.popularity)
        for batch in _batches(post_ids)
    )
    processes = job.processes if len(post_ids) > _FEW_POSTS else 1
    with job.progress("Indexing", len(post_ids)) as advance:
        for entries in map_locally(EntryMaker, topics, filter(None, numbered), processes):
            writer.add(entries)
            advance(len(entries.documents))

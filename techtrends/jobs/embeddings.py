"""The stage that embeds posts: once each, newest first, within a time budget."""

import logging
import time
import zlib
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from techtrends.errors import Unavailable
from techtrends.index.embedder import MODEL_FILES, lead, load_embedder
from techtrends.index.vectors import quantise
from techtrends.jobs.job import Job
from techtrends.model import Document
from techtrends.store import changes, documents, embeddings, state

log = logging.getLogger(__name__)

_MODEL, _PROBLEM, _CURSOR = "embeddings.model", "embeddings.problem", "embeddings.cursor"
# About a second of work, so that the budget is kept closely.
_CHUNK_CHARACTERS = 16_000
# More than any processor embeds in a second.
_POSTS_PER_SECOND = 5000
_HUB_TIMEOUT_SECONDS = 10


def model_folder(connection: Connection) -> str | None:
    """Where the model that made the stored embeddings lies."""
    return state.get(connection, _MODEL, {}).get("folder")


def problem(connection: Connection) -> str | None:
    return state.get(connection, _PROBLEM)


def unsupported() -> str | None:
    """Why this machine can't embed at all, if it can't."""
    if all(map(find_spec, ("onnxruntime", "tokenizers"))):
        return None
    return (
        "Embeddings are off, since onnxruntime or tokenizers is not installed; not every platform"
        " has them. Search by meaning uses BM25 and LSI alone."
    )


def run(job: Job) -> None:
    budget = job.settings.embeddings.budget_seconds
    _forget_outdated(job)
    if not budget:
        return
    with job.db.read() as connection:
        waiting = embeddings.missing(connection, int(min(budget, 3600) * _POSTS_PER_SECOND) + 1)
    if not _prepare_model(job, needed=bool(waiting)):
        return
    chunks = _chunks(job, waiting, deadline=time.monotonic() + budget)
    with job.progress("Embedding", None) as advance:
        for rows in job.map(prepare, job.settings.embeddings.model, chunks):
            with job.db.write() as connection:
                embeddings.save(connection, rows)
            advance(len(rows))


def prepare(model: str) -> Callable[[list[Any]], list[Any]]:
    embedder = load_embedder(locate(model))
    return lambda chunk: [
        [post_id, _digest(text), quantise(embedder.embed(text)).tobytes()]
        for post_id, text in chunk
    ]


def locate(model: str) -> Path:
    """The model's folder, downloading it from the hub if that is its name and it isn't here."""
    if (folder := Path(model).expanduser()).is_dir():
        if absent := [name for name in MODEL_FILES if not (folder / name).is_file()]:
            raise Unavailable(f"its folder has no {absent[0]}")
        return folder.absolute()
    import huggingface_hub as hub

    found = [hub.try_to_load_from_cache(model, name) for name in MODEL_FILES]
    if not all(isinstance(path, str) for path in found):
        # A download retries for half a minute, which every update would pay while offline.
        hub.get_hf_file_metadata(
            hub.hf_hub_url(model, MODEL_FILES[0]), timeout=_HUB_TIMEOUT_SECONDS
        )
        log.info("Downloading the embedding model %s.", model)
        hub.utils.disable_progress_bars()
        found = [hub.hf_hub_download(model, name) for name in MODEL_FILES]
    return Path(str(found[0])).parent


def _prepare_model(job: Job, needed: bool) -> bool:
    name = job.settings.embeddings.model
    with job.db.read() as connection:
        held = state.get(connection, _MODEL, {})
    if not needed and (not held or Path(held["folder"]).is_dir()):
        return False
    try:
        folder = locate(name)
        load_embedder(folder)
    # The hub's client and the model's runtime share no class of errors.
    except Exception as error:
        log.warning("The embedding model can't be loaded, so search goes on without it: %s", error)
        cause = error if isinstance(error, Unavailable) else type(error).__name__
        with job.db.write() as connection:
            state.put(connection, _PROBLEM, f"The embedding model can't be loaded ({cause}).")
        return False
    with job.db.write() as connection:
        state.put(connection, _MODEL, {"name": name, "folder": str(folder)})
        state.put(connection, _PROBLEM, None)
    return True


def _forget_outdated(job: Job) -> None:
    """Drop the embeddings of another model, and of posts whose text has changed."""
    with job.db.read() as connection:
        model = state.get(connection, _MODEL, {}).get("name")
        if model is None:
            return
        revision = changes.revision(connection)
        changed = changes.changed_since(connection, state.get(connection, _CURSOR, 0), content=True)
        digests = embeddings.digests_of(connection, changed)
    outdated = [
        post.id
        for batch in documents.in_batches(job.db, list(digests))
        for post in batch
        if _digest(_text(post)) != digests[post.id]
    ]
    with job.db.write() as connection:
        if model != job.settings.embeddings.model:
            embeddings.forget_all(connection)
            state.put(connection, _MODEL, {})
        embeddings.forget(connection, outdated)
        state.put(connection, _CURSOR, revision)


def _chunks(job: Job, post_ids: list[int], deadline: float) -> Iterator[list[Any]]:
    chunk: list[Any] = []
    size = 0
    for batch in documents.in_batches(job.db, post_ids, size=200):
        # `embed` and an update may be working down the same list.
        with job.db.read() as connection:
            done = embeddings.digests_of(connection, [post.id for post in batch])
        for post in sorted((p for p in batch if p.id not in done), key=lambda post: -post.time):
            chunk.append([post.id, _text(post)])
            size += len(chunk[-1][1])
            if size >= _CHUNK_CHARACTERS:
                yield chunk
                if time.monotonic() > deadline:
                    return
                chunk, size = [], 0
    if chunk:
        yield chunk


def _text(post: Document) -> str:
    return lead(post.title, post.model_text)


def _digest(text: str) -> int:
    return zlib.crc32(text.encode())

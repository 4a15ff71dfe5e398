"""The stage that embeds posts: once each, newest first, within a time budget."""

import filecmp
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
from techtrends.model import Document
from techtrends.pipeline.run import Run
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
    return None if unsupported() else state.get(connection, _PROBLEM)


def unsupported() -> str | None:
    """Why this machine can't embed at all, if it can't."""
    if all(map(find_spec, ("onnxruntime", "tokenizers"))):
        return None
    return (
        "Embeddings are off, since onnxruntime or tokenizers is not installed; not every platform"
        " has them. Search by meaning uses BM25 and LSI alone."
    )


def run(run: Run) -> None:
    budget = run.settings.embeddings.budget_seconds
    _forget_outdated(run)
    if not budget:
        return
    if reason := unsupported():
        log.log(logging.INFO if run.full else logging.DEBUG, reason)
        return
    with run.db.read() as connection:
        needed = bool(embeddings.missing(connection, 1))
    if not (model := _model_to_use(run, needed)):
        return
    with run.db.read() as connection:
        waiting = embeddings.missing(connection, int(min(budget, 3600) * _POSTS_PER_SECOND) + 1)
    chunks = _chunks(run, waiting, deadline=time.monotonic() + budget)
    with run.progress("Embedding", None) as advance:
        for rows in run.map(prepare, model, chunks):
            with run.db.write() as connection:
                # Another run may have changed the model meanwhile, and vectors must not mix.
                if state.get(connection, _MODEL, {}).get("name") != model:
                    return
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


def _model_to_use(run: Run, needed: bool) -> str | None:
    """The model in the settings once it has worked, and until then the one that was in use."""
    wanted = run.settings.embeddings.model
    with run.db.read() as connection:
        held, had_problem = state.get(connection, _MODEL, {}), problem(connection)
    is_settled = not held or (held["name"] == wanted and Path(held["folder"]).is_dir())
    if is_settled and not needed and not had_problem:
        return None
    try:
        folder = _working_folder(wanted)
    except Unavailable as error:
        earlier = held.get("name") not in (None, wanted) and _works(held["name"], held["folder"])
        outcome = "the earlier one stays in use" if earlier else "new posts get no embeddings"
        message = f"The model in embeddings.model can't be loaded ({error}), so {outcome}."
        log.warning("%s %s", message, error.__cause__ or "")
        with run.db.write() as connection:
            state.put(connection, _PROBLEM, message)
        return held["name"] if earlier else None
    with run.db.write() as connection:
        held = state.get(connection, _MODEL, {})
        if held and held["name"] != wanted and not _same_model(Path(held["folder"]), folder):
            embeddings.forget_all(connection)
        state.put(connection, _MODEL, {"name": wanted, "folder": str(folder)})
        state.put(connection, _PROBLEM, None)
    return wanted


def _working_folder(model: str) -> Path:
    try:
        folder = locate(model)
        if load_embedder(folder).embed("A trial").ndim != 1:
            raise Unavailable("it gives no vector for each token")
    except Unavailable:
        raise
    # The hub's client and the model's runtime share no class of errors, and may name a path.
    except Exception as error:
        raise Unavailable(type(error).__name__) from error
    return folder


def _works(model: str, folder: str) -> bool:
    try:
        return Path(folder).is_dir() and bool(_working_folder(model))
    except Unavailable:
        return False


def _same_model(one: Path, other: Path) -> bool:
    return len(filecmp.cmpfiles(one, other, MODEL_FILES, shallow=False)[0]) == len(MODEL_FILES)


def _forget_outdated(run: Run) -> None:
    """Drop the embeddings of posts whose text has changed."""
    with run.db.read() as connection:
        if not model_folder(connection):
            return
        revision = changes.revision(connection)
        changed = changes.changed_since(connection, state.get(connection, _CURSOR, 0), content=True)
        digests = embeddings.digests_of(connection, changed)
    outdated = [
        post.id
        for batch in documents.in_batches(run.db, list(digests))
        for post in batch
        if _digest(_text(post)) != digests[post.id]
    ]
    with run.db.write() as connection:
        embeddings.forget(connection, outdated)
        state.put(connection, _CURSOR, revision)


def _chunks(run: Run, post_ids: list[int], deadline: float) -> Iterator[list[Any]]:
    chunk: list[Any] = []
    size = 0
    for batch in documents.in_batches(run.db, post_ids, size=200):
        # `embed` and an update may be working down the same list.
        with run.db.read() as connection:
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

"""The stages that embed posts: once each, newest first, within a time budget."""

import filecmp
import logging
import time
import zlib
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from techtrends.batches import batched, chunked
from techtrends.errors import Unavailable
from techtrends.index.embedder import MODEL_FILES, lead, load_embedder
from techtrends.index.vectors import quantise
from techtrends.model import Document
from techtrends.pipeline.catching_up import results
from techtrends.pipeline.run import Run
from techtrends.pipeline.stage import Stage
from techtrends.store import documents, embeddings, logs
from techtrends.store.posts import count as count_posts
from techtrends.store.state import Key

log = logging.getLogger(__name__)

# The `name` and `folder` of the model that made the stored embeddings.
_MODEL = Key[dict[str, str]]("embeddings.model", {})
_PROBLEM = Key[str | None]("embeddings.problem", None)
# About a second of work, so that the budget is kept closely.
_CHUNK_CHARACTERS = 16_000
# More than any processor embeds in a second.
_POSTS_PER_SECOND = 5000
_HUB_TIMEOUT_SECONDS = 10
# A few seconds of work.
_SHORT_BACKLOG = 2000


def model_folder(connection: Connection) -> str | None:
    """Where the model that made the stored embeddings lies."""
    return _MODEL.get(connection).get("folder")


def problem(connection: Connection) -> str | None:
    return None if unsupported() else _PROBLEM.get(connection)


def unsupported() -> str | None:
    """Why this machine can't embed at all, if it can't."""
    if all(map(find_spec, ("onnxruntime", "tokenizers"))):
        return None
    return (
        "Embeddings are off, since onnxruntime or tokenizers is not installed; not every platform"
        " has them. Search by meaning uses BM25 and LSI alone."
    )


class StaleEmbeddingsStage(Stage):
    """Drops the embeddings of posts whose text has changed."""

    reads = logs.POST_CONTENTS

    def inputs(self, connection: Connection) -> str | None:
        return "" if model_folder(connection) else None

    def read(self, connection: Connection, ids: list[int]) -> list[int]:
        digests = embeddings.digests_of(connection, ids)
        posts = documents.by_ids(connection, digests)
        return [post.id for post in posts if _digest(_text(post)) != digests[post.id]]

    def save(self, connection: Connection, result: list[int]) -> None:
        embeddings.forget(connection, result)


class EmbeddingsStage(Stage):
    """It reads no log, as the newest posts come first and the oldest may wait for weeks."""

    @staticmethod
    def prepare(model: str) -> Callable[[list[Any]], list[Any]]:
        embedder = load_embedder(locate(model))
        return lambda chunk: [
            [post_id, _digest(text), quantise(embedder.embed(text)).tobytes()]
            for post_id, text in chunk
        ]

    def finish(self) -> None:
        run = self.run
        if not (budget := run.settings.embeddings.budget_seconds):
            return
        if reason := unsupported():
            log.log(logging.INFO if run.full else logging.DEBUG, reason)
            return
        with run.db.read() as connection:
            count = _count_to_embed(connection, run)
        if not (model := _model_to_use(run, is_needed=count > 0)):
            return
        with run.making_way(), run.progress("Embedding", None) as advance:
            for rows in results(self, model, _chunks(run, budget)):
                with run.db.write() as connection:
                    # Another run may have changed the model meanwhile, and vectors must not mix.
                    if _MODEL.get(connection).get("name") != model:
                        return
                    embeddings.save(connection, rows)
                advance(len(rows))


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


def _count_to_embed(connection: Connection, run: Run) -> int:
    """An update leaves a long backlog to `embed` and `build`, so that its news does not wait."""
    backlog = count_posts(connection) - embeddings.count(connection)
    if run.full or not run.lock or backlog <= _SHORT_BACKLOG:
        return backlog
    # That stage comes next, and has yet to read what this run brings.
    news = logs.POST_CONTENTS.count(connection, logs.CURSOR.of("stories").get(connection).position)
    return backlog if backlog <= news + _SHORT_BACKLOG else news


def _model_to_use(run: Run, is_needed: bool) -> str | None:
    """The model in the settings once it has worked, and until then the one that was in use."""
    wanted = run.settings.embeddings.model
    with run.db.read() as connection:
        held, had_problem = _MODEL.get(connection), problem(connection)
    is_settled = not held or (held["name"] == wanted and Path(held["folder"]).is_dir())
    if is_settled and not is_needed and not had_problem:
        return None
    try:
        folder = _working_folder(wanted)
    except Unavailable as error:
        earlier = held.get("name") not in (None, wanted) and _works(held["name"], held["folder"])
        outcome = "the earlier one stays in use" if earlier else "new posts get no embeddings"
        message = f"The model in embeddings.model can't be loaded ({error}), so {outcome}."
        log.warning("%s %s", message, error.__cause__ or "")
        with run.db.write() as connection:
            _PROBLEM.put(connection, message)
        return held["name"] if earlier else None
    with run.db.write() as connection:
        held = _MODEL.get(connection)
        if held and held["name"] != wanted and not _same_model(Path(held["folder"]), folder):
            embeddings.forget_all(connection)
        _MODEL.put(connection, {"name": wanted, "folder": str(folder)})
        _PROBLEM.put(connection, None)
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


def _chunks(run: Run, seconds: float) -> Iterator[list[Any]]:
    with run.db.read() as connection:
        most = int(min(seconds, 3600) * _POSTS_PER_SECOND) + 1
        waiting = embeddings.missing(connection, min(most, _count_to_embed(connection, run)))
    deadline = time.monotonic() + seconds
    for chunk in chunked(_texts(run, waiting), lambda row: len(row[1]), _CHUNK_CHARACTERS):
        yield chunk
        if time.monotonic() > deadline:
            return


def _texts(run: Run, post_ids: list[int]) -> Iterator[list[Any]]:
    for batch in batched(post_ids, 200):
        with run.db.read() as connection:
            # `embed` and an update may be working down the same list.
            done = embeddings.digests_of(connection, batch)
            posts = documents.by_ids(connection, set(batch).difference(done))
        yield from ([post.id, _text(post)] for post in sorted(posts, key=lambda post: -post.time))


def _text(post: Document) -> str:
    return lead(post.title, post.model_text)


def _digest(text: str) -> int:
    return zlib.crc32(text.encode())

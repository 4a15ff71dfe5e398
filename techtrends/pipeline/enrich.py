"""The stage that finds companies and events, once for each post and version of the models."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from sqlalchemy import Connection

from techtrends.analysis.companies.base import linker_version
from techtrends.analysis.companies.linker import TEXT_LIMIT, Linker
from techtrends.analysis.companies.recogniser import BATCH_ID
from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events.detector import EventDetector, detector_version
from techtrends.analysis.events.subjects import identify_subjects
from techtrends.pipeline.company_base import base_revision, install_base
from techtrends.pipeline.run import Run
from techtrends.store import changes, companies, corrections, documents, enrichment, state

_BOOKMARK = "enrich.bookmark"
_BATCH = 2000
# An article costs as much as a hundred titles, and chunks of equal cost keep all cores busy.
_CHUNK_CHARACTERS = 1_500_000


class Bookmark(NamedTuple):
    """How far the work has come, so that a killed run resumes."""

    version: str
    # Every post is done as it was at this revision of the change log; None before any is.
    settled: int | None = None
    # An unfinished pass did the posts up to `last_post`, as they were at `started`.
    started: int = 0
    last_post: int = 0


class Enricher:
    """Turns `[id, title, text, site]` rows into rows of the `found_` tables."""

    def __init__(self, shared: dict[str, Any]) -> None:
        self._linker = Linker(
            companies.unpacked(shared["base"]), shared["threshold"], shared["adjustments"]
        )
        self._detector = EventDetector(shared["weights"])

    def __call__(self, posts: list[list[Any]]) -> dict[str, list[Any]]:
        mentions, events, startups = [], [], []
        for post_id, title, text, site in posts:
            in_title, in_text = self._linker.link(title, text, site)
            found = self._detector.detect(title, text, in_title, in_text)
            if found:
                in_title, found = identify_subjects(self._linker, title, site, in_title, found)
            if in_title or in_text:
                mentions += _mention_rows(post_id, title, text, in_title, in_text)
                startups += [m[:2] for m in in_title if m.company and m.company.endswith(BATCH_ID)]
            events += [
                [post_id, e.name, e.company, e.company_name, e.sentence, e.in_title, e.confidence]
                for e in found
            ]
        post_ids = [post[0] for post in posts]
        return {"posts": post_ids, "mentions": mentions, "events": events, "startups": startups}


def run(run: Run) -> None:
    install_base(run.db)
    _analyse(run)
    # A startup that is known from one title must not outlast that post's removal.
    with run.db.read() as connection:
        gone = companies.unmentioned_discoveries(connection)
    if gone:
        with run.db.write() as connection:
            companies.change_base(connection, [], gone)


def _analyse(run: Run) -> None:
    threshold = run.settings.companies.threshold
    with run.db.read() as connection:
        weights = corrections.trained_weights(connection)
        adjustments = corrections.trained_weights(connection, "company")
        linking = (
            linker_version(),
            base_revision(connection),
            threshold,
            crc32(adjustments or b""),
        )
        bookmark = _bookmark(connection, f"{linking} {detector_version(weights)}")
        revision = changes.revision(connection)
        post_ids = _pending(connection, bookmark)
        if not post_ids:
            return
        base = companies.packed_base(connection)
    shared = {"base": base, "threshold": threshold, "adjustments": adjustments, "weights": weights}
    with run.progress("Finding companies and events", len(post_ids)) as advance:
        for found in run.map(Enricher, shared, _chunks(run, post_ids)):
            with run.db.write() as connection:
                companies.add_discovered(connection, found["startups"])
                enrichment.save(connection, found["posts"], found["mentions"], found["events"])
                if (last := found["posts"][-1]) > bookmark.last_post:
                    reached = bookmark._replace(started=revision, last_post=last)
                    state.put(connection, _BOOKMARK, list(reached))
            advance(len(found["posts"]))
    with run.db.write() as connection:
        state.put(connection, _BOOKMARK, list(Bookmark(bookmark.version, revision)))


def _bookmark(connection: Connection, version: str) -> Bookmark:
    saved = Bookmark(*state.get(connection, _BOOKMARK, [version]))
    return saved if saved.version == version else Bookmark(version)


def _pending(connection: Connection, bookmark: Bookmark) -> list[int]:
    if bookmark.settled is None:
        post_ids = documents.all_ids(connection)
    else:
        post_ids = changes.changed_since(connection, bookmark.settled, content=True)
    if not bookmark.last_post:
        return post_ids
    again = set(changes.changed_since(connection, bookmark.started, content=True))
    return [post_id for post_id in post_ids if post_id > bookmark.last_post or post_id in again]


def _chunks(run: Run, post_ids: Sequence[int]) -> Iterator[list[list[Any]]]:
    for batch in documents.in_batches(run.db, post_ids, _BATCH):
        chunk, size = [], 0
        for post in batch:
            text = post.model_text[:TEXT_LIMIT] if post.body or post.text else ""
            chunk.append([post.id, post.title, text, post.site])
            size += len(text)
            if size > _CHUNK_CHARACTERS:
                yield chunk
                chunk, size = [], 0
        if chunk:
            yield chunk


def _mention_rows(
    post_id: int, title: str, text: str, in_title: list[Mention], in_text: list[Mention]
) -> list[list[Any]]:
    """One row for each company of the base: its first mention."""
    rows: dict[str, list[Any]] = {}
    for is_title, source, mentions in ((True, title, in_title), (False, text, in_text)):
        for company, _, start, end, confidence in mentions:
            if company and company not in rows:
                written = source[start:end]
                rows[company] = [post_id, company, written, is_title, start, end, confidence]
    return list(rows.values())

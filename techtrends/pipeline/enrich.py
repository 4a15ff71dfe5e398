"""The stage that finds companies and events, once for each post and version of the models."""

from typing import Any
from zlib import crc32

from sqlalchemy import Connection

from techtrends.analysis.companies.base import linker_version
from techtrends.analysis.companies.linker import TEXT_LIMIT, Linker
from techtrends.analysis.companies.recogniser import BATCH_ID
from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events.cases import is_repost
from techtrends.analysis.events.detector import EventDetector, detector_version
from techtrends.analysis.events.records import Event
from techtrends.analysis.events.subjects import identify_subjects
from techtrends.pipeline.company_base import BASE_REVISION, install_base
from techtrends.pipeline.stage import Stage
from techtrends.store import companies, corrections, documents, enrichment, logs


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
            found = (
                [] if is_repost(title) else self._detector.detect(title, text, in_title, in_text)
            )
            if found:
                in_title, found = identify_subjects(self._linker, title, site, in_title, found)
            if in_title or in_text:
                mentions += _mention_rows(post_id, title, text, in_title, in_text)
                startups += [m[:2] for m in in_title if m.company and m.company.endswith(BATCH_ID)]
            events += [_event_row(post_id, event) for event in found]
        post_ids = [post[0] for post in posts]
        return {"posts": post_ids, "mentions": mentions, "events": events, "startups": startups}


class EnrichStage(Stage):
    reads = logs.POST_CONTENTS
    label = "Finding companies and events"
    # An article costs as much as a hundred titles, and chunks of equal cost keep all cores busy.
    chunk_cost = 1_500_000
    prepare = Enricher

    def start(self) -> None:
        install_base(self.run.db)

    def version(self) -> str:
        return f"{linker_version()} {detector_version()}"

    def inputs(self, connection: Connection) -> str:
        trained = (corrections.trained_weights(connection, kind) for kind in ("company", "event"))
        digests = (crc32(weights or b"") for weights in trained)
        return str((BASE_REVISION.get(connection), self.run.settings.companies.threshold, *digests))

    def shared(self, connection: Connection) -> dict[str, Any]:
        return {
            "base": companies.packed_base(connection),
            "threshold": self.run.settings.companies.threshold,
            "adjustments": corrections.trained_weights(connection, "company"),
            "weights": corrections.trained_weights(connection),
        }

    def read(self, connection: Connection, ids: list[int]) -> list[list[Any]]:
        return [
            [p.id, p.title, p.model_text[:TEXT_LIMIT] if p.body or p.text else "", p.site]
            for p in documents.by_ids(connection, ids)
        ]

    def cost(self, item: list[Any]) -> int:
        return len(item[2])

    def save(self, connection: Connection, result: dict[str, list[Any]]) -> None:
        companies.add_discovered(connection, result["startups"])
        enrichment.save(connection, result["posts"], result["mentions"], result["events"])

    def finish(self) -> None:
        # A startup that is known from one title must not outlast that post's removal.
        with self.run.db.read() as connection:
            gone = companies.unmentioned_discoveries(connection)
        if gone:
            with self.run.db.write() as connection:
                companies.change_base(connection, [], gone)


def _event_row(post_id: int, event: Event) -> list[Any]:
    label = (event.name, event.company, event.company_name)
    evidence = (event.sentence, event.in_title, event.confidence)
    figures = (*(event.amount or (None, None)), event.headcount)
    return [post_id, *label, *evidence, event.role, event.status, *figures]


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

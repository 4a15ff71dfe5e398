"""Fits the operator's corrections, with the shipped weights as the prior.

It needs nothing but the database. Each run starts again from the shipped weights, so the result
depends only on the corrections that stand.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import orjson
from sqlalchemy import Connection

from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events import weights as event_weights
from techtrends.analysis.events.detector import EventDetector, title_threshold
from techtrends.analysis.events.features import specific
from techtrends.analysis.events.fitting import Example, fit
from techtrends.model import Document
from techtrends.pipeline.company_base import install_base
from techtrends.store import companies, corrections, documents
from techtrends.store.corrections import Correction, Kind
from techtrends.store.database import Database

_PENALTY = 0.15
# Weaker, so that a few corrections outweigh models that are sure of a plain wording.
_EVENT_PENALTY = 0.02
# A feature that most cases have, such as the cue alone, moves at this fraction of the rate of a
# word beside the cue: one correction should mend its like, not shift a whole class.
_GENERAL_RATE = 0.03

Corrected = list[tuple[Correction, Document]]


class TrainingOutcome(NamedTuple):
    kind: Kind
    corrections: int
    # Those with a likely sentence or a name to learn from; the others only override the model.
    usable: int
    agreed_before: int
    agreed_after: int


def train(db: Database) -> list[TrainingOutcome]:
    install_base(db)
    with db.read() as connection:
        said = corrections.every(connection)
        found = documents.by_ids(connection, {correction.post_id for correction in said})
        linker = Linker(companies.base(connection))
    posts = {post.id: post for post in found}
    of_events = [(one, posts[one.post_id]) for one in said if one.kind == "event"]
    of_companies = [(one, posts[one.post_id]) for one in said if one.kind == "company"]

    by_class = _event_examples(of_events, linker)
    fitted = {name: fit(examples, _EVENT_PENALTY) for name, examples in by_class.items()}
    event_changes = {name: _scaled(by_class[name], fitted[name]) for name in fitted}
    event_results = [
        (one, fitted[name], title_threshold(name)) for name in fitted for one in by_class[name]
    ]

    mentions = _company_examples(of_companies, linker)
    refitted = fit(mentions, _PENALTY) if mentions else {}
    company_results = [(one, refitted, linker.threshold) for one in mentions]

    with db.write() as connection:
        packed = event_weights.pack(event_changes) if fitted else None
        corrections.save_weights(connection, "event", packed)
        packed = orjson.dumps(_scaled(mentions, refitted)) if mentions else None
        corrections.save_weights(connection, "company", packed)
    return [
        _outcome("event", len(of_events), event_results),
        _outcome("company", len(of_companies), company_results),
    ]


@contextmanager
def unlearning(db: Database) -> Iterator[Connection]:
    """A transaction that erases posts. Weights name their words, so they are fitted again."""
    with db.write() as connection:
        before = corrections.every(connection)
        yield connection
        is_stale = (
            corrections.trained_weights(connection) and corrections.every(connection) != before
        )
    if is_stale:
        train(db)


def forget(db: Database) -> None:
    with db.write() as connection:
        corrections.save_weights(connection, "event", None)
        corrections.save_weights(connection, "company", None)


def _event_examples(corrected: Corrected, linker: Linker) -> dict[str, list[Example]]:
    detector = EventDetector()
    examples = defaultdict(list)
    for correction, post in corrected:
        in_title, in_text = linker.link(post.title, post.model_text, post.site)
        cases = detector.reader.title_cases(post.title, in_title)
        cases += detector.reader.lead_cases(post.model_text, in_text)
        # The likeliest sentence is the one that a label rested on, or would have.
        own = [case for case in cases if case.name == correction.name]
        if case := max(own, key=detector.confidence, default=None):
            features = case.features()
            rates = dict.fromkeys(features, _GENERAL_RATE)
            rates |= dict.fromkeys(specific(features, case.cues), 1.0)
            prior = detector.log_odds(case)
            examples[case.name].append(Example(rates, correction.present, prior=prior))
    return examples


def _company_examples(corrected: Corrected, linker: Linker) -> list[Example]:
    examples = []
    for correction, post in corrected:
        readings = [
            reading
            for reading in linker.readings(post.title, post.model_text, post.site)
            if reading.name.company and reading.name.company.id == correction.name
        ]
        if reading := max(readings, key=linker.log_odds, default=None):
            # Only the features that name this company move, so no other company is affected.
            own = {name: 1.0 for name in reading.features if name.startswith("is ")}
            examples.append(Example(own, correction.present, prior=linker.log_odds(reading)))
    return examples


def _scaled(examples: list[Example], fitted: dict[str, float]) -> dict[str, float]:
    """The fit saw each feature at its rate; the models see it at 1."""
    rates = {name: rate for example in examples for name, rate in example.features.items()}
    return {name: round(weight * rates[name], 4) for name, weight in fitted.items()}


def _outcome(
    kind: Kind, total: int, results: list[tuple[Example, dict[str, float], float]]
) -> TrainingOutcome:
    """Each result is an example, the fitted weights, and the threshold that applies."""
    before = after = 0
    for example, fitted, threshold in results:
        least = math.log(threshold / (1 - threshold))
        change = sum(fitted[name] * rate for name, rate in example.features.items())
        before += (example.prior >= least) == example.is_true
        after += (example.prior + change >= least) == example.is_true
    return TrainingOutcome(kind, total, len(results), before, after)

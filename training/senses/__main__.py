"""Fits the sense model of the shipped topics: `python -m training.senses DATA`.

Three models learn from unlabelled titles before 2025, and labels.tsv says how to combine them:

- slot: the neighbours of unambiguous names (Haskell, Redis) against those of other words;
- subject: the same for the rest of the title and its site;
- own: each ambiguous name's contexts, from the uses that the rest leave in no doubt.

All are linear, so they are shipped as one table of weights.
"""

import gzip
import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from techtrends.analysis.topics import senses
from techtrends.analysis.topics.tagger import TopicName, load_topics
from techtrends.preprocess.tokens import spans, tokens
from techtrends.preprocess.words import STOP_WORDS
from training.data import read_labels, training_titles
from training.linear import Weights, fit, fit_words, total

LABELS = Path(__file__).with_name("labels.tsv")
USES_PER_TOPIC = 700
OTHER_WORDS = 90_000
# These stand in news of every sort, and so teach nothing of how a technology is written about.
EVERYDAY_KINDS = {
    *("social", "chat", "phone", "mail", "music", "maps", "photos", "web-search", "laptop"),
    *("office", "file-sync", "passwords", "registrar", "design", "publishing", "forge", "host"),
}
CLEAR_SCORE = 1.5
SMALLEST_WEIGHT = 0.04


class Example(NamedTuple):
    post: tuple[str, str]
    key: str
    title: str
    rules: list[str]
    slot: list[str]
    subject: list[str]

    def own(self, features: list[str]) -> list[str]:
        return [f"{self.key}\t{feature}" for feature in ("", *features)]

    @property
    def features(self) -> list[str]:
        shared = self.rules + self.slot + self.subject
        return ["", *shared, *self.own(shared)]


def read_titles(data: Path) -> Iterator[tuple[tuple[str, str], str, str | None]]:
    seen = set()
    for post, title in training_titles(data).items():
        if title.text not in seen:
            seen.add(title.text)
            yield post, title.text, title.site


def collect(data: Path) -> tuple[list[Example], list[Example], list[Example]]:
    """Uses of ambiguous names, of unambiguous names, and of words in titles with neither."""
    topics, chance = load_topics(None), random.Random(0)
    doubtful, plain = [], []
    clear: dict[str, list[tuple[TopicName, str, str | None]]] = defaultdict(list)
    for post, title, site in read_titles(data):
        names = sorted(topics.names_in(tuple(tokens(title))), key=lambda name: name.topic.id)
        if not names:
            plain.append((title, site))
        for name in names:
            if not name.is_ambiguous:
                if EVERYDAY_KINDS.isdisjoint(name.topic.kinds):
                    clear[name.topic.id].append((name, title, site))
                continue
            key = senses.model_key(name.topic, name.spelling)
            for use in name.uses(title, site):
                rules = senses.rule_features(name.topic, name.spelling, use)
                doubtful.append(_example(use)._replace(post=post, key=key, rules=rules))
    named = [
        _example(use)
        for found in clear.values()
        for name, title, site in chance.sample(found, min(len(found), USES_PER_TOPIC))
        for use in name.uses(title, site)
    ]
    other = []
    for title, site in chance.sample(plain, min(len(plain), OTHER_WORDS)):
        located = list(spans(title))
        if places := [at for at, span in enumerate(located) if span.token not in STOP_WORDS]:
            at = chance.choice(places)
            other.append(_example(senses.Use(title, located, at, at + 1, site)))
    return doubtful, named, other


def _example(use: senses.Use) -> Example:
    slot, subject = senses.slot_features(use), senses.subject_features(use)
    return Example(("", ""), "", use.text, [], slot, subject)


def fit_general(named: list[Example], other: list[Example]) -> tuple[Weights, Weights]:
    slot = fit_words([["", *e.slot] for e in named], [["", *e.slot] for e in other], 0.2)
    subject = fit_words([["", *e.subject] for e in named], [["", *e.subject] for e in other], 0.3)
    return slot, subject


def fit_own(examples: list[Example], scores: list[float]) -> Weights:
    positive, negative = [], []
    for example, score in zip(examples, scores, strict=True):
        if abs(score) >= CLEAR_SCORE:
            (positive if score > 0 else negative).append(
                example.own(example.slot + example.subject)
            )
    return fit_words(positive, negative, 0.5)


def combine(examples: list[Example], labels: list[bool], parts: dict[str, Weights]) -> Weights:
    rows = []
    for example in examples:
        own = example.own(example.slot + example.subject)
        scores = {
            "part:slot": total(parts["slot"], ["", *example.slot]),
            "part:subject": total(parts["subject"], ["", *example.subject]),
            "part:own": total(parts["own"], own),
        }
        # A feature's scale sets how freely its weight may grow.
        scales = dict.fromkeys(own + example.slot, 0.6)
        scales |= dict.fromkeys(example.own(example.rules[:2]), 1.5)
        scales |= {rule: 3.0 * n for rule, n in Counter(["", *example.rules]).items()}
        scales[example.rules[1]] = 1.0
        rows.append((scores, scales))
    fitted = fit([scores | scales for scores, scales in rows], labels, 0.7)
    scale_of = {feature: scale for _, scales in rows for feature, scale in scales.items()}
    weights: Weights = defaultdict(float)
    for feature, scale in scale_of.items():
        weights[feature] = fitted[feature] * min(scale, 3.0)
    for name, part in parts.items():
        for feature, weight in part.items():
            weights[feature] += fitted[f"part:{name}"] * weight
    return weights


def save(weights: Weights) -> None:
    tables: dict[str, Weights] = defaultdict(dict)
    for feature, weight in weights.items():
        key, _, name = feature.partition("\t") if "\t" in feature else ("*", "", feature)
        if abs(weight) >= SMALLEST_WEIGHT or not name:
            tables[key][name] = round(weight, 2)
    text = json.dumps(tables, sort_keys=True, separators=(",", ":"))
    senses.SENSE_MODEL.write_bytes(gzip.compress(text.encode(), mtime=0))


def fit_all(examples: list[Example], slot: Weights, subject: Weights) -> Weights:
    rows = read_labels(LABELS)
    labels = {((row["source"], row["id"]), row["name"]): row["meant"] == "1" for row in rows}
    # A label is for a title, so it can be given to a use only where there is just one.
    uses = Counter((e.post, e.key) for e in examples)
    known = [e for e in examples if (e.post, e.key) in labels and uses[e.post, e.key] == 1]
    unknown = [e for e in examples if (e.post, e.key) not in labels]
    parts = {"slot": slot, "subject": subject, "own": {}}
    answers = [labels[e.post, e.key] for e in known]
    weights = combine(known, answers, parts)
    scores = [total(weights, e.features) for e in unknown]
    return combine(known, answers, parts | {"own": fit_own(unknown, scores)})


def main(data: Path) -> None:
    doubtful, named, other = collect(data)
    save(fit_all(doubtful, *fit_general(named, other)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

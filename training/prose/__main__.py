"""Fits the model of names in comments: `python -m training.prose DATA`.

For topics and for companies, four parts learn from unlabelled comments, and labels.tsv says how
to combine them:

- slot: the neighbours of names that are beyond doubt against those of other words;
- subject: the same for the words within a sentence's length;
- habit: how those two judge all uses of a name in one letter case, on average;
- own: each doubtful name's contexts, from the uses that the rest leave in no doubt.

All are linear, so they are shipped as one table of weights.
"""

import gzip
import sys
from collections import Counter, defaultdict
from pathlib import Path

import orjson

from techtrends.analysis.comments.reader import CommentReader
from techtrends.analysis.comments.senses import PROSE_MODEL
from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.topics.tagger import load_topics
from training.data import comments, read_labels
from training.linear import Features, Weights, fit, fit_words, total
from training.prose.examples import Example, Examples

LABELS = Path(__file__).with_name("labels.tsv")
# Advertisements name so many technologies that all of them would drown the other comments.
ADVERTISEMENTS_EVERY = 8
CLEAR_SCORE = 2.0
HABIT_PRIOR_USES = 3
SMALLEST_WEIGHT = 0.06

Labels = dict[tuple[str, str], bool]


def fit_unlabelled(found: Examples, kind: str) -> dict[str, Weights]:
    named, other = found.named[kind], found.other
    slot = fit_words([["", *e.slot] for e in named], [["", *e.slot] for e in other], 0.2)
    subject = fit_words([["", *e.subject] for e in named], [["", *e.subject] for e in other], 0.05)
    del slot[""], subject[""]
    scores = defaultdict(list)
    for example in found.doubtful[kind]:
        scores[example.habit].append(total(slot, example.slot) + total(subject, example.subject))
    habit = {key: sum(each) / (len(each) + HABIT_PRIOR_USES) for key, each in scores.items()}
    return {"slot": slot, "subject": subject, "habit": habit}


def fit_own(examples: list[Example], weights: Weights) -> Weights:
    """Blind to letter case, so that what surrounds "Go" also tells when "go" is the language."""
    sides: dict[bool, list[list[str]]] = {True: [], False: []}
    for example in examples:
        if abs(score := total(weights, example.features)) >= CLEAR_SCORE:
            sides[score > 0].append(example.own(["", *example.slot, *example.subject]))
    fitted = fit_words(sides[True], sides[False], 0.5)
    return {feature: weight for feature, weight in fitted.items() if not feature.endswith("\t")}


def combine(examples: list[Example], labels: Labels, parts: dict[str, Weights]) -> Weights:
    rows: list[Features] = []
    # A feature's scale sets how freely its weight may grow.
    scales: Weights = {}
    for example in examples:
        row = {f"part:{name}": total(part, example.features) for name, part in parts.items()}
        for features, scale in (
            (example.slot + example.own(example.slot), 0.7),
            (example.own(example.subject), 0.25),
            ([example.habit], 1.2),
            (list(example.rules), 2.0),
        ):
            scales |= dict.fromkeys(features, scale)
            row |= {feature: scale * count for feature, count in Counter(features).items()}
        rows.append(row)
    fitted = fit(rows, [labels[e.key, e.comment] for e in examples], 0.7)
    weights = defaultdict(float, {key: fitted[key] * scale for key, scale in scales.items()})
    for name, part in parts.items():
        for feature, weight in part.items():
            weights[feature] += fitted[f"part:{name}"] * weight
    return weights


def fit_kind(examples: list[Example], labels: Labels, parts: dict[str, Weights]) -> Weights:
    # A label is for a comment, so it can be given to a use only where there is just one.
    uses = Counter((e.key, e.comment) for e in examples)
    known = [e for e in examples if (e.key, e.comment) in labels and uses[e.key, e.comment] == 1]
    unknown = [e for e in examples if (e.key, e.comment) not in labels]
    own = fit_own(unknown, combine(known, labels, parts))
    return combine(known, labels, parts | {"own": own})


def save(reader: CommentReader, by_kind: dict[str, Weights]) -> None:
    # A topic's name without a table would be taken for an operator's.
    tables: dict[str, dict[str, int]] = defaultdict(
        dict, {name.key: {} for name in reader.names if name.is_doubtful}
    )
    for kind, weights in by_kind.items():
        for feature, weight in weights.items():
            key, _, name = feature.rpartition("\t")
            if abs(weight) >= SMALLEST_WEIGHT:
                tables[key or kind][name] = round(100 * weight)
    text = orjson.dumps(tables, option=orjson.OPT_SORT_KEYS)
    PROSE_MODEL.write_bytes(gzip.compress(text, mtime=0))


def training_texts(data: Path) -> dict[str, str]:
    advertisements = list(comments(data, "hiring").items())
    return comments(data, "comments") | dict(advertisements[::ADVERTISEMENTS_EVERY])


def main(data: Path) -> None:
    reader = CommentReader(load_topics(None), Linker(shipped_companies()))
    found = Examples(reader, training_texts(data))
    labels = {(row["name"], row["id"]): row["meant"] == "1" for row in read_labels(LABELS)}
    save(
        reader,
        {
            kind: fit_kind(examples, labels, fit_unlabelled(found, kind))
            for kind, examples in found.doubtful.items()
        },
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))

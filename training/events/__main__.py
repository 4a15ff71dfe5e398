"""Fits the shipped weights of the event classes: `python -m training.events DATA`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.detector import Case, Reader
from techtrends.analysis.events.features import RARE
from techtrends.analysis.events.fitting import Example, fit
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.events.weights import WEIGHTS_FILE, Weights, pack
from training.data import training_titles
from training.events import data as sets
from training.events.data import Labelled

PENALTY = 2.0
CUE_SCALE = 1.5
# What marks an essay or a named actor does so for every class, so thin classes borrow it.
SHARED_SCALE = 0.5
# The tweets are labelled by subject, one each, which only roughly says what happened.
TWEET_IMPORTANCE = 0.4
# The posts were chosen for being hard; the written examples keep the plain wordings safe.
WRITTEN_IMPORTANCE = 2.0
SMALLEST_WEIGHT = 0.015
# Company news and opinion hold lawsuits and takeovers that the one label per tweet leaves out.
MIXED_SUBJECTS = {"Company | Product News", "General News | Opinion", "Stock Movement"}


def tweets(data: Path) -> Iterator[Labelled]:
    for row in sets.gold_tweets(data, held_out=False):
        if row["labels"]:
            yield Labelled(row["title"], dict.fromkeys(row["labels"], True))
        elif MIXED_SUBJECTS.isdisjoint(row["source_labels"]):
            yield Labelled(row["title"], dict.fromkeys(sets.GOLD_CLASSES, False))


def scale_of(feature: str) -> float:
    """Scaling a feature up loosens the penalty on it: the cue itself should count most."""
    return CUE_SCALE if feature.startswith("=") and " " not in feature else 1.0


def example_of(case: Case, is_event: bool, importance: float) -> Example:
    features = {name for name in case.features.of(case.cues) if not name.startswith(RARE)}
    own = {f"{case.name}|{feature}": scale_of(feature) for feature in features}
    shared = {f"|{feature}": SHARED_SCALE for feature in features if "=" not in feature}
    return Example(own | shared, is_event, importance)


def examples_of(labelled: Iterable[Labelled], importance: float = 1.0) -> list[Example]:
    linker, reader = Linker(shipped_companies()), Reader()
    return [
        example_of(case, verdicts[case.name], importance)
        for text, verdicts in labelled
        for case in reader.title_cases(text, linker.link(text)[0])
        if case.name in verdicts
    ]


def fit_classes(examples: list[Example]) -> Weights:
    """One joint fit, folded into a logistic regression per class."""
    seen = Counter(name for example in examples for name in example.features)
    repeated = [
        example._replace(features={n: x for n, x in example.features.items() if seen[n] > 1})
        for example in examples
    ]
    totals: dict[str, Counter[str]] = {name: Counter() for name in EVENT_NAMES}
    for key, weight in fit(repeated, PENALTY).items():
        owner, feature = key.split("|", 1)
        for name in [owner] if owner else EVENT_NAMES:
            totals[name][feature] += weight * (scale_of(feature) if owner else SHARED_SCALE)
    return {
        name: {key: round(x, 2) for key, x in weights.items() if abs(x) >= SMALLEST_WEIGHT}
        for name, weights in totals.items()
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    posts = sets.labelled_posts(training_titles(folder))
    training = examples_of(posts) + examples_of(sets.written_examples(), WRITTEN_IMPORTANCE)
    training += examples_of(tweets(folder), TWEET_IMPORTANCE)
    WEIGHTS_FILE.write_bytes(pack(fit_classes(training)))
    print(f"{len(training):,} examples, {WEIGHTS_FILE.stat().st_size:,} bytes of weights")

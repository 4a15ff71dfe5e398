"""Fits a logistic regression for each class, on the words around its cues."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from techtrends.analysis.events.assertion import is_news
from techtrends.analysis.events.cases import asserted
from techtrends.analysis.events.features import RARE, Wording
from techtrends.analysis.events.fitting import Example, fit
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.events.weights import Weights
from training.events.data import Parsed

PENALTY = 2.0
CUE_SCALE = 1.5
# What marks an essay or a named actor does so for every class, so thin classes borrow it.
SHARED_SCALE = 0.5
SMALLEST_WEIGHT = 0.015


def fit_classes(sentences: Iterable[Parsed]) -> Weights:
    """One joint fit, folded into a logistic regression per class."""
    examples = [example for parsed in sentences for example in _examples(parsed)]
    seen = Counter(name for example in examples for name in example.features)
    repeated = [
        example._replace(features={n: x for n, x in example.features.items() if seen[n] > 1})
        for example in examples
    ]
    totals: Weights = {name: defaultdict(float) for name in EVENT_NAMES}
    for key, weight in fit(repeated, PENALTY).items():
        owner, feature = key.split("|", 1)
        for name in [owner] if owner else EVENT_NAMES:
            totals[name][feature] += weight * (_scale_of(feature) if owner else SHARED_SCALE)
    return {
        name: {key: round(x, 2) for key, x in weights.items() if abs(x) >= SMALLEST_WEIGHT}
        for name, weights in totals.items()
    }


def _examples(parsed: Parsed) -> Iterator[Example]:
    sentence, verdicts = parsed.sentence, parsed.labelled.verdicts
    for name, listed in parsed.cues.items():
        if name in verdicts and is_news(sentence) and (cues := asserted(sentence, name, listed)):
            features = [key for key in Wording(sentence).of(cues) if not key.startswith(RARE)]
            own = {f"{name}|{feature}": _scale_of(feature) for feature in features}
            shared = {f"|{feature}": SHARED_SCALE for feature in features if "=" not in feature}
            yield Example(own | shared, verdicts[name], parsed.importance)


def _scale_of(feature: str) -> float:
    """Scaling a feature up loosens the penalty on it: the cue itself should count most."""
    return CUE_SCALE if feature.startswith("=") and " " not in feature else 1.0

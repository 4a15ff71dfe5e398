"""Fits the model that finds a switch's other end: `python -m training.switches DATA`.

labels.tsv has real comments, and examples.txt has made-up ones. The model learns which of the
candidates for a lone end make a switch that the comment states. A pair with a question mark is only
implied, or is doubtful, and teaches nothing.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import orjson

from techtrends.analysis.switches.partners import PARTNER_MODEL
from techtrends.analysis.switches.reader import SwitchReader
from techtrends.analysis.topics.tagger import load_topics
from training.data import comments, read_labels
from training.linear import Weights, fit

LABELS = Path(__file__).with_name("labels.tsv")
EXAMPLES = Path(__file__).with_name("examples.txt")
STRENGTH = 0.3

Example = tuple[list[str], bool]


def labelled(texts: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    for row in read_labels(LABELS):
        yield texts[row["id"]], row["pairs"].split()
    for line in EXAMPLES.read_text(encoding="utf-8").splitlines()[1:]:
        pairs, _, text = line.partition("| ")
        yield text, pairs.split()


def examples(reader: SwitchReader, text: str, pairs: list[str]) -> Iterator[Example]:
    for choice in reader.skim(text)[1]:
        for candidate, switch in choice:
            if f"{switch.old}>{switch.new}?" not in pairs:
                yield candidate.features, f"{switch.old}>{switch.new}" in pairs


def fitted(found: list[Example]) -> Weights:
    seen = Counter(feature for features, _ in found for feature in features)
    rows = [{name: 1.0 for name in features if seen[name] > 2} for features, _ in found]
    weights = fit(rows, [is_true for _, is_true in found], STRENGTH)
    return {name: round(weight, 2) for name, weight in weights.items()}


def main(data: Path) -> None:
    reader = SwitchReader(load_topics(None))
    found = [e for each in labelled(comments(data, "comments")) for e in examples(reader, *each)]
    options = orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
    PARTNER_MODEL.write_bytes(orjson.dumps(fitted(found), option=options))
    print(f"{len(found)} candidates, {sum(is_true for _, is_true in found)} of them right")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

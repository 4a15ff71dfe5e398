"""Fits the clarity of judgements: `python -m training.opinions DATA`.

labels.tsv has sentences of real comments that the constructions once found, and examples.txt has
made-up ones. The model learns whether what the reader takes from each is right.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import orjson

from techtrends.analysis.opinions.clarity import CLARITY_MODEL
from techtrends.analysis.opinions.reader import Judgement, OpinionReader
from training.data import comments, read_labels
from training.linear import Weights, fit

LABELS = Path(__file__).with_name("labels.tsv")
EXAMPLES = Path(__file__).with_name("examples.txt")
STRENGTH = 0.15
SMALLEST_WEIGHT = 0.01

Example = tuple[list[str], bool]


def is_right(found: Judgement, side: str) -> bool:
    return side == ("+" if found.is_praise else "-")


def real_examples(texts: dict[str, str]) -> Iterator[Example]:
    for row in read_labels(LABELS):
        text = texts[row["id"]]
        for found in OpinionReader([row["subject"]]).candidates(text):
            if text.index(found.sentence) == int(row["offset"]):
                yield found.features, is_right(found, row["side"])


def made_up_examples() -> Iterator[Example]:
    reader = OpinionReader(["Acme"])
    for line in EXAMPLES.read_text(encoding="utf-8").splitlines():
        side, _, text = line.partition(" ")
        for found in reader.candidates(text) if side != "#" else ():
            yield found.features, is_right(found, side)


def fitted(examples: list[Example]) -> Weights:
    seen = Counter(feature for features, _ in examples for feature in features)
    rows = [{name: 1.0 for name in features if seen[name] > 1} for features, _ in examples]
    weights = fit(rows, [is_true for _, is_true in examples], STRENGTH)
    return {name: round(w, 2) for name, w in weights.items() if abs(w) >= SMALLEST_WEIGHT}


def main(data: Path) -> None:
    examples = [*real_examples(comments(data, "comments")), *made_up_examples()]
    options = orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
    CLARITY_MODEL.write_bytes(orjson.dumps(fitted(examples), option=options))
    print(f"{len(examples)} examples, {sum(is_true for _, is_true in examples)} of them right")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

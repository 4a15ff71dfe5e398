"""Precision, recall and speed of the event detector.

    python -m benchmarks.events DATA

The sets of Hacker News titles are from 2025 on, model-labelled, and never fitted on. They are
stratified: `stands_for` is a row's weight.

held_out.csv     Drawn from the titles in neither other set, most densely where one has a word of
                 the rarer classes, and next where it names a company or a sum. It was labelled
                 before the detector's answers were seen, and has only scored finished models.
sample.csv       Drawn without regard to wording, more densely where a title names a company or a
                 sum, and labelled before the detector's answers were seen. It has since tuned
                 thresholds, written examples and the network's size.
development.csv  Drawn more densely where a title has a cue, and not labelled for `funding`. The
                 rules, the thresholds and some written examples were settled on its mistakes.
"""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.detector import EventDetector
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.preprocess.tokens import tokens
from training.data import FIRST_EVALUATION_YEAR, read_labels
from training.data import titles as all_titles
from training.events import data as sets

TIMED = 20_000


class Judged(NamedTuple):
    events: list[str]
    unclear: list[str]
    weight: float
    found: set[str]


def report(heading: str, rows: list[Judged], names: Sequence[str]) -> None:
    print(f"\n{heading}: {len(rows):,} titles")
    print(f"{'class':12}    cases  unclear precision   recall  precision if the unclear are wrong")
    for name in names:
        print(f"{name:12}", *_columns(rows, [name]))
    print(f"{'all':12}", *_columns(rows, names))


def _columns(rows: list[Judged], names: Sequence[str]) -> list[str]:
    pairs = [(row, name) for row in rows for name in names]
    cases = [row.weight for row, name in pairs if name in row.events]
    unclear = sum(name in row.unclear for row, name in pairs)
    given = [(row, name) for row, name in pairs if name in row.found]
    right = sum(row.weight for row, name in given if name in row.events)
    clear = sum(row.weight for row, name in given if name not in row.unclear)
    wholes = clear, sum(cases), sum(row.weight for row, _ in given)
    shares = [f"{right / whole:8.2f}" if whole else f"{'-':>8}" for whole in wholes]
    return [f"{len(cases):8}", f"{unclear:8}", *shares]


def report_speed(titles: list[str], linker: Linker, detector: EventDetector) -> None:
    start = time.process_time()
    for title in titles:
        tokens(title)
    tokenized = time.process_time()
    mentions = [linker.link(title)[0] for title in titles]
    linked = time.process_time()
    for title, found in zip(titles, mentions, strict=True):
        detector.detect(title, "", found, [])
    seconds = time.process_time() - linked
    print(
        f"\n{seconds / len(titles) * 1e6:.0f} µs a title over {len(titles):,} titles,"
        f" {seconds / (tokenized - start):.1f} times the tokenizer's time"
    )


def main(data: Path) -> None:
    linker, detector = Linker(shipped_companies()), EventDetector()
    titles = {key: t.text for key, t in all_titles(data).items() if t.time >= FIRST_EVALUATION_YEAR}

    def detect(title: str) -> set[str]:
        return {event.name for event in detector.detect(title, "", linker.link(title)[0], [])}

    def judged(file: str) -> list[Judged]:
        return [
            Judged(
                row["events"].split(),
                row["unclear"].split(),
                float(row["stands_for"]),
                detect(titles["hackernews", row["id"]]),
            )
            for row in read_labels(sets.FOLDER / file)
        ]

    report("Hacker News, held out", judged("held_out.csv"), EVENT_NAMES)
    report("Hacker News, the sample", judged("sample.csv"), EVENT_NAMES)
    older_classes = [name for name in EVENT_NAMES if name != "funding"]
    report("Hacker News, the development set", judged("development.csv"), older_classes)
    tweets = sets.gold_tweets(data, held_out=True)
    gold = [Judged(row["labels"], [], 1, detect(row["title"])) for row in tweets]
    report("Financial tweets, the third not trained on", gold, sets.GOLD_CLASSES)
    report_speed(list(titles.values())[:TIMED], linker, detector)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

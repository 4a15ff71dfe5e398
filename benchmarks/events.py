"""Precision, recall and speed of the event detector.

    python -m benchmarks.events DATA

The HN sample is stratified: `stands_for` says how many titles from 2025 on each row represents,
so that events worded without any expected term count against recall in their true proportion.

The HN titles are model-labelled. No weight was fitted on them, but they were tuned on: the rules
for `fraud` and `strike` were settled after reading false labels there. A label that is unclear or
has no verdict counts as wrong, so judge new ones in `training/events/verdicts.csv`.
"""

import sys
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.detector import EventDetector
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.preprocess.tokens import tokens
from training.data import FIRST_EVALUATION_YEAR, read_labels
from training.data import titles as all_titles
from training.events import data as sets

DRAWN = 50


class Judged(NamedTuple):
    title: str
    events: list[str]
    unclear: list[str]
    weight: float


def report(heading: str, rows: list[Judged], found: list[set[str]], names: Iterable[str]) -> None:
    print(f"\n{heading}: {len(rows):,} titles")
    print(f"{'class':12} labelled unclear precision  recall  precision without the unclear")
    scores = []
    for name in names:
        labelled = [row for row in rows if name in row.events]
        given = [row for row, events in zip(rows, found, strict=True) if name in events]
        clear = [row for row in given if name not in row.unclear]
        unclear = sum(name in row.unclear for row in rows)
        if not labelled:
            print(f"{name:12} {0:8} {unclear:7}  no case; given to {len(given)}")
            continue
        right = _weight(row for row in given if name in row.events)
        scores.append([right and right / _weight(among) for among in (given, labelled, clear)])
        print(f"{name:12} {len(labelled):8} {unclear:7}", *_columns(scores[-1]))
    print(f"{f'mean of {len(scores)}':29}", *_columns(map(mean, zip(*scores, strict=True))))


def _weight(rows: Iterable[Judged]) -> float:
    return sum(row.weight for row in rows)


def report_precision(
    titles: dict[tuple[str, str], str], linker: Linker, detector: EventDetector
) -> None:
    """Precision again, on an even draw from all the labels that the detector gives."""
    given: dict[str, list[str]] = defaultdict(list)
    distinct = {title: key for key, title in titles.items() if key[0] == "hackernews"}
    for title, (_, post_id) in distinct.items():
        for name in {event.name for event in detector.detect(title, "", linker.link(title)[0], [])}:
            given[name].append(post_id)
    verdicts = {(row["id"], row["event"]): row for row in read_labels(sets.FOLDER / "verdicts.csv")}
    print(f"\nUp to {DRAWN} labels a class, drawn from {len(distinct):,} HN titles from 2025 on")
    print(f"{'class':12}    given    drawn unjudged precision  also the right firm")
    scores = []
    for name in EVENT_NAMES:
        drawn = sorted(given[name], key=lambda post_id: zlib.crc32(post_id.encode()))[:DRAWN]
        judged = [verdicts[post_id, name] for post_id in drawn if (post_id, name) in verdicts]
        right = [sum(int(row[key]) for row in judged) for key in ("event_ok", "firm_ok")]
        scores.append([count / max(1, len(drawn)) for count in right])
        counts = f"{len(given[name]):8} {len(drawn):8} {len(drawn) - len(judged):8}"
        print(f"{name:12} {counts}", *_columns(scores[-1]))
    print(f"{f'mean of {len(scores)}':39}", *_columns(map(mean, zip(*scores, strict=True))))


def _columns(values: Iterable[float]) -> list[str]:
    return [f"{value:8.2f}" for value in values]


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

    def detect(rows: list[Judged]) -> list[set[str]]:
        return [
            {event.name for event in detector.detect(row.title, "", linker.link(row.title)[0], [])}
            for row in rows
        ]

    titles = {key: t.text for key, t in all_titles(data).items() if t.time >= FIRST_EVALUATION_YEAR}
    sample = [
        Judged(
            titles["hackernews", row["id"]],
            row["events"].split(),
            row["unclear"].split(),
            float(row["stands_for"]),
        )
        for row in read_labels(sets.FOLDER / "evaluation.csv")
    ]
    report("HN from 2025 on, model-labelled, tuned on", sample, detect(sample), EVENT_NAMES)
    report_precision(titles, linker, detector)
    gold = [Judged(row["title"], row["labels"], [], 1) for row in sets.gold_tweets(data, True)]
    report("Financial tweets, the third not trained on", gold, detect(gold), sets.GOLD_CLASSES)
    report_speed(list(titles.values()), linker, detector)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

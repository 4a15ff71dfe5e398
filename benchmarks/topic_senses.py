"""Precision and recall of `topic:` on titles with ambiguous words, beside two naive rules.

Usage: python -m benchmarks.topic_senses DATA_FOLDER

The titles are model-labelled. The `first` sample set the decision margin, and the rows by topic
include it. Nothing was fitted on `fresh`, but it has scored three versions of the model.
"""

import csv
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import read_lines
from benchmarks.metrics import precision_recall
from techtrends.analysis.topics.tagger import load_topics
from techtrends.preprocess.tokens import spans, tokens
from techtrends.preprocess.urls import site_of

LABELS = Path(__file__).with_name("topic_labels.tsv")
SHOWN = ("go", "rust", "swift", "c", "r", "ruby", "spark")


class Case(NamedTuple):
    topic: str
    word: str
    title: str
    site: str | None
    meant: bool
    sample: str


def read_cases(data: Path) -> tuple[list[Case], list[str]]:
    """The labelled titles, and all titles of their years."""
    posts = {}
    for path in sorted(data.glob("posts/*.jsonl.gz")):
        for post in read_lines(path):
            if post["time"] >= "2025":
                posts[post["source"], post["id"]] = post["title"], site_of(post.get("url") or "")
    with LABELS.open(encoding="utf-8") as lines:
        rows = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")
        cases = [
            Case(
                row["topic"],
                row["word"],
                *posts[row["source"], row["id"]],
                row["meant"] == "1",
                row["sample"],
            )
            for row in rows
        ]
    return cases, [title for title, _ in posts.values()]


def is_capitalised(case: Case) -> bool:
    found = (span for span in spans(case.title) if span.token == case.word)
    return any(case.title[span.start].isupper() for span in found)


def measure(cases: list[Case], rule: Callable[[Case], bool]) -> str:
    taken = {place for place, case in enumerate(cases) if rule(case)}
    meant = {place for place, case in enumerate(cases) if case.meant}
    precision, recall = precision_recall(taken, meant)
    return f"{precision:.3f} / {recall:.3f}"


def main(data: Path) -> None:
    cases, titles = read_cases(data)
    topics = load_topics(None)
    rules: dict[str, Callable[[Case], bool]] = {
        "topic:": lambda case: case.topic in topics.tag(case.title, case.site),
        "bare word": lambda case: True,
        "capitalised": is_capitalised,
    }
    groups = {name: [c for c in cases if c.sample == name] for name in ("fresh", "first")}
    groups |= {name: [c for c in cases if c.topic == name] for name in SHOWN}
    groups["others"] = [case for case in cases if case.topic not in SHOWN]
    print("precision / recall; target 0.95 / 0.85")
    print(f"{'':8}{'titles':>7}{'meant':>7}", *(f"{name:>15}" for name in rules))
    for name, group in groups.items():
        figures = (f"{measure(group, rule):>15}" for rule in rules.values())
        print(f"{name:8}{len(group):7}{sum(case.meant for case in group):7}", *figures)
    for name, work in (("tagging", topics.tag), ("tokenizing alone", tokens)):
        started = time.process_time()
        for title in titles:
            work(title)
        print(f"{name}: {(time.process_time() - started) / len(titles) * 1e6:.1f} µs a title")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Precision and recall of company linking: `python -m benchmarks.companies DATA`.

`companies_model_labels.csv` lists the companies in 1,000 random Hacker News titles from 2025 on.
They are model-labelled. No weight was fitted on them, but they were tuned on: the rule for batch
tags such as "(YC W24)" was added after a first measurement here, which gave recall 0.77. A company
outside the base has an id made from its name there, and counts as missed.
"""

import csv
import gzip
import random
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import orjson

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.companies.merging import Base
from techtrends.analysis.companies.recogniser import BATCH_ID
from techtrends.model import Company
from training.companies.register import with_sec_companies
from training.data import Title, titles

LABELS = Path(__file__).with_name("companies_model_labels.csv")
_REUTERS_CODE = re.compile(r" ?<[^<>\s]{1,20}>")
_TRADES = ("", "", "", "Systems", "Technologies", "Labs", "Capital", "Energy", "Networks")
_FORMS = ("Inc", "Corp", "LLC", "Ltd", "Group", "Holdings")


def invented_entries(count: int) -> list[Company]:
    """A hard register: every name is made of one or two words that tech titles use."""
    chance = random.Random(0)
    words = sorted(filter(str.isalpha, lexicon.common_words() | lexicon.famous_names()))
    names: dict[str, str] = {}
    while len(names) < count:
        stem = " ".join(chance.sample(words, chance.choice((1, 2, 2)))).title()
        names[f"{stem} {chance.choice(_TRADES)}".strip()] = chance.choice(_FORMS)
    return [Company("", f"{name} {form}") for name, form in names.items()]


def with_invented_companies(count: int) -> list[Company]:
    base = Base(shipped_companies())
    for entry in invented_entries(count):
        base.add(entry)
    return list(base.companies.values())


def on_titles(linker: Linker, labelled: Iterable[tuple[Title, set[str]]]) -> str:
    """Scores pairs of a post and a company."""
    right = found = expected = 0
    for title, companies in labelled:
        mentions, _ = linker.link(title.text, site=title.site)
        linked = {m.company.removesuffix(BATCH_ID) for m in mentions if m.company}
        right += len(linked & companies)
        found += len(linked)
        expected += len(companies)
    return _scores(right, found, right, expected)


def on_finentity(linker: Linker, path: Path, outside: bool) -> str:
    """Scores overlapping spans. The set also marks indexes and agencies, which count as missed."""
    right = found = recalled = expected = 0
    with gzip.open(path) as lines:
        for passage in map(orjson.loads, lines):
            text = _REUTERS_CODE.sub("", passage["text"])
            gold = []
            for entity in passage["companies"]:
                start = len(_REUTERS_CODE.sub("", passage["text"][: entity["start"]]))
                gold.append((start, start + len(entity["surface"])))
            mentions = [m for m in linker.link("", text)[1] if m.company or outside]
            overlaps = [[m.start < end and start < m.end for start, end in gold] for m in mentions]
            right += sum(map(any, overlaps))
            recalled += sum(map(any, zip(*overlaps, strict=True)))
            found += len(mentions)
            expected += len(gold)
    return _scores(right, found, recalled, expected)


def _scores(right: int, found: int, recalled: int, expected: int) -> str:
    precision, recall = right / found, recalled / expected
    return f"precision {precision:.3f} of {found}, recall {recall:.3f} of {expected}"


def main(data: Path) -> None:
    posts = titles(data)
    with LABELS.open(encoding="utf-8", newline="") as file:
        labelled = [
            (posts["hackernews", row["hackernews_id"]], set(row["companies"].split()))
            for row in csv.DictReader(file)
        ]
    gold = data / "gold" / "companies" / "finentity.jsonl.gz"
    for name, base in (
        ("shipped base", shipped_companies()),
        ("with the SEC's tickers", with_sec_companies(data)),
        ("with 100,000 invented entries", with_invented_companies(100_000)),
    ):
        linker = Linker(base)
        print(f"{name} ({len(base):,} companies)")
        print(f"  titles from 2025 on (tuned on): {on_titles(linker, labelled)}")
        print(f"  FinEntity: {on_finentity(linker, gold, outside=False)}")
        print(f"  with firms outside the base: {on_finentity(linker, gold, outside=True)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

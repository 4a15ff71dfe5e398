"""Extraction against trafilatura and readability-lxml alone: F1 of word 4-grams, and CPU time.

    python -m benchmarks.extraction DATA

The block model was trained on these pages, so its F1 here is too kind. For pages it has not seen,
run `training/extraction.py DATA --folds 4`.
"""

import gzip
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import readability
import trafilatura

from techtrends.preprocess.extraction import extract
from techtrends.preprocess.language import language_of
from techtrends.preprocess.markup import fragment_text
from techtrends.preprocess.urls import site_of

WORD = re.compile(r"\w+")


class GoldPage(NamedTuple):
    kind: str
    site: str
    url: str
    html: str
    text: str


def gold_pages(data: Path) -> list[GoldPage]:
    pages = []
    for name in ("scrapinghub", "wcxb"):
        with gzip.open(data / "gold" / "extraction" / f"{name}.jsonl.gz") as lines:
            for row in map(json.loads, lines):
                kind, url = f"{name} {row.get('page_type', '')}".strip(), row["url"] or ""
                pages.append(GoldPage(kind, site_of(url) or "", url, row["html"], row["text"]))
    return pages


def four_grams(text: str) -> Counter[tuple[str, ...]]:
    words = WORD.findall(text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def f1(text: str, gold: str) -> float:
    found, wanted = four_grams(text), four_grams(gold)
    return 2 * (found & wanted).total() / max(1, found.total() + wanted.total())


EXTRACTORS: dict[str, Callable[[GoldPage], str]] = {
    "readability-lxml": lambda page: fragment_text(readability.Document(page.html).summary()),
    "trafilatura": lambda page: trafilatura.extract(page.html, include_comments=False) or "",
    "TechTrends": lambda page: extract(page.html, page.url).text,
}


def main() -> None:
    everything = gold_pages(Path(sys.argv[1]))
    # Loading code and models is paid once by a process, and is left out of the times.
    language_of("Guten Tag")
    for extractor in EXTRACTORS.values():
        extractor(everything[0])
    for kind in ("scrapinghub", "wcxb article"):
        pages = [page for page in everything if page.kind == kind]
        baseline = None
        for name, extractor in EXTRACTORS.items():
            started = time.process_time()
            texts = list(map(extractor, pages))
            seconds = time.process_time() - started
            baseline = baseline or seconds
            score = mean(f1(text, page.text) for text, page in zip(texts, pages, strict=True))
            print(
                f"{kind:14}{name:18}F1 {score:.3f}  {1000 * seconds / len(pages):5.1f} ms a page"
                f"  {seconds / baseline:.2f} of readability-lxml's CPU"
            )


if __name__ == "__main__":
    main()

"""Pages with their true text, and how near an extracted text comes to it."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from techtrends.preprocess.urls import site_of
from training.data import read_rows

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
        for row in read_rows(data / "gold" / "extraction" / f"{name}.jsonl.gz"):
            kind, url = f"{name} {row.get('page_type', '')}".strip(), row["url"] or ""
            pages.append(GoldPage(kind, site_of(url) or "", url, row["html"], row["text"]))
    return pages


def four_grams(text: str) -> Counter[tuple[str, ...]]:
    words = WORD.findall(text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def f1(text: str, gold: str) -> float:
    found, wanted = four_grams(text), four_grams(gold)
    return 2 * (found & wanted).total() / max(1, found.total() + wanted.total())

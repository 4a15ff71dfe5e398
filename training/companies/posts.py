"""What training and benchmarks read from the data folder."""

import gzip
from pathlib import Path
from typing import NamedTuple

import orjson

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.merging import Base
from techtrends.formats.companies import read_companies
from techtrends.model import Company
from techtrends.preprocess.urls import site_of

FIRST_EVALUATION_YEAR = "2025"


class Title(NamedTuple):
    text: str
    site: str | None
    time: str


def titles(data: Path) -> dict[tuple[str, str], Title]:
    """Every title in the folder's `posts/`, by source and id."""
    found = {}
    for path in sorted((data / "posts").glob("*.jsonl.gz")):
        with gzip.open(path) as lines:
            for post in map(orjson.loads, lines):
                site = site_of(post.get("url") or "")
                found[post["source"], post["id"]] = Title(post["title"], site, post["time"])
    return found


def training_titles(data: Path) -> dict[tuple[str, str], Title]:
    return {key: title for key, title in titles(data).items() if title.time < FIRST_EVALUATION_YEAR}


def with_sec_companies(data: Path) -> list[Company]:
    """The base as it is after importing the SEC's tickers."""
    base = Base(shipped_companies())
    for entry in read_companies(data / "companies" / "sec_tickers.jsonl.gz"):
        if isinstance(entry, Company):
            base.add(entry)
    return list(base.companies.values())

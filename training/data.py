"""What the trainers and the benchmarks read from a data folder: see the package's docstring."""

import csv
import gzip
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from techtrends.formats.sites.typed_text import from_html
from techtrends.preprocess.urls import site_of

FIRST_EVALUATION_YEAR = "2025"
# By folder, the month from which comments are kept for measuring.
FIRST_EVALUATION_MONTH = {"comments": "2025-10", "hiring": "2024-01"}


class Title(NamedTuple):
    text: str
    site: str | None
    time: str


Titles = dict[tuple[str, str], Title]


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path) as lines:
        yield from map(orjson.loads, lines)


def read_labels(path: Path) -> list[dict[str, str]]:
    """The rows of a CSV or TSV file. Labels name posts by id; the titles stay in the folder."""
    with path.open(encoding="utf-8", newline="") as file:
        lines = (line for line in file if not line.startswith("#"))
        return list(csv.DictReader(lines, delimiter="\t" if path.suffix == ".tsv" else ","))


def titles(data: Path) -> Titles:
    """Every title in the folder's `posts/`, by source and id."""
    return {
        (row["source"], row["id"]): Title(row["title"], site_of(row.get("url") or ""), row["time"])
        for path in sorted(data.glob("posts/*.jsonl.gz"))
        for row in read_rows(path)
    }


def training_titles(data: Path) -> Titles:
    """The titles that models may be fitted on. Later ones are kept for measuring them."""
    found = {
        key: title for key, title in titles(data).items() if title.time < FIRST_EVALUATION_YEAR
    }
    if not found:
        raise SystemExit(f"{data / 'posts'} has no posts from before {FIRST_EVALUATION_YEAR}")
    return found


def comments(data: Path, folder: str, held_out: bool = False) -> dict[str, str]:
    """The texts, by id, that models may be fitted on, or else those kept for measuring them."""
    cut = datetime.strptime(FIRST_EVALUATION_MONTH[folder], "%Y-%m").replace(tzinfo=UTC).timestamp()
    return {
        str(row["id"]): from_html(row["text"])
        for path in sorted(data.glob(f"{folder}/h*.jsonl.gz"))
        for row in read_rows(path)
        if row["type"] == "comment" and row.get("text") and (row["time"] >= cut) == held_out
    }

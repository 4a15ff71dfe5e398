"""The labelled sets. Titles stay in the data folder; the labels here name posts by id."""

import csv
import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from techtrends.analysis.events.records import EVENT_NAMES

FOLDER = Path(__file__).parent
GOLD_CLASSES = ("acquisition", "legal", "management")
Titles = dict[tuple[str, str], str]


class Labelled(NamedTuple):
    text: str
    # Whether it reports each class that it was judged for.
    verdicts: dict[str, bool]


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path) as lines:
        yield from map(orjson.loads, lines)


def read_labels(name: str) -> list[dict[str, str]]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def titles_of(data: Path, early: bool) -> Titles:
    """The titles before 2025, which models may be fitted on, or the later ones."""
    return {
        (row["source"], row["id"]): row["title"]
        for path in sorted((data / "posts").glob("*.jsonl.gz"))
        for row in read_rows(path)
        if (row["time"] < "2025") == early
    }


def labelled_posts(titles: Titles) -> list[Labelled]:
    return [
        Labelled(titles[row["source"], row["id"]], {row["event"]: row["present"] == "1"})
        for row in read_labels("labels.csv")
    ]


def written_examples() -> list[Labelled]:
    """Each was written with all ten classes in mind, so a class not named is absent."""
    lines = (FOLDER / "examples.txt").read_text("utf-8").splitlines()
    parts = [line.split(" | ") for line in lines if line and not line.startswith("#")]
    return [
        Labelled(text, {name: name in names.split() for name in EVENT_NAMES})
        for names, text in parts
    ]


def gold_tweets(data: Path, held_out: bool) -> list[dict[str, Any]]:
    """A third of the tweets, chosen by a hash of the text, is never trained on."""
    rows = read_rows(data / "gold" / "events" / "financial_tweets.jsonl.gz")
    return [row for row in rows if (zlib.crc32(row["title"].encode()) % 3 == 0) == held_out]

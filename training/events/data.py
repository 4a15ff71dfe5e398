"""The labelled sets. Titles stay in the data folder; the labels here name posts by id."""

import zlib
from pathlib import Path
from typing import Any, NamedTuple

from techtrends.analysis.events.records import EVENT_NAMES
from training.data import Titles, read_labels, read_rows

FOLDER = Path(__file__).parent
GOLD_CLASSES = ("acquisition", "legal", "management")


class Labelled(NamedTuple):
    text: str
    # Whether it reports each class that it was judged for.
    verdicts: dict[str, bool]


def labelled_posts(titles: Titles) -> list[Labelled]:
    return [
        Labelled(titles[row["source"], row["id"]].text, {row["event"]: row["present"] == "1"})
        for row in read_labels(FOLDER / "labels.csv")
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

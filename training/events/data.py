"""The labelled sets. Titles stay in the data folder; the labels here name posts by id."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.cases import Reader
from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.events.sentences import Sentence
from training.data import Titles, read_labels, read_rows

FOLDER = Path(__file__).parent
TAUGHT_FILE = FOLDER / "taught.jsonl.gz"
GOLD_CLASSES = ("acquisition", "legal", "management")
# Company news and opinion hold lawsuits and takeovers that the one label per tweet leaves out.
MIXED_SUBJECTS = {"Company | Product News", "General News | Opinion", "Stock Movement"}


class Labelled(NamedTuple):
    text: str
    # Whether it reports each class that it was judged for.
    verdicts: dict[str, bool]
    unclear: tuple[str, ...] = ()


class Parsed(NamedTuple):
    labelled: Labelled
    importance: float
    sentence: Sentence
    cues: dict[str, list[Cue]]


def labelled_posts(titles: Titles) -> list[Labelled]:
    """Those of labels.csv were judged for one class each, and those of titles.csv for all."""
    verdicts: dict[str, dict[str, bool]] = defaultdict(dict)
    for row in read_labels(FOLDER / "labels.csv"):
        verdicts[titles[row["source"], row["id"]].text][row["event"]] = row["present"] == "1"
    unclear = {}
    for row in read_labels(FOLDER / "titles.csv"):
        text = titles[row["source"], row["id"]].text
        unclear[text] = tuple(row["unclear"].split())
        clear = [name for name in EVENT_NAMES if name not in unclear[text]]
        verdicts[text] = {name: name in row["events"].split() for name in clear}
    return [Labelled(text, said, unclear.get(text, ())) for text, said in verdicts.items()]


def written_examples() -> list[Labelled]:
    """Each was written with all the classes in mind, so a class not named is absent."""
    lines = (FOLDER / "examples.txt").read_text("utf-8").splitlines()
    parts = [line.split(" | ") for line in lines if line and not line.startswith("#")]
    return [
        Labelled(text, {name: name in names.split() for name in EVENT_NAMES})
        for names, text in parts
    ]


def write_taught(posts: list[str], log_odds: np.ndarray) -> None:
    """The teacher's scores of Hacker News posts, coarsely, which keeps the file small."""
    coarse = (log_odds.clip(min=-7) * 2).round() / 2
    rows = sorted(zip(posts, coarse.tolist(), strict=True))
    lines = (orjson.dumps({"id": post, "log_odds": scores}) for post, scores in rows)
    TAUGHT_FILE.write_bytes(gzip.compress(b"\n".join(lines), mtime=0))


def taught_titles(titles: Titles) -> dict[str, np.ndarray]:
    """The teacher's log odds of each class, by title."""
    return {
        titles["hackernews", row["id"]].text: np.array(row["log_odds"])
        for row in read_rows(TAUGHT_FILE)
    }


def gold_tweets(data: Path, held_out: bool) -> list[dict[str, Any]]:
    """A third of the tweets, chosen by a hash of the text, is never trained on."""
    rows = read_rows(data / "gold" / "events" / "financial_tweets.jsonl.gz")
    return [row for row in rows if (zlib.crc32(row["title"].encode()) % 3 == 0) == held_out]


def labelled_tweets(data: Path) -> Iterator[Labelled]:
    for row in gold_tweets(data, held_out=False):
        if row["labels"]:
            yield Labelled(row["title"], dict.fromkeys(row["labels"], True))
        elif MIXED_SUBJECTS.isdisjoint(row["source_labels"]):
            yield Labelled(row["title"], dict.fromkeys(GOLD_CLASSES, False))


class Parser:
    def __init__(self) -> None:
        self._linker, self._reader = Linker(shipped_companies()), Reader()

    def parse(self, members: Iterable[Labelled], importance: float = 1.0) -> list[Parsed]:
        linker, reader = self._linker, self._reader
        return [
            Parsed(labelled, importance, sentence, reader.cues.find(sentence))
            for labelled in members
            if (sentence := reader.sentence(labelled.text, linker.link(labelled.text)[0])).words
        ]

"""The labelled sets. Titles stay in the data folder; the labels here name posts by id."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.cases import Reader
from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.events.sentences import Sentence
from training.data import Titles, read_labels, read_rows

FOLDER = Path(__file__).parent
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

"""The zstd dictionary that comments are packed with.

zstd's own trainer copies passages out of its samples. We keep its statistics, and put in place of
the passages the short phrases that many different people wrote, which pack just as well.

Stored comments can be read only with the dictionary that packed them, so a new one takes a
migration that packs them all again.
"""

import struct
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import zstandard

from techtrends.formats.sites.typed_text import from_html
from techtrends.store.comments.rows import DICTIONARY
from training.data import read_rows

SIZE = 2**16
MOST_WORDS, FEWEST_LETTERS, FEWEST_AUTHORS = 3, 4, 50
FIRST_EVALUATION_TIME = 1_759_276_800  # 2025-10-01
# What ends a dictionary's statistics: the three offsets that a frame starts with.
END_OF_HEADER = struct.pack("<3I", 1, 4, 8)


def phrases_of(text: str) -> Iterator[str]:
    words = text.split(" ")
    for length in range(1, MOST_WORDS + 1):
        for start in range(len(words) - length + 1):
            yield " ".join(words[start : start + length])


def common_phrases(texts_by_author: Iterable[list[str]]) -> str:
    """The commonest come last, where they are cheapest to point to."""
    authors: Counter[str] = Counter()
    for texts in texts_by_author:
        authors.update({phrase for text in texts for phrase in phrases_of(text)})
    common = [p for p, count in authors.items() if count >= FEWEST_AUTHORS]
    chosen: dict[str, int] = {}
    room = SIZE
    for phrase in sorted(common, key=lambda phrase: (-authors[phrase], phrase)):
        if len(phrase) >= FEWEST_LETTERS and room > 0:
            room += sum(chosen.pop(part, 0) for part in phrases_of(phrase))
            chosen[phrase] = len(phrase) + 1
            room -= chosen[phrase]
    return " ".join(reversed(chosen))


def main(data: Path) -> None:
    by_author = defaultdict(list)
    for path in sorted(data.glob("comments/*.jsonl.gz")):
        for item in read_rows(path):
            is_early = item["time"] < FIRST_EVALUATION_TIME
            if is_early and item["type"] == "comment" and item.get("text"):
                by_author[item.get("by")].append(from_html(item["text"]))
    samples: list = [text.encode() for texts in by_author.values() for text in texts][::4]
    trained = zstandard.train_dictionary(SIZE, samples, k=200, d=8, level=3).as_bytes()
    header = trained[: trained.index(END_OF_HEADER) + len(END_OF_HEADER)]
    DICTIONARY.write_bytes(header + common_phrases(by_author.values()).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))

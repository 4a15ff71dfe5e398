"""How many of the quotations shown first are about their subject and on the right side.

Usage: python -m benchmarks.opinions FOLDER

FOLDER is a data folder built from the `comments/` and `hiring/` of training/__init__.py.
Twenty subjects are asked for in October 2025, which fitted nothing. The first quotation of each
group comes before any second one, and the sides alternate, so small groups weigh as much as large
ones. A quotation without a label is listed, and counts as wrong.
"""

import sys
import time
from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import techtrends
from techtrends.answers.opinions import OpinionGroup, Opinions, Quotation
from training.data import read_labels

LABELS = Path(__file__).with_name("opinion_labels.tsv")
SUBJECTS = (
    *("rust", "python", "go", "java", "postgres", "docker", "git", "linux", "firefox", "chatgpt"),
    *("company:apple", "company:google", "company:microsoft", "company:amazon", "company:openai"),
    *("windows", '"iphone"', "sora", "ads", "social media"),
)
# By the number of quotations taken of each subject.
FLOORS = {5: 0.85, 10: 0.85}


class Shown(NamedTuple):
    side: str
    quotation: Quotation

    @property
    def key(self) -> tuple[str, str]:
        return self.quotation.comment.source_id, f"{crc32(self.quotation.text.encode()):08x}"


def in_turns(lists: list[list[Shown]]) -> list[Shown]:
    return list(filter(None, chain.from_iterable(zip_longest(*lists))))


def first_shown(reply: Opinions) -> list[Shown]:
    def of(side: str, groups: list[OpinionGroup]) -> list[Shown]:
        return in_turns([[Shown(side, each) for each in group.quotations] for group in groups])

    return in_turns([of("+", reply.praise), of("-", reply.complaints)])[: max(FLOORS)]


def replies(home: Path) -> Iterator[tuple[str, Opinions]]:
    with techtrends.open(home) as tt:
        tt.opinions("zig")
        for subject in SUBJECTS:
            started = time.process_time()
            reply = tt.opinions(subject, from_="2025-10-01", to="2025-10-31")
            spent = time.process_time() - started
            people = [sum(g.people for g in side) for side in (reply.praise, reply.complaints)]
            print(
                f"{subject:18} {reply.read:5} of {reply.total:5} read, {people}, {spent:.2f} CPU s"
            )
            yield subject, reply


def measure(home: Path) -> bool:
    labels = {(row["query"], row["id"], row["crc"]): row["side"] for row in read_labels(LABELS)}
    verdicts = []
    for subject, reply in list(replies(home)):
        for place, shown in enumerate(first_shown(reply)):
            if (side := labels.get((subject, *shown.key))) is None:
                print("No label:", subject, *shown.key, shown.quotation.text, sep="\t")
            verdicts.append((place, side == shown.side))
    passes = []
    for first, floor in FLOORS.items():
        taken = [is_right for place, is_right in verdicts if place < first]
        print(f"The first {first} of each: {sum(taken)} of {len(taken)} are right")
        passes.append(sum(taken) >= floor * len(taken))
    return all(passes)


if __name__ == "__main__":
    sys.exit(0 if measure(Path(sys.argv[1])) else "Precision is below its floor.")

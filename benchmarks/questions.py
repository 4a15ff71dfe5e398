"""How well `/search` answers plain questions, on a built folder of real posts with some pages.

python -m benchmarks.questions BUILT_FOLDER [tune|test]

The questions are in `questions.toml`. Those that no title of the folder answers are left out.
"""

import random
import re
import sqlite3
import sys
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from techtrends.preprocess.tokens import tokens
from techtrends.store.documents import JOINED
from techtrends.web.app import create_app
from techtrends.workspace import Workspace

PAGES, LEAST_WORDS, RARE_WORDS = 200, 600, 6
# The rare words are chosen from a stretch of this many words, or from the page's middle third.
STRETCH = 60


class Question(NamedTuple):
    text: str
    is_answer: Callable[[str], bool]


def questions(half: str) -> list[Question]:
    def question(text: str, answers: str, unless: str = "(?!)", **_: str) -> Question:
        wanted, unwanted = (re.compile(pattern, re.IGNORECASE) for pattern in (answers, unless))
        return Question(
            text, lambda title: bool(wanted.search(title) and not unwanted.search(title))
        )

    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["questions"]
    return [question(**entry) for entry in listed if entry["half"] == half]


def deep_words(store: sqlite3.Connection) -> Iterator[tuple[str, str, str]]:
    """A page's title, and the rarest words of a stretch in its middle and of its middle third."""
    rows = store.execute(f"SELECT posts.title, extractions.text FROM {JOINED} WHERE is_good")
    pages = [(title, tokens(text)) for title, text in rows]
    holders = Counter(word for _, words in pages for word in set(words))

    def rarest(words: list[str]) -> str:
        # A word that no other page has would make it too easy.
        known = [w for w in dict.fromkeys(words) if w.isascii() and w.isalpha() and holders[w] > 4]
        return " ".join(sorted(known, key=holders.__getitem__)[:RARE_WORDS])

    long = [page for page in pages if len(page[1]) >= LEAST_WORDS]
    for title, words in random.Random(0).sample(long, min(PAGES, len(long))):
        middle, third = len(words) // 2, len(words) // 3
        yield title, rarest(words[middle : middle + STRETCH]), rarest(words[third:-third])


def main(folder: Path, half: str = "tune") -> None:
    client = create_app(Workspace.open(folder)).test_client()
    store = sqlite3.connect(folder / "techtrends.db")
    titles = [title for (title,) in store.execute("SELECT title FROM posts")]

    def search(query: str, **more: object) -> Any:
        return client.get("/search", query_string={"query": query, "limit": 10, **more}).json

    def listed(query: str, **more: object) -> list[str]:
        return [result["title"] for result in search(query, **more)["results"]]

    def reciprocal_rank(question: Question, **more: object) -> float:
        found = enumerate(listed(question.text, **more), 1)
        return next((1 / rank for rank, title in found if question.is_answer(title)), 0)

    asked = [question for question in questions(half) if any(map(question.is_answer, titles))]
    print(f"{len(asked)} questions of the {half} half, on {len(titles):,} posts")
    print(f"mean reciprocal rank at 10: {mean(map(reciprocal_rank, asked)):.3f}")
    dated = mean(reciprocal_rank(question, sort="date") > 0 for question in asked)
    print(f"an answer among the ten newest: {dated:.0%}")
    print(f"matches at the median: {median(search(q.text)['total'] for q in asked):.0f}")
    found = [
        [title in listed(query, limit=5) for query in queries if query]
        for title, *queries in deep_words(store)
    ]
    close, scattered = map(mean, zip(*filter(None, found), strict=True))
    print(f"a page in the top five by its rare words: {close:.0%}; if scattered, {scattered:.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])

"""Spelling correction on seeded typos of title words, beside difflib.

Usage: python -m benchmarks.topic_spelling DATA_FOLDER
"""

import difflib
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from benchmarks.topic_rising import read_posts
from techtrends.analysis.terms.correction import correct
from techtrends.analysis.terms.lexicon import Lexicon

TYPOS = 300


def mistype(word: str, chance: random.Random) -> str:
    at, letter = chance.randrange(1, len(word) - 1), chance.choice(ascii_lowercase)
    head, wrong, tail = word[:at], word[at], word[at + 1 :]
    slips = (tail, letter + tail, letter + wrong + tail, tail[0] + wrong + tail[1:])
    return head + chance.choice(slips)


def main(data: Path) -> None:
    titles, _, vocabulary = read_posts(data)
    uses = np.bincount(titles.words, minlength=len(vocabulary))
    lexicon, chance = Lexicon(vocabulary, uses, lambda *_: titles), random.Random(0)
    known = [word for word in lexicon.starting_with("", 20_000) if word.isalpha()]
    meant = chance.sample([word for word in known[:5000] if len(word) > 5], TYPOS)
    once = [mistype(word, chance) for word in meant]
    twice = [mistype(word, chance) for word in once]
    correctors: dict[str, Callable[[str], str | None]] = {
        "ours": lambda word: correct(word, lexicon),
        "difflib": lambda word: next(iter(difflib.get_close_matches(word, known, 1, 0.8)), None),
    }
    for name, mend in correctors.items():
        for label, typed in (("one slip", once), ("two slips", twice)):
            started = time.process_time()
            right = sum(
                (mend(typo) or typo) == word for typo, word in zip(typed, meant, strict=True)
            )
            each = (time.process_time() - started) / TYPOS * 1000
            print(f"{name:8}{label:10} {right / TYPOS:.0%} mended, {each:.1f} ms a word")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

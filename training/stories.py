"""Makes the stories' background.tsv: how common title words are, and which are names.

Usage: python -m training.stories DATA
"""

import sys
from pathlib import Path

import numpy as np

from techtrends.analysis.stories import background, reading
from techtrends.analysis.stories.words import lay_out
from techtrends.preprocess.tokens import tokens
from training.data import training_titles

WORDS = 5000


def main(data: Path) -> None:
    titles = {title.text for title in training_titles(data).values()}
    vocabulary = sorted({token for title in titles for token in tokens(title)})
    spelling = {reading.word_key(token): reading.plain_base(token) for token in vocabulary}
    words = lay_out([reading.read(title) for title in titles])
    counts = np.bincount(words.term)
    with background.FILE.open("w", encoding="utf-8") as table:
        for term in np.argsort(-counts, kind="stable")[:WORDS]:
            if word := spelling.get(int(words.keys[term])):
                per_million = counts[term] * 1e6 / len(titles)
                table.write(f"{word}\t{per_million:.0f}\t{words.name_share[term]:.1f}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

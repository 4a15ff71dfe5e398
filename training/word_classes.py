"""Word2Vec on titles before 2025: widens the seed terms and writes the shipped word classes.

    python -m training.word_classes DATA

The neighbours it prints were read and chosen from to make analysis/events/data/cues.txt.
"""

import sys
import tomllib
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec
from sklearn.cluster import KMeans

from techtrends.analysis.events.sentences import WORD_CLASSES_FILE
from techtrends.preprocess.tokens import tokens
from training.data import training_titles
from training.events.data import FOLDER

VOCABULARY = 20_000
CLASSES = 250


def print_neighbours(vectors: KeyedVectors) -> None:
    for name, seeds in tomllib.loads((FOLDER / "seeds.toml").read_text("utf-8")).items():
        similar = [vectors.most_similar(seed, topn=22) for seed in seeds if seed in vectors]
        print(f"{name}:", *dict.fromkeys(word for found in similar for word, _ in found))


def write_classes(vectors: KeyedVectors) -> None:
    words = [word for word in vectors.index_to_key if word.isalpha()][:VOCABULARY]
    points = [vectors.get_vector(word, norm=True) for word in words]
    lines: list[list[str]] = [[] for _ in range(CLASSES)]
    for word, line in zip(words, KMeans(CLASSES, random_state=1).fit_predict(points), strict=True):
        lines[line].append(word)
    WORD_CLASSES_FILE.write_text("".join(" ".join(line) + "\n" for line in lines), "utf-8")


if __name__ == "__main__":
    distinct = {title.text.lower() for title in training_titles(Path(sys.argv[1])).values()}
    titles = [tokens(title) for title in sorted(distinct, key=lambda title: title[::-1])]
    model = Word2Vec(titles, vector_size=64, window=4, min_count=8, sg=1, epochs=4, workers=1)
    print_neighbours(model.wv)
    write_classes(model.wv)

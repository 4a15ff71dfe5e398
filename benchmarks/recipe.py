"""The original TechTrends recipe, which build times are compared with.

Stop words and cached stems, gensim TF-IDF, LSI with 300 topics, a dense similarity matrix.
"""

import gzip
import json
import re
import sys
import time
from functools import cache

from gensim.corpora import Dictionary
from gensim.models import LsiModel, TfidfModel
from gensim.parsing.preprocessing import STOPWORDS
from gensim.similarities import MatrixSimilarity
from nltk.stem import PorterStemmer

WORD = re.compile(r"[a-z]{3,}")


def run(paths: list[str]) -> None:
    stem = cache(PorterStemmer().stem)
    texts = []
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for post in map(json.loads, lines):
                words = WORD.findall(f"{post['title']} {post.get('text') or ''}".lower())
                texts.append([stem(word) for word in words if word not in STOPWORDS])
    dictionary = Dictionary(texts)
    dictionary.filter_extremes(no_below=2)
    corpus = [dictionary.doc2bow(text) for text in texts]
    del texts
    tfidf = TfidfModel(corpus)
    lsi = LsiModel(tfidf[corpus], id2word=dictionary, num_topics=300)
    MatrixSimilarity(lsi[tfidf[corpus]], num_features=300)


if __name__ == "__main__":
    started = time.perf_counter()
    run(sys.argv[1:])
    print(f"original recipe: {time.perf_counter() - started:.0f} s")

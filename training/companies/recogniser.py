"""Counts the word lists and fits the recogniser.

It needs no labels. Names that can only be companies are the positive examples, and other
capitalised words are the negative ones.
"""

import gzip
import math
import random
from collections import Counter, defaultdict
from itertools import pairwise

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.base import DATA, shipped_companies
from techtrends.analysis.companies.names import NameIndex
from techtrends.analysis.companies.recogniser import Recogniser, nearby_words
from techtrends.analysis.companies.words import Line
from techtrends.preprocess.words import STOP_WORDS

# Without a cap, the recogniser would learn what follows "Google".
MOST_PER_COMPANY = 600
NEGATIVE_SHARE = 0.12
WORDS_PER_SECTOR = 120


def _write(name: str, entries: set[str]) -> None:
    packed = gzip.compress("\n".join(sorted(entries)).encode(), mtime=0)
    (DATA / f"{name}.txt.gz").write_bytes(packed)


def write_word_lists(texts: list[str]) -> None:
    lower: Counter[str] = Counter()
    named: Counter[str] = Counter()
    anywhere: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    for line in map(Line, texts):
        content = [word for word in line.words if word.isalnum() and word not in STOP_WORDS]
        anywhere.update(content)
        pairs.update(map(" ".join, pairwise(content)))
        if line.is_sentence_case:
            for position, word in enumerate(line.words):
                if not line.starts_sentence(position):
                    (lower if line.written[position].islower() else named)[word] += 1
    common = {w for w, count in lower.items() if count >= 2 and count >= named[w] / 3}
    common = {word for word in common if word.isalpha()} | STOP_WORDS
    _write("common_words", common)
    _write("famous_names", {w for w, n in anywhere.items() if n >= 6} - common)
    _write("frequent_words", {w for w, n in anywhere.items() if n >= 150} | STOP_WORDS)
    _write("rare_words", {w for w, n in anywhere.items() if 2 <= n < 6} - common)
    _write("phrases", {pair for pair, count in pairs.items() if count >= 4})


def linear_weights(rows: list[list[str]], labels: list[bool], strength: float) -> dict[str, float]:
    vectorizer = CountVectorizer(analyzer=list, min_df=8, binary=True)
    model = LogisticRegression(C=strength, solver="liblinear", random_state=0)
    model.fit(vectorizer.fit_transform(rows), labels)
    weights = zip(vectorizer.get_feature_names_out(), model.coef_[0], strict=True)
    return {name: round(float(weight), 2) for name, weight in weights if abs(weight) >= 0.15}


def sector_words(by_sector: dict[str, Counter[str]], everywhere: Counter[str]) -> dict[str, str]:
    """The words most typical of titles about each sector's companies."""
    chosen = {}
    for sector, counts in by_sector.items():
        scale = everywhere.total() / counts.total()
        lift = {w: n * scale / everywhere[w] for w, n in counts.items() if n >= 5 and len(w) > 2}
        typical = [word for word in lift if lift[word] >= 6 and word.isalpha()]
        typical.sort(key=lambda word: (-counts[word] * math.log(lift[word]), word))
        chosen[sector] = " ".join(sorted(typical[:WORDS_PER_SECTOR]))
    return chosen


def fit(texts: list[str]) -> dict[str, object]:
    index = NameIndex(shipped_companies())
    recogniser = Recogniser({}, {})
    chance = random.Random(0)
    chance.shuffle(texts)
    slots, subjects, labels = [], [], []
    used: Counter[str] = Counter()
    everywhere: Counter[str] = Counter()
    by_sector: dict[str, Counter[str]] = defaultdict(Counter)
    for line in map(Line, texts):
        everywhere.update(set(line.words))
        examples, taken = [], set()
        for first, last, (name, *_) in index.candidates(line):
            taken.update(range(first, last))
            if name.company and name.grade == "distinct":
                used[name.company.id] += 1
                if used[name.company.id] <= MOST_PER_COMPANY:
                    examples.append((first, last, name.company.sector))
        others = [
            position
            for position, word in enumerate(line.words)
            if line.is_capitalised(position) and position not in taken and word not in STOP_WORDS
        ]
        if others and chance.random() < NEGATIVE_SHARE:
            names = [at for at in others if line.words[at] not in lexicon.common_words()]
            position = chance.choice(names if names and chance.random() < 0.7 else others)
            examples.append((position, position + 1, None))
        plain = {word for at, word in enumerate(line.words) if at not in taken}
        for first, last, sector in examples:
            slots.append(recogniser.slot_features(line, first, last))
            subjects.append(sorted(nearby_words(line, first, last) & plain))
            labels.append(sector is not None)
            if sector:
                by_sector[sector].update(plain)
    print(f"{sum(labels)} companies among {len(labels)} examples")
    return {
        "slot": linear_weights(slots, labels, 0.3),
        "subject": linear_weights(subjects, labels, 0.1),
        "sectors": sector_words(by_sector, everywhere),
    }

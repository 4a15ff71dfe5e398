"""Sorts ordinary words into kinds, by their neighbours and months in titles before 2025.

python -m training.word_kinds DATA
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from textwrap import fill

from techtrends.analysis.companies.lexicon import common_words
from techtrends.analysis.terms.naming import KINDS, KINDS_FILE
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import STOP_WORDS
from training.data import Title, training_titles

LEAST_USES = 8
# The words just before and just after a word that tell what it is. "" is a title's end.
BEFORE = {
    "noun": "a an the of in on for with from about over after by at your my its their our new",
    "verb": "to will can should could may must i we you they don't can't won't not",
    "state": "is are was were be been has have had got gets found too so",
}
AFTER = {
    "head": " of in on for with from and at by is are was has have as to after that",
    "object": "a an the its your my his her their it you me us off up out",
}


def uses_of(titles: Iterable[Title]) -> dict[str, dict[str, float]]:
    """For each ordinary word, the share of its uses with each kind of neighbour, and in its two
    busiest months."""
    before, after = (
        {word: name for name, words in side.items() for word in words.split(" ")}
        for side in (BEFORE, AFTER)
    )
    counts: dict[str, Counter[str | None]] = defaultdict(Counter)
    ordinary = common_words() - STOP_WORDS
    months: dict[str, Counter[str]] = defaultdict(Counter)
    for text, month in {title.text: title.time[:7] for title in titles}.items():
        words = ["", *tokens(text), ""]
        for previous, word, following in zip(words, words[1:], words[2:], strict=False):
            if word in ordinary:
                counts[word].update(["uses", before.get(previous), after.get(following)])
                months[word][month] += 1
    for word, found in counts.items():
        found["burst"] = sum(uses for _, uses in months[word].most_common(2))
    return {
        word: {name: found[name] / found["uses"] for name in (*BEFORE, *AFTER, "burst")}
        for word, found in counts.items()
        if found["uses"] >= LEAST_USES
    }


def kind_of(word: str, shares: dict[str, dict[str, float]]) -> str:
    own = shares[word]
    stems: tuple[str, ...] = (word[:-1], word[:-2], f"{word[:-3]}y") if word.endswith("s") else ()
    stems += (word[:-3], f"{word[:-3]}e", word[:-4]) if word.endswith("ing") else ()
    is_inflected = any(shares[stem]["verb"] >= 0.05 for stem in stems if stem in shares)
    is_participle = word.endswith("ed") and not word.endswith("eed") and len(word) > 4
    if own["burst"] >= 0.4 and not (is_participle or is_inflected) and own["verb"] < 0.2:
        return "subject"
    if (
        own["verb"] >= max(0.2, 10 * own["noun"])
        or (is_inflected and own["noun"] < 0.025 and not word.endswith("ing"))
        or own["state"] >= max(0.1, own["noun"])
        or (is_participle and own["noun"] < 0.1)
        or (own["object"] >= 0.1 and own["head"] < 0.3 and own["noun"] < 0.1)
        or (own["object"] >= 0.15 and own["noun"] < 0.025)
    ):
        return "verb"
    if is_participle or own["head"] < 0.18:
        return "modifier"
    return "noun_or_verb" if is_inflected or own["verb"] >= 0.15 else "noun"


if __name__ == "__main__":
    found = uses_of(training_titles(Path(sys.argv[1])).values())
    lists = {
        kind: fill(" ".join(word for word in sorted(found) if kind_of(word, found) == kind), 100)
        for kind in KINDS
    }
    KINDS_FILE.write_text("".join(f'{k} = """\n{v}\n"""\n' for k, v in lists.items()), "utf-8")

"""What a report says that sets its event apart: the forum, the matter, the round, the version."""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise, product
from pathlib import Path

from techtrends.analysis.companies.lexicon import common_words
from techtrends.analysis.events.names import makers
from techtrends.analysis.events.sentences import word_set
from techtrends.preprocess.words import model_words

Traits = dict[str, set[str]]

# These tell the members of a line of products apart, but every line has them.
TIERS = word_set("pro air mini max ultra plus lite nano")

_FILE = Path(__file__).with_name("traits.txt")
_WORD = re.compile(r"(?:[a-z]\.){2,}|\w+(?:-\w+)?")
_NAME_AND_NEXT = re.compile(r"\b([a-z]?[A-Z]\w+)[ ‑-](?=([A-Z]\w*|\d+(?:\.\d+)*\w*))")
_VERSION = re.compile(r"(?<![\d.,])\d{1,2}(?:\.\d+)*(?![\d,])")


@cache
def _listed() -> dict[tuple[str, str], list[tuple[str, str]]]:
    listed = defaultdict(list)
    for line in _FILE.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            events, trait, value, *words = line.split()
            for event_and_word in product(events.split(","), words):
                listed[event_and_word].append((trait, value))
    return dict(listed)


def traits_of(event: str, text: str) -> Traits:
    """`text` is in lower case, and without its figures."""
    found: Traits = defaultdict(set)
    words = ["^", *(word.replace(".", "") for word in _WORD.findall(text))]
    for word in (*words, *map("_".join, pairwise(words))):
        for trait, value in _listed().get((event, word), ()):
            found[trait].add(f"{value}/")
    for version in _VERSION.findall(text) if event == "launch" else ():
        found["version"].add(f"{version.removesuffix('.0')}/")
    return dict(found)


def variants_of(sentence: str, words: frozenset[str]) -> Traits:
    """For each name of a line of products, those of `words` that follow it in a longer name."""
    found: Traits = defaultdict(set)
    for line, variant in _NAME_AND_NEXT.findall(sentence):
        is_name = line.lower() not in common_words() and not words.isdisjoint(model_words(line))
        if is_name or line.lower() in makers():
            found[line.lower()] |= words.intersection(model_words(variant))
    return {line: variants for line, variants in found.items() if variants}


def differences(one: Traits, other: Traits) -> set[str]:
    """The traits that both have, with values that cannot mean the same."""
    return {
        trait
        for trait in one.keys() & other.keys()
        if not any(a.startswith(b) or b.startswith(a) for a, b in product(one[trait], other[trait]))
    }


def agree(one: Traits, other: Traits) -> bool:
    return bool(one.keys() & other.keys()) and not differences(one, other)

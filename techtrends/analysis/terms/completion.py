"""Completes the last word of a query."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from techtrends.analysis.terms.lexicon import Lexicon
from techtrends.analysis.topics.tagger import Topics
from techtrends.preprocess.tokens import fold, tokens

Kind = Literal["word", "phrase", "topic", "company"]
# Gives the id, name and post count of at most so many companies that begin with a prefix.
CompanyFinder = Callable[[str, int], Iterable[tuple[str, str, int]]]

_BREAK = re.compile(r'[\s(),;"“”„]')
_QUOTE = re.compile(r'["“”„]')
_LEAST_PHRASE_USES = 2


@dataclass
class Completion:
    query: str
    label: str
    kind: Kind


def complete(
    query: str, lexicon: Lexicon, topics: Topics, companies: CompanyFinder, limit: int
) -> list[Completion]:
    typed = _BREAK.split(query)[-1].removeprefix("-")
    head = query[: len(query) - len(typed)]
    field, colon, value = typed.partition(":")
    if colon:
        if fold(field) == "topic":
            return _topics(head, value, lexicon, topics)[:limit]
        return _companies(head, value, companies, limit) if fold(field) == "company" else []
    if len(_QUOTE.findall(head)) % 2:
        return _from_titles(head, typed, lexicon, limit, closing='"')
    named = []
    # A name of two words replaces both: "hugging fa" and "fa" are tried in turn.
    for start in _name_starts(head) if typed else ():
        named += _topics(query[:start], query[start:], lexicon, topics)[: 1 + limit // 5]
        named += _companies(query[:start], query[start:], companies, 1 + limit // 5)
    words = _from_titles(head, typed, lexicon, limit, closing="")
    lead = max(1, limit - min(len(named), limit // 2))
    return [*words[:lead], *named, *words[lead:]][:limit]


def _name_starts(head: str) -> list[int]:
    previous = _BREAK.split(head[:-1])[-1].removeprefix("-") if head.endswith(" ") else ""
    return [len(head) - len(previous) - 1, len(head)] if previous else [len(head)]


def _topics(head: str, prefix: str, lexicon: Lexicon, topics: Topics) -> list[Completion]:
    """The topic named exactly so, then those with the commonest names."""
    prefix, exact = fold(prefix), topics.resolve(prefix)
    names = [
        name
        for name in topics.names
        if fold(name.spelling).startswith(prefix) or name.topic.id.startswith(prefix)
    ]
    names.sort(key=lambda name: (name.topic.id != exact, -min(map(lexicon.count, name.words))))
    found = {name.topic.id: name.topic.name for name in names}
    return [Completion(f"{head}topic:{key}", name, "topic") for key, name in found.items()]


def _companies(head: str, prefix: str, companies: CompanyFinder, limit: int) -> list[Completion]:
    found = companies(prefix, limit)
    return [Completion(f"{head}company:{key}", name, "company") for key, name, _ in found]


def _from_titles(
    head: str, typed: str, lexicon: Lexicon, limit: int, closing: str
) -> list[Completion]:
    # Titles are split at hyphens, so "gpt-" goes on like "gpt ".
    joined, hyphen, prefix = typed.rpartition("-")
    head, prefix = head + joined + hyphen, fold(prefix)
    previous = _BREAK.split(head.rstrip(" "))[-1]
    found: dict[str, Completion] = {}

    def offer(ending: str, label: str, kind: Kind) -> None:
        found.setdefault(ending, Completion(head + ending + closing, label, kind))

    if ":" not in previous and previous != "OR" and (before := tokens(previous)):
        for word in lexicon.following(before[-1], prefix, limit, least=1):
            offer(word, f"{previous}{'' if hyphen else ' '}{word}", "phrase")
    words = lexicon.starting_with(prefix, limit) if prefix and not (hyphen and found) else []
    if words and not found:
        offer(words[0], words[0], "word")
        for after in lexicon.following(words[0], "", 1 + limit // 5, _LEAST_PHRASE_USES):
            offer(f"{words[0]} {after}", f"{words[0]} {after}", "phrase")
    for word in words:
        offer(word, word, "word")
    return list(found.values())[:limit]

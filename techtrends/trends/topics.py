"""Finds the topics that a title or a page is about."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from techtrends.preprocess.tokens import fold, spans, tokens
from techtrends.trends.senses import Use, rule_score
from techtrends.trends.topic_file import SHIPPED_TOPICS, Phrase, Topic, phrase, read_topics

# Raise this when tagging changes, so that indexes are made again.
_TAGGER_VERSION = 1


class Name(NamedTuple):
    topic: Topic
    spelling: str
    words: Phrase
    is_ambiguous: bool


class Topics:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self.by_id = {topic.id: topic for topic in topics}
        self._names_by_first_word: dict[str, list[Name]] = {}
        self._ids: dict[Phrase, str] = {}
        for topic in topics:
            ambiguous = {phrase(spelling): spelling for spelling in topic.ambiguous}
            for words, spelling in ({phrase(n): n for n in topic.names} | ambiguous).items():
                name = Name(topic, spelling, words, words in ambiguous)
                self._names_by_first_word.setdefault(words[0], []).append(name)
                self._ids.setdefault(words, topic.id)
        self._ids |= {phrase(topic.name): topic.id for topic in topics}
        self._ids |= {phrase(topic.id): topic.id for topic in topics}
        self._first_words = frozenset(self._names_by_first_word)

    @cached_property
    def digest(self) -> str:
        """Changes whenever `tag` might answer differently."""
        described = repr((_TAGGER_VERSION, sorted(map(repr, self.by_id.values()))))
        return hashlib.sha256(described.encode()).hexdigest()[:16]

    def resolve(self, typed: str) -> str | None:
        """The id of the topic with this id, name or alias."""
        return fold(typed) if fold(typed) in self.by_id else self._ids.get(phrase(typed))

    def ambiguous(self, word: str) -> Topic | None:
        """The topic that `word` names in only one of its senses."""
        words = phrase(word)
        names = self._names_by_first_word.get(words[0], []) if words else []
        return next((n.topic for n in names if n.is_ambiguous and n.words == words), None)

    def tag(self, text: str, site: str | None = None) -> set[str]:
        words = tokens(text)
        if self._first_words.isdisjoint(words):
            return set()
        found = set()
        doubtful = set()
        for name, _ in self._names_in(words):
            (doubtful if name.is_ambiguous else found).add(name.topic.id)
        if doubtful - found:
            located = list(spans(text))
            for name, first in self._names_in([span.token for span in located]):
                end = first + len(name.words)
                low = max(0, first - 15)
                use = Use(text, located[low : end + 15], first - low, end - low, site)
                if name.topic.id not in found and rule_score(name.topic, name.spelling, use) > 0:
                    found.add(name.topic.id)
        return found

    def _names_in(self, words: list[str]) -> Iterator[tuple[Name, int]]:
        for place, word in enumerate(words):
            for name in self._names_by_first_word.get(word, ()):
                if _stands_at(name.words, words, place) and not _is_excepted(name, words, place):
                    yield name, place


def _stands_at(wanted: Phrase, words: list[str], place: int) -> bool:
    return place >= 0 and tuple(words[place : place + len(wanted)]) == wanted


def _is_excepted(name: Name, words: list[str], place: int) -> bool:
    return any(
        _stands_at(exception, words, place - offset)
        for exception in name.topic.exceptions
        for offset, word in enumerate(exception)
        if word == name.words[0]
    )


def load_topics(path: Path | None) -> Topics:
    """The operator's topics, or the shipped technologies where `path` is None."""
    return Topics(read_topics(path or SHIPPED_TOPICS))

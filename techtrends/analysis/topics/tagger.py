"""Finds the topics that a title or a page is about."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from techtrends.analysis.topics import senses
from techtrends.analysis.topics.topic_file import (
    SHIPPED_TOPICS,
    Phrase,
    Topic,
    parse_topics,
    phrase,
    read_topic_file,
)
from techtrends.preprocess.sentences import sentences
from techtrends.preprocess.tokens import fold, spans, tokens
from techtrends.versions import VERSIONS

_LONGEST_TITLE = 300
_SENTENCE_REACH = 100
_SENTENCES_JUDGED = 6
# A page has many chances to be misread, so one sentence decides only when it is this clear.
_CLEAR_SCORE = 2.0
# Formulas, lists and initials are full of lone letters.
_CLEAR_LETTER_SCORE = 3.0


@dataclass
class ListedTopic:
    id: str
    name: str
    aliases: tuple[str, ...]
    ambiguous: tuple[str, ...]
    query: str


class TopicName:
    """One way to write a topic."""

    def __init__(self, topic: Topic, spelling: str) -> None:
        self.topic = topic
        self.spelling = spelling
        self.words = phrase(spelling)
        self.is_ambiguous = spelling in topic.ambiguous
        # The excepted phrases, by where they start and end relative to the name.
        self._exceptions: dict[tuple[int, int], set[Phrase]] = {}
        for exception in topic.exceptions:
            for offset, word in enumerate(exception):
                if word == self.words[0]:
                    reach = (-offset, len(exception) - offset)
                    self._exceptions.setdefault(reach, set()).add(exception)

    def stands_at(self, words: Phrase, place: int) -> bool:
        if words[place : place + len(self.words)] != self.words:
            return False
        for (start, end), exceptions in self._exceptions.items():
            if words[max(0, place + start) : place + end] in exceptions:
                return False
        return True

    def uses(self, sentence: str, site: str | None) -> Iterator[senses.Use]:
        located = list(spans(sentence))
        words = tuple([span.token for span in located])
        for place, word in enumerate(words):
            if word == self.words[0] and self.stands_at(words, place):
                use = senses.Use(sentence, located, place, place + len(self.words), site)
                if not senses.is_mere_letter(use):
                    yield use

    def is_meant(self, text: str, site: str | None) -> bool:
        if len(text) <= _LONGEST_TITLE:
            return max(self._scores(text, site), default=0) > 0
        scores = [
            score
            for sentence in islice(self._sentences(text), _SENTENCES_JUDGED)
            for score in self._scores(sentence, site)
        ]
        if len(self.spelling) == 1:
            return max(scores, default=0) > _CLEAR_LETTER_SCORE
        return sum(scores) > 0 or max(scores, default=0) > _CLEAR_SCORE

    def _scores(self, sentence: str, site: str | None) -> list[float]:
        return [senses.score(self.topic, self.spelling, use) for use in self.uses(sentence, site)]

    @cached_property
    def _as_usually_written(self) -> re.Pattern[str]:
        forms = "|".join(map(re.escape, sorted({self.spelling, self.spelling.capitalize()})))
        return re.compile(rf"(?:{forms})(?![\w+#])")

    def _sentences(self, text: str) -> Iterator[str]:
        """Prose keeps a name's capitals, which spares judging every "go" of a page."""
        for match in self._as_usually_written.finditer(text):
            start, end = match.span()
            if not text[start - 1 : start].isalnum():
                first = max(0, start - _SENTENCE_REACH)
                around = sentences(text[first : end + _SENTENCE_REACH])
                yield [sentence for sentence, offset in around if first + offset <= start][-1]


class Topics:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self.by_id = {topic.id: topic for topic in topics}
        # An ambiguous spelling comes last, so that it replaces a name with the same words.
        self.names = [
            TopicName(topic, spelling)
            for topic in topics
            for spelling in {phrase(n): n for n in (*topic.names, *topic.ambiguous)}.values()
        ]
        self._names_by_first_word: dict[str, list[TopicName]] = {}
        for name in self.names:
            self._names_by_first_word.setdefault(name.words[0], []).append(name)
        self._first_words = frozenset(self._names_by_first_word)
        self._ids = (
            {name.words: name.topic.id for name in reversed(self.names)}
            | {phrase(topic.name): topic.id for topic in topics}
            | {phrase(topic.id): topic.id for topic in topics}
        )

    @cached_property
    def digest(self) -> str:
        """Changes whenever `tag` might answer differently."""
        described = repr((VERSIONS["topics"], sorted(map(repr, self.by_id.values()))))
        return hashlib.sha256(described.encode() + senses.SENSE_MODEL.read_bytes()).hexdigest()[:16]

    def listed(self) -> list[ListedTopic]:
        return [
            ListedTopic(topic.id, topic.name, topic.aliases, topic.ambiguous, f"topic:{topic.id}")
            for topic in self.by_id.values()
        ]

    def resolve(self, typed: str) -> str | None:
        """The id of the topic with this id, name or alias."""
        return fold(typed) if fold(typed) in self.by_id else self._ids.get(phrase(typed))

    def tag(self, text: str, site: str | None = None) -> set[str]:
        """The ids of the topics named in one title or one page."""
        words = tokens(text)
        if self._first_words.isdisjoint(words):
            return set()
        names = self.names_in(tuple(words))
        found = {name.topic.id for name in names if not name.is_ambiguous}
        for name in names:
            if name.topic.id not in found and name.is_meant(text, site):
                found.add(name.topic.id)
        return found

    def overlap(self, one: str, other: str) -> bool:
        """Whether a name of either topic names both, as "Ruby on Rails" does."""
        written = (name.words for name in self.names if name.topic.id in (one, other))
        return any({one, other} <= {n.topic.id for n in self.names_in(words)} for words in written)

    def names_in(self, words: Phrase) -> set[TopicName]:
        """The names that occur, whatever their sense."""
        return {
            name
            for place, word in enumerate(words)
            if word in self._first_words
            for name in self._names_by_first_word[word]
            if name.stands_at(words, place)
        }


def load_topics(path: Path | None) -> Topics:
    """The operator's topics, or the shipped technologies where `path` is None."""
    return topics_in(read_topic_file(path or SHIPPED_TOPICS))


@lru_cache(maxsize=2)
def topics_in(text: str) -> Topics:
    return Topics(parse_topics(text))

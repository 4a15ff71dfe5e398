"""Finds the sentences of a comment that judge a subject."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from techtrends.analysis.opinions.clarity import clarity, features, is_asserted
from techtrends.analysis.opinions.constructions import appraisals
from techtrends.analysis.opinions.lexicon import GENERAL
from techtrends.analysis.opinions.prose import own_sentences
from techtrends.analysis.opinions.word_row import WordRow, plain_words
from techtrends.preprocess.tokens import fold

LEAST_CLARITY = 0.6
# In characters. A longer sentence makes no quotation, and these bound the work on one comment.
_LONGEST_SENTENCE, _LONGEST_TEXT = 320, 6000
_MOST_SENTENCES = 8

Span = tuple[int, int]


class Judgement(NamedTuple):
    sentence: str
    is_praise: bool
    aspect: str
    # Where the sentence names the subject, and where it judges it.
    name: Span
    judging: Span
    features: list[str]

    @property
    def clarity(self) -> float:
        return clarity(self.features)


class OpinionReader:
    def __init__(self, names: Iterable[str]) -> None:
        """Given the subject's names, as they are written."""
        self._names = {words for name in names if (words := plain_words(name))}
        sought = sorted({max(words, key=len) for words in self._names})
        self._named = re.compile("|".join(map(_alone, sought)) or "(?!)")

    def read(self, text: str) -> list[Judgement]:
        """The clear ones."""
        return [each for each in self.candidates(text) if each.clarity >= LEAST_CLARITY]

    def candidates(self, text: str) -> Iterator[Judgement]:
        """One for each sentence at most."""
        naming = (
            pair for pair in own_sentences(text[:_LONGEST_TEXT]) if self._is_quotable(pair[0])
        )
        for sentence, following in islice(naming, _MOST_SENTENCES):
            row = WordRow(sentence, self._names)
            found = [each for each in appraisals(row) if is_asserted(row, each, following)]
            if found:
                # Of "great, but slow", the second is the point.
                sign = found[-1].predicate.sign
                agreeing = [each for each in found if each.predicate.sign == sign]
                chosen = min(agreeing, key=lambda each: each.predicate.aspect == GENERAL)
                name, judging = chosen.reference.name, chosen.predicate.judging
                yield Judgement(
                    sentence,
                    sign > 0,
                    chosen.predicate.aspect,
                    row.span(name, name + 1),
                    row.span(judging.start, judging.end),
                    features(row, agreeing[0]),
                )

    def _is_quotable(self, sentence: str) -> bool:
        return len(sentence) <= _LONGEST_SENTENCE and self._named.search(fold(sentence)) is not None


def _alone(word: str) -> str:
    """A pattern that starts with plain text is quickest."""
    escaped = re.escape(word)
    return (
        f"{escaped}(?<![a-z]{escaped})(?![a-z])" if word.isascii() and word.isalpha() else escaped
    )

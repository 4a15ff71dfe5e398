"""Finds the sentences of a comment that judge a subject."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from techtrends.analysis.opinions.assertion import as_asserted
from techtrends.analysis.opinions.clarity import clarity, features
from techtrends.analysis.opinions.constructions import appraisals
from techtrends.analysis.opinions.lexicon import GENERAL, Phrase
from techtrends.analysis.opinions.prose import own_sentences
from techtrends.analysis.opinions.references import is_accessory
from techtrends.analysis.opinions.word_row import Span, WordRow, plain_words
from techtrends.preprocess.tokens import fold, token_pattern, tokens

LEAST_CLARITY = 0.8
# In characters. A longer sentence makes no quotation, and these bound the work on one comment.
_LONGEST_QUOTATION, _LONGEST_TEXT = 320, 6000
_MOST_SENTENCES = 8
# What stands beside the name in most judgements, the commonest first, and for neither side alone.
_CUES = (
    "_ is",
    "_ are",
    "_ has",
    "love _",
    "hate _",
    "_ was",
    "like _",
    "with _",
    "_ works",
    "_ sucks",
)
_NAMES_CUED = 3
_GOES_ON = re.compile(r"\s+(?:It|Its|They|(?:I )?(?:\w+ )?(?:[Ll]ove|[Hh]ate) it)\b")


class Judgement(NamedTuple):
    # With the next one, if that says "it".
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
    def __init__(self, names: Sequence[str], is_company: bool = False) -> None:
        """Given the subject's names, as they are written, the usual one first."""
        self._is_company = is_company
        self._tokens = [words for name in names if (words := tuple(tokens(name)))]
        spelt = dict.fromkeys(filter(None, map(plain_words, names)))
        self._names = sorted(spelt, key=len, reverse=True)
        sought = sorted({max(words, key=len) for words in self._names})
        self._named = re.compile("|".join(map(token_pattern, sought)) or "(?!)")

    def likely_phrases(self) -> list[list[Phrase]]:
        """Tokens by which an index can find the comments that are most worth reading."""
        names = [
            name
            for name in dict.fromkeys(self._tokens)
            if not any(name[:size] in self._tokens for size in range(1, len(name)))
        ]
        return [
            [tuple(cue.replace("_", " ".join(name)).split()) for name in names[:_NAMES_CUED]]
            for cue in _CUES
        ]

    def read(self, text: str) -> list[Judgement]:
        """The clear ones."""
        return [each for each in self.candidates(text) if each.clarity >= LEAST_CLARITY]

    def candidates(self, text: str) -> Iterator[Judgement]:
        """One for each sentence at most."""
        naming = own_sentences(text[:_LONGEST_TEXT], lambda part: self._named.search(fold(part)))
        for sentence, sequel, ends_paragraph in islice(naming, _MOST_SENTENCES):
            found = self._judged(sentence, sequel)
            if not (found or ends_paragraph) and _GOES_ON.match(sequel):
                found = self._judged(sentence + sequel, "")
            if found:
                yield found

    def _judged(self, sentence: str, sequel: str) -> Judgement | None:
        if len(sentence) > _LONGEST_QUOTATION:
            return None
        row = WordRow(sentence, self._names)
        found = [
            own
            for each in appraisals(row)
            # A company makes its own drivers, and gives its own support.
            if self._is_company or not is_accessory(row, each.reference)
            if (own := as_asserted(row, each, sequel))
        ]
        if not found:
            return None
        # Of "great, but slow", the second is the point.
        sign = found[-1].predicate.sign
        agreeing = [each for each in found if each.predicate.sign == sign]
        (reference, predicate, *_) = min(
            agreeing, key=lambda each: each.predicate.aspect == GENERAL
        )
        name = row.span(reference.name, reference.name + 1)
        judging = row.span(predicate.judging.start, predicate.judging.end)
        evidence = features(row, agreeing[0])
        return Judgement(sentence, sign > 0, predicate.aspect, name, judging, evidence)

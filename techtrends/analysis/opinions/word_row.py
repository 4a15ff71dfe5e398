"""A sentence as a row of words, in which the lexicon's phrases can be looked up."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from techtrends.analysis.opinions.lexicon import Gloss, Phrase, lexicon
from techtrends.preprocess.tokens import fold, pieces

# Stands for any name of the subject. Other words are in lower case.
SUBJECT = "SUBJECT"
EDGE = "EDGE"
_CONTRACTIONS = {
    "can't": ("can", "not"),
    "cannot": ("can", "not"),
    "won't": ("will", "not"),
    "ain't": ("is", "not"),
    "im": ("i", "am"),
    "ive": ("i", "have"),
    **{
        f"{verb}{ending}": (verb, "not")
        for verb in ("is", "are", "was", "were", "do", "does", "did", "has", "have", "had", "could")
        for ending in ("n't", "nt")
    },
    **{f"{verb}n't": (verb, "not") for verb in ("would", "should")},
    **{
        f"{pronoun}'{short}": (pronoun, long)
        for pronoun in ("i", "we", "you", "they", "it")
        for short, long in (("m", "am"), ("re", "are"), ("ve", "have"), ("d", "would"))
    },
}

_FOOTNOTE = re.compile(r"\[\d\d?\]")

Span = tuple[int, int]


class Lexeme(NamedTuple):
    """A phrase of the lexicon, by the places of its words."""

    kind: str
    start: int
    end: int
    gloss: Gloss


class WordRow:
    def __init__(self, text: str, names: Collection[Phrase] = ()) -> None:
        """Of names that begin alike, the longer must come first."""
        self.text, self._lexicon = text, lexicon()
        words, self._spans = _located(text)
        for name in names:
            for place in _places(name, words):
                end = place + len(name)
                words[place:end], self._spans[place:end] = [SUBJECT], [self.span(place, end)]
        self.words = tuple(words)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else EDGE

    def span(self, start: int, end: int) -> Span:
        """Of some words, in characters."""
        return self._spans[start][0], self._spans[end - 1][1]

    def written(self, place: int) -> str:
        return self.text[slice(*self._spans[place])] if self[place] != EDGE else ""

    def is_joined(self, place: int) -> bool:
        """Whether a hyphen ties this word to the one before."""
        return 0 < place < len(self) and self.text[self._spans[place][0] - 1] == "-"

    def is_mark(self, place: int) -> bool:
        word = self[place]
        return word == EDGE or not (word[-1].isalnum() or word[0].isalnum())

    def at(self, place: int, *kinds: str) -> Lexeme | None:
        """The longest phrase of these kinds that begins here; of equals, the earlier kind's."""
        best = None
        if lengths := self._lexicon.beginning.get(self[place]):
            for kind in kinds:
                for length in lengths.get(kind, ()):
                    best = self._longer(best, kind, place, place + length)
        return best

    def before(self, place: int, *kinds: str) -> Lexeme | None:
        """The longest that ends here."""
        best = None
        if lengths := self._lexicon.ending.get(self[place - 1]):
            for kind in kinds:
                for length in lengths.get(kind, ()):
                    best = self._longer(best, kind, place - length, place)
        return best

    def _longer(self, best: Lexeme | None, kind: str, start: int, end: int) -> Lexeme | None:
        if start < 0 or end > len(self.words) or (best and best.end - best.start >= end - start):
            return best
        gloss = self._lexicon.glosses[kind].get(self.words[start:end])
        return Lexeme(kind, start, end, gloss) if gloss else best

    def within(self, start: int, end: int, *kinds: str) -> Iterator[Lexeme]:
        place, end = max(start, 0), min(end, len(self.words))
        while place < end:
            if found := self.at(place, *kinds):
                yield found
            place = found.end if found else place + 1

    def has(self, start: int, end: int, *kinds: str) -> bool:
        return any(self.within(start, end, *kinds))

    def past(self, place: int, *kinds: str) -> int:
        """The place after any phrases of these kinds."""
        while found := self.at(place, *kinds):
            place = found.end
        return place


def plain_words(text: str) -> Phrase:
    """A name, as it is sought among a sentence's words."""
    return tuple(_located(text)[0])


def _located(text: str) -> tuple[list[str], list[Span]]:
    """Without footnotes, the marks of emphasis, and the hyphens inside words."""
    text = _FOOTNOTE.sub(lambda found: " " * len(found[0]), text)
    words, spans, end = [], [], 0
    for piece in pieces(text):
        start = text.index(piece, end)
        end = start + len(piece)
        is_hyphen = piece == "-" and text[start - 1 : start].strip() and text[end : end + 1].strip()
        if not (is_hyphen or piece in "*_") and (folded := fold(piece)):
            for word in _CONTRACTIONS.get(folded) or (folded,):
                words.append(word)
                spans.append((start, end))
    return words, spans


def _places(name: Phrase, words: list[str]) -> Iterator[int]:
    """From the last to the first, so that the words may change meanwhile."""
    if name[0] in words:
        for place in reversed(range(len(words))):
            if words[place] == name[0] and tuple(words[place : place + len(name)]) == name:
                yield place

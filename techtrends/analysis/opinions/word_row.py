"""A sentence as a row of words, in which the lexicon's phrases can be looked up."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from techtrends.analysis.opinions.lexicon import Gloss, Phrase, lexicon
from techtrends.preprocess.tokens import fold, pieces

# Stands for any name of the subject. Other words are in lower case.
SUBJECT = "SUBJECT"
EDGE = "EDGE"
_LONGEST_PHRASE = 6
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


class _Word(NamedTuple):
    folded: str
    start: int
    end: int


class Lexeme(NamedTuple):
    """A phrase of the lexicon, by the places of its words."""

    kind: str
    start: int
    end: int
    gloss: Gloss


class WordRow:
    def __init__(self, text: str, names: Collection[Phrase] = ()) -> None:
        self.text = text
        self._located = list(_with_subject(list(_words(text)), names))
        self.words = tuple([word.folded for word in self._located])
        self._lexicon = lexicon()

    def __getitem__(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else EDGE

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Of some words, in characters."""
        return self._located[start].start, self._located[end - 1].end

    def written(self, place: int) -> str:
        return self.text[slice(*self.span(place, place + 1))] if self[place] != EDGE else ""

    def is_joined(self, place: int) -> bool:
        """Whether a hyphen ties this word to the one before."""
        return 0 < place < len(self.words) and self.text[self._located[place].start - 1] == "-"

    def is_mark(self, place: int) -> bool:
        return self[place] == EDGE or not (self[place][-1].isalnum() or self[place][0].isalnum())

    def at(self, place: int, *kinds: str) -> Lexeme | None:
        """The longest phrase of these kinds that begins here."""
        best, word = None, self[place]
        for kind in kinds:
            for length in self._lexicon.lengths[kind].get(word, ()):
                end = place + length
                gloss = self._lexicon.glosses[kind].get(self.words[place:end])
                if gloss and end <= len(self.words) and not (best and best.end >= end):
                    best = Lexeme(kind, place, end, gloss)
        return best

    def before(self, place: int, *kinds: str) -> Lexeme | None:
        """The longest that ends here."""
        for start in range(max(place - _LONGEST_PHRASE, 0), place):
            for kind in kinds:
                if gloss := self._lexicon.glosses[kind].get(self.words[start:place]):
                    return Lexeme(kind, start, place, gloss)
        return None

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
    return tuple(word.folded for word in _words(text))


def _words(text: str) -> Iterator[_Word]:
    """Without the marks of emphasis, and the hyphens inside words."""
    end = 0
    for piece in pieces(text):
        start = text.index(piece, end)
        end = start + len(piece)
        is_hyphen = piece == "-" and text[start - 1 : start].strip() and text[end : end + 1].strip()
        if not (is_hyphen or piece in "*_"):
            folded = fold(piece)
            for word in _CONTRACTIONS.get(folded, (folded,)):
                yield _Word(word, start, end)


def _with_subject(words: list[_Word], names: Collection[Phrase]) -> Iterator[_Word]:
    folded, place = tuple([word.folded for word in words]), 0
    heads = {name[0] for name in names}
    while place < len(words):
        fitting = names if folded[place] in heads else ()
        sizes = [len(name) for name in fitting if folded[place : place + len(name)] == name]
        size = max(sizes, default=1)
        yield (
            _Word(SUBJECT, words[place].start, words[place + size - 1].end)
            if sizes
            else words[place]
        )
        place += size

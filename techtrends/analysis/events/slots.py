"""A sentence as the choice of parties reads it: its possible names, lists and telling words."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events.sentences import (
    FIRM,
    Sentence,
    read_lines,
    word_set,
)
from techtrends.analysis.events.spans import candidates, shape
from techtrends.preprocess.capitals import is_title_case

_JOINS_LIST = word_set(", and")
_NAMELIKE = ("rare", "famous", "dotted", "product", "ending", FIRM)


class Anchor(NamedTuple):
    """A word or two that parties stand beside, such as "lays off"."""

    group: str
    text: str
    first: int
    last: int


@cache
def _anchor_groups() -> dict[str, dict[str, str]]:
    groups: dict[str, dict[str, str]] = {}
    for name, group, *words in read_lines("anchors.txt"):
        groups.setdefault(name, {}).update(dict.fromkeys(words, group))
    return groups


def _anchors(sentence: Sentence, name: str) -> list[Anchor]:
    groups = _anchor_groups()[name]
    found: list[Anchor] = []
    for first, word in enumerate(sentence.words):
        if (pair := f"{word}_{sentence.word(first + 1)}") in groups:
            found.append(Anchor(groups[pair], pair, first, first + 1))
        elif word in groups and not (found and found[-1].last == first):
            found.append(Anchor(groups[word], word, first, first))
    return found


class Slots:
    """One sentence, read for one class of event."""

    def __init__(self, name: str, text: str, mentions: Sequence[Mention], offset: int = 0) -> None:
        firms = [each for each in mentions if each.company]
        self.sentence = sentence = Sentence(text, firms, offset)
        self.outside = {m.name for m in mentions if not m.company}
        self.case = "Title" if is_title_case(text.split()) else "plain"
        self.anchors = _anchors(sentence, name)
        self._anchored = {place for a in self.anchors for place in (a.first, a.last)}
        self._gaps = [sentence.gap(place) for place in range(len(sentence.words))]
        self.shapes = [
            word if word.isupper() else shape(text[start:end])
            for word, (start, end) in zip(sentence.words, sentence.spans, strict=True)
        ]
        # As context, one name is as good as another.
        self.words = [
            "NAME" if form.endswith(_NAMELIKE) and not self.is_anchor(place) else word
            for place, (word, form) in enumerate(zip(sentence.words, self.shapes, strict=True))
        ]
        self.verbs = [place for place, form in enumerate(self.shapes) if form == "verb"]
        self.known = len(sentence.firms) + self.shapes.count("product")
        self.spans = candidates(sentence, self.shapes)

    def name(self, span: range) -> str:
        written = self.sentence.written(span[0], span[-1])
        return written.removesuffix(".") if self.shapes[span[-1]] == "ending" else written

    def list_edge(self, place: int, step: int) -> int:
        """The far end of "Acme, Initech and Globex", whose members all play one part."""
        while True:
            other = place + step
            while self.word(other) in _JOINS_LIST:
                other += step
            is_joined = other != place + step or self.gap(max(place, other)) in "/&"
            if not (is_joined and self._is_listed(other)):
                return place
            place = other
            while self._is_listed(place + step) and FIRM not in self._pair(place, step):
                place += step

    def _is_listed(self, place: int) -> bool:
        form = self.shape(place)
        is_marked = self.case == "plain" and form.startswith("A")
        return form.endswith(_NAMELIKE) or is_marked

    def _pair(self, place: int, step: int) -> tuple[str, str]:
        return self.shape(place), self.shape(place + step)

    def past_aside(self, place: int) -> int:
        """Where the sentence goes on after "(YC W20)" or ", a maker of maps,"."""
        closer = {"(": ")", ",": ","}.get(self.word(place))
        rest = self.words[place + 1 :]
        return place + rest.index(closer) + 2 if closer and closer in rest else place

    def is_anchor(self, place: int) -> bool:
        return place in self._anchored

    def word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else "EDGE"

    def shape(self, place: int) -> str:
        return self.shapes[place] if 0 <= place < len(self.shapes) else "EDGE"

    def gap(self, second: int) -> str:
        return self._gaps[second] if 0 <= second < len(self._gaps) else " "

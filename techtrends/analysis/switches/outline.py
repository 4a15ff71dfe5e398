"""A sentence as the patterns see it: folded words and marks, with one sign for each name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from techtrends.analysis.switches.grammar import VERBS
from techtrends.analysis.switches.written_words import WrittenWords, is_a_word
from techtrends.analysis.topics.tagger import TopicName
from techtrends.analysis.topics.topic_file import Topic

# A name that stands for its topic, and one that only describes another word: a Rust library.
NAME, LABEL = "@", "%"
_VERSIONED = re.compile(r"(c\+\+|[a-z]{3,}?)\d[\d.]*")
_LONGEST_ASIDE = 12


class NameUse(NamedTuple):
    """A topic that some words may stand for."""

    topic: Topic
    start: int
    end: int
    is_nickname: bool
    # It is no ordinary word, or a capital marks it as a name. Otherwise only a rival shows that.
    is_likely: bool


# A word, mark or sign, and what a sign may stand for.
Piece = tuple[str, tuple[NameUse, ...]]


class Outline:
    def __init__(self, pieces: list[Piece]) -> None:
        self.text = ""
        self._uses: dict[int, tuple[NameUse, ...]] = {}
        for sign, uses in pieces:
            if uses:
                self._uses[len(self.text)] = uses
            self.text += f"{sign} "

    def uses(self, start: int, end: int) -> list[tuple[int, NameUse]]:
        """Those of a stretch of the text, each with its place there."""
        return [(at, use) for at, uses in self._uses.items() if start <= at < end for use in uses]

    def olds(self, match: re.Match[str]) -> list[NameUse]:
        return self._kept(match, "old")

    def news(self, match: re.Match[str]) -> list[NameUse]:
        return self._kept(match, "new")

    def _kept(self, match: re.Match[str], end: str) -> list[NameUse]:
        """What a rule kept under names that begin so. Labels count only where it asks for them."""
        return [
            use
            for group in match.re.groupindex
            if group.startswith(end)
            for place, use in self.uses(*match.span(group))
            if "label" in group or self.text[place] == NAME
        ]


class Outliner:
    def __init__(self, names: Iterable[TopicName]) -> None:
        self._names: dict[str, list[TopicName]] = defaultdict(list)
        for name in names:
            self._names[name.words[0]].append(name)

    def outline(self, sentence: str, offset: int, is_title: bool) -> Outline:
        """Places are counted from `offset` before the sentence."""
        return Outline(
            _without_asides(list(self._pieces(WrittenWords(sentence, is_title), offset)))
        )

    def _pieces(self, words: WrittenWords, offset: int) -> Iterator[Piece]:
        place = 0
        while place < len(words.tokens):
            if marks := words.marks_before(place):
                yield from zip(marks, repeat(()))
            word = words.tokens[place]
            may_be_a_name = word in self._names or word[-1].isdigit()
            if not (may_be_a_name and (names := self._names_at(words, place))):
                yield word, ()
                place += 1
                continue
            end = place + len(names[0].words)
            after = words.past_guises(end)
            uses = tuple(
                NameUse(
                    name.topic,
                    offset + words.spans[place].start,
                    offset + words.spans[end - 1].end,
                    name.spelling in name.topic.nicknames,
                    not is_a_word(name) or (words.is_marked(place) and len(name.spelling) > 1),
                )
                for name in names
            )
            is_before_a_name = words.is_joined(after) and self._names_at(words, after)
            is_label = words.goes_on(after) and not is_before_a_name
            yield LABEL if is_label else NAME, uses
            place = after
        yield from zip(words.marks_before(place), repeat(()))

    def _names_at(self, words: WrittenWords, place: int) -> list[TopicName]:
        """The longest. A part yields to a topic of its own: React Native is not React here."""
        word = words.tokens[place]
        if word not in self._names:
            versioned = word[-1].isdigit() and _VERSIONED.fullmatch(word)
            known = self._names.get(versioned[1], ()) if versioned else ()
            return [name for name in known if len(name.words) == 1]
        names = [name for name in self._names[word] if words.may_be(name, place)]
        ranks = [(len(name.words), name.spelling not in name.topic.parts) for name in names]
        return [name for name, rank in zip(names, ranks, strict=True) if rank == max(ranks)]


def _without_asides(pieces: list[Piece]) -> list[Piece]:
    """A short remark in brackets goes, unless it has a verb of switching; then it is a clause."""
    kept: list[Piece] = []
    opened = None
    for sign, uses in pieces:
        if sign == "(":
            opened = len(kept)
        elif sign == ")" and opened is not None:
            aside, opened = kept[opened:], None
            if len(aside) <= _LONGEST_ASIDE and not any(word in VERBS for word, _ in aside):
                del kept[-len(aside) :]
                continue
        kept.append((";" if sign in "()" else sign, uses))
    return kept

"""A sentence as the patterns see it: folded words and marks, with one sign for each name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from techtrends.analysis.switches.grammar import LISTS, VERBS
from techtrends.analysis.topics.tagger import TopicName
from techtrends.analysis.topics.topic_file import Topic
from techtrends.preprocess.capitals import is_title_case
from techtrends.preprocess.tokens import Span, spans
from techtrends.preprocess.words import STOP_WORDS

# A name that stands for its topic, and one that only describes another word: a Rust library.
NAME, LABEL = "@", "%"
_MARKS = re.compile(r"(?P<to>-+>|=>|→)|(?P<stop>[;:—–…|]|\.\.|--|\s-\s)|[,()/+&]|['’]s")
_SAME_MARK = {"+": "/", "&": "/", "’s": "'s"}
_VERSION = re.compile(r"v?\d[\w.]*|x|[kmr]\d")
_VERSIONED = re.compile(r"(c\+\+|[a-z]{3,}?)\d[\d.]*")
_LONGEST_ASIDE = 12
# What follows a name, and seldom the verb in "to go back" or the adjective in "the next one".
_AFTER_A_NAME = (
    (
        STOP_WORDS
        - {"a", "an", "the", "all", "down", "further", "into", "more", "off", "out", "over"}
    )
    - {"through", "to", "up", "with", "of", "on", "no"}
    | LISTS["adverbs"]
    | {"last", "years"}
)


class NameUse(NamedTuple):
    """A topic that some words may stand for."""

    topic: Topic
    start: int
    end: int
    is_nickname: bool
    # It is no ordinary word, or a capital marks it as a name. Otherwise only a rival shows that.
    is_likely: bool


class Piece(NamedTuple):
    sign: str
    uses: tuple[NameUse, ...] = ()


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
        return Outline(_without_asides(list(self._pieces(_Words(sentence, is_title), offset))))

    def _pieces(self, words: "_Words", offset: int) -> Iterator[Piece]:
        place = 0
        while place < len(words.tokens):
            yield from words.marks_before(place)
            names = self._names_at(words, place)
            if not names:
                yield Piece(words.tokens[place])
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
                    not _is_a_word(name) or (words.is_marked(place) and len(name.spelling) > 1),
                )
                for name in names
            )
            is_before_a_name = after < len(words.tokens) and self._names_at(words, after)
            is_label = words.goes_on(after) and not is_before_a_name
            yield Piece(LABEL if is_label else NAME, uses)
            place = after
        yield from words.marks_before(place)

    def _names_at(self, words: "_Words", place: int) -> list[TopicName]:
        """The longest. A part yields to a topic of its own: React Native is not React here."""
        word = words.tokens[place]
        if word not in self._names:
            versioned = word[-1].isdigit() and _VERSIONED.fullmatch(word)
            known = self._names.get(versioned[1], ()) if versioned else ()
            return [name for name in known if len(name.words) == 1]
        names = [name for name in self._names[word] if words.may_be(name, place)]
        ranks = [(len(name.words), name.spelling not in name.topic.parts) for name in names]
        return [name for name, rank in zip(names, ranks, strict=True) if rank == max(ranks)]


class _Words:
    def __init__(self, sentence: str, is_title: bool) -> None:
        self._text = sentence
        self.spans = list(spans(sentence))
        self.tokens = tuple(span.token for span in self.spans)
        self._capitals_tell = not (is_title and is_title_case(map(self._written, self.spans)))

    def marks_before(self, place: int) -> Iterator[Piece]:
        if (gap := self._gap(place)) != " ":
            for mark in _MARKS.finditer(gap):
                kind = {"to": "→", "stop": ";"}.get(mark.lastgroup or "")
                yield Piece(kind or _SAME_MARK.get(mark[0], mark[0]))

    def may_be(self, name: TopicName, place: int) -> bool:
        end = place + len(name.words)
        if not name.stands_at(self.tokens, place):
            return False
        if any(
            len(self._gap(inner)) > 2 or "," in self._gap(inner) for inner in range(place + 1, end)
        ):
            return False
        if not _is_a_word(name) or self.is_marked(place):
            return True
        after = self.past_guises(end)
        return not self._is_joined(after) or self._may_follow_a_name(place, after)

    def is_marked(self, place: int) -> bool:
        return self._capitals_tell and not self._written(self.spans[place]).islower()

    def past_guises(self, place: int) -> int:
        """The place after the version, and the words for the thing itself, that follow a name."""
        while self._is_joined(place):
            word, following = self.tokens[place], self.tokens[place + 1 : place + 3]
            is_count = not LISTS["time_units"].isdisjoint(following)
            if not (word in LISTS["guises"] or (_VERSION.fullmatch(word) and not is_count)):
                break
            place += 1
        return place

    def goes_on(self, place: int) -> bool:
        """Whether the word here makes the name before it part of a phrase about something else."""
        is_dotted = (
            place < len(self.tokens)
            and self._gap(place) == "."
            and self._written(self.spans[place]).islower()
        )
        if is_dotted or self._gap(place)[:2] in ("'s", "’s"):
            return True
        if not self._is_joined(place):
            return False
        word = self.tokens[place]
        if word in STOP_WORDS:
            return False
        is_name = self._capitals_tell and self._written(self.spans[place]).istitle()
        return is_name or word in LISTS["belongings"] or self._gap(place) == "-"

    def _may_follow_a_name(self, place: int, after: int) -> bool:
        word = self.tokens[after]
        # After "to", an everyday word is most likely a verb.
        if self.tokens[place - 1 : place] == ("to",) and self.tokens[place] in LISTS["also_verbs"]:
            rest = self.tokens[after : after + 4]
            return word in _AFTER_A_NAME or not LISTS["time_units"].isdisjoint(rest)
        return True

    def _is_joined(self, place: int) -> bool:
        return place < len(self.tokens) and self._gap(place) in (" ", "-")

    def _gap(self, place: int) -> str:
        start = self.spans[place - 1].end if place else 0
        return self._text[start : self.spans[place].start if place < len(self.spans) else None]

    def _written(self, span: Span) -> str:
        return self._text[span.start : span.end]


def _is_a_word(name: TopicName) -> bool:
    return name.is_ambiguous or name.spelling in name.topic.nicknames


def _without_asides(pieces: list[Piece]) -> list[Piece]:
    """A short remark in brackets goes, unless it has a verb of switching; then it is a clause."""
    kept: list[Piece] = []
    opened = None
    for piece in pieces:
        if piece.sign == "(":
            opened = len(kept)
        elif piece.sign == ")" and opened is not None:
            aside, opened = kept[opened:], None
            if len(aside) <= _LONGEST_ASIDE and not any(each.sign in VERBS for each in aside):
                del kept[-len(aside) :]
                continue
        kept.append(Piece(";") if piece.sign in "()" else piece)
    return kept

"""A sentence's words as they were written, and what their capitals and gaps say of a name."""

import re

from techtrends.analysis.switches.grammar import LISTS
from techtrends.analysis.topics.tagger import TopicName
from techtrends.preprocess.capitals import is_title_case
from techtrends.preprocess.tokens import Span, spans
from techtrends.preprocess.words import STOP_WORDS

_MARKS = re.compile(r"(?P<to>-+>|=>|→)|(?P<stop>[;:—–…|]|\.\.|--|\s-\s)|[,()/+&]|['’]s")
_KINDS: dict[str | None, str] = {"to": "→", "stop": ";"}
_SAME_MARK = {"+": "/", "&": "/", "’s": "'s"}
_VERSION = re.compile(r"v?\d[\w.]*|x|[kmr]\d")
# What follows the verb in "to go back", or the adjective in "the next one".
_AFTER_A_WORD = {"a", "an", "the", "all", "more", "no", "of", "to", "with", "into", "further"}
_AFTER_A_WORD |= {"down", "off", "on", "out", "over", "through", "up"}
_AFTER_A_NAME = (STOP_WORDS - _AFTER_A_WORD) | LISTS["adverbs"] | {"last", "years"}


class WrittenWords:
    def __init__(self, sentence: str, is_title: bool) -> None:
        self._text = sentence
        self.spans = list(spans(sentence))
        self.tokens = tuple(span.token for span in self.spans)
        ends, starts = (span.end for span in self.spans), (span.start for span in self.spans)
        # What stands before each word, and after the last.
        self._gaps = [sentence[a:b] for a, b in zip((0, *ends), (*starts, None), strict=True)]
        self._capitals_tell = not (is_title and is_title_case(map(self._written, self.spans)))

    def marks_before(self, place: int) -> list[str]:
        gap = self._gaps[place]
        if gap == " " or (gap == "," and "".join(self.tokens[place : place + 1]).isdigit()):
            return []
        return [
            _KINDS.get(mark.lastgroup) or _SAME_MARK.get(mark[0], mark[0])
            for mark in _MARKS.finditer(gap)
        ]

    def may_be(self, name: TopicName, place: int) -> bool:
        end = place + len(name.words)
        if not name.stands_at(self.tokens, place):
            return False
        if any(
            len(self._gaps[inner]) > 2 or "," in self._gaps[inner]
            for inner in range(place + 1, end)
        ):
            return False
        if not is_a_word(name) or self.is_marked(place):
            return True
        after = self.past_guises(end)
        return not self.is_joined(after) or self._may_follow_a_name(place, after)

    def is_marked(self, place: int) -> bool:
        return self._capitals_tell and not self._written(self.spans[place]).islower()

    def past_guises(self, place: int) -> int:
        """The place after the version, and the words for the thing itself, that follow a name."""
        while self.is_joined(place):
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
            and self._gaps[place] == "."
            and self._written(self.spans[place]).islower()
        )
        if is_dotted or self._gaps[place][:2] in ("'s", "’s"):
            return True
        if not self.is_joined(place):
            return False
        word = self.tokens[place]
        if word in STOP_WORDS:
            return False
        is_name = self._capitals_tell and self._written(self.spans[place]).istitle()
        return is_name or word in LISTS["belongings"] or self._gaps[place] == "-"

    def _may_follow_a_name(self, place: int, after: int) -> bool:
        word = self.tokens[after]
        # After "to", an everyday word is most likely a verb.
        if self.tokens[place - 1 : place] == ("to",) and self.tokens[place] in LISTS["also_verbs"]:
            rest = self.tokens[after : after + 4]
            if word in ("with", "on") and self._written(self.spans[place]).istitle():
                return True
            return word in _AFTER_A_NAME or not LISTS["time_units"].isdisjoint(rest)
        return True

    def is_joined(self, place: int) -> bool:
        return place < len(self.tokens) and self._gaps[place] in (" ", "-")

    def _written(self, span: Span) -> str:
        return self._text[span.start : span.end]


def is_a_word(name: TopicName) -> bool:
    return name.is_ambiguous or name.spelling in name.topic.nicknames

"""Finds the switches that a title or a comment states."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from techtrends.analysis.switches.claims import claims
from techtrends.analysis.switches.outline import NAME, NameUse, Outline, Outliner
from techtrends.analysis.switches.records import Switch
from techtrends.analysis.switches.sieve import (
    CUES,
    PRESENT_CUES,
    STRONG_CUES,
    TITLE_CUES,
    Sieve,
    runs,
)
from techtrends.analysis.switches.verbs import Ends
from techtrends.analysis.topics.tagger import TopicName, Topics
from techtrends.preprocess.own_prose import own_paragraphs
from techtrends.preprocess.sentences import sentences

_LONGEST_SENTENCE = 600
_MOST_SENTENCES = 300
# How far from a verb's sentence another may begin, and still name its old end.
_REACH = 300
# Another's words, code and addresses. One word in quotation marks is only a name.
_NOT_SAID = re.compile(
    r"""["“][^"“”\s]*\s[^"“”]*(?:["”]|$)|(?<!\w)['‘](?=\w)(?:[^'‘’\s]|['’]\w)*\s(?:[^'‘’]|['’]\w){1,300}['’](?!\w)"""
    r"""|`[^`\s]*\s[^`]*`|^[*_][^*_]+[*_]$|https?://\S+|\[\d+\]|(?P<name>["“`][^"“”`\s]*["”`])"""
)
_ASKS = re.compile(r"\?[!?)\s]*$|/s\W*$")


class _Sentence(NamedTuple):
    text: str
    start: int
    runs: list[bytes]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def holds(self, name: NameUse) -> bool:
        return self.start <= name.start < self.end


_BREAK = _Sentence("", 0, [])


class SwitchReader:
    def __init__(self, topics: Topics) -> None:
        nicknames = [TopicName(t, name) for t in topics.by_id.values() for name in t.nicknames]
        names = [name for name in (*topics.names, *nicknames) if name.topic.kinds]
        self._sieve, self._outliner = Sieve(names), Outliner(names)

    def read(self, text: str, is_title: bool = False) -> list[Switch]:
        """Each pair once."""
        cues = TITLE_CUES if is_title else CUES
        if not self._sieve.may_hold_a_switch(runs(text), cues):
            return []
        found: dict[tuple[str, str], Switch] = {}
        # Padded, so that every sentence has its neighbours.
        said = [_BREAK, _BREAK, *islice(_statements(text, is_title), _MOST_SENTENCES), _BREAK]
        for place in range(2, len(said) - 1):
            current, around = said[place], _around(said, place)
            if self._is_worth_reading(current, around, cues):
                for switch in self._stated(current, around, is_title):
                    found.setdefault((switch.old, switch.new), switch)
        return list(found.values())

    def _is_worth_reading(
        self, current: _Sentence, around: list[_Sentence], cues: frozenset[bytes]
    ) -> bool:
        goes_on = not (cues.isdisjoint(around[0].runs) or PRESENT_CUES.isdisjoint(current.runs))
        if not goes_on and next(self._sieve.cues_before_names(current.runs, cues), None) is None:
            return False
        return self._sieve.has_two_ends([run for each in (current, *around) for run in each.runs])

    def _stated(
        self, current: _Sentence, around: list[_Sentence], is_title: bool
    ) -> Iterator[Switch]:
        @cache
        def outline(text: str, start: int) -> Outline:
            return self._outliner.outline(text, start, is_title)

        def neighbours() -> Iterator[Outline]:
            return (outline(each.text, each.start) for each in around)

        if NAME not in (own := outline(current.text, current.start)).text:
            return
        for ends in claims(own, neighbours, is_title):
            for old, new in _pairs(ends):
                quoted = [current, *(each for each in around if each.holds(old) or each.holds(new))]
                extent = min(each.start for each in quoted), max(each.end for each in quoted)
                names = old.start, old.end, new.start, new.end
                yield Switch(old.topic.id, new.topic.id, *extent, *names, ends.is_plain)


def _statements(text: str, is_title: bool) -> Iterator[_Sentence]:
    """The writer's sentences without what they quote, and a break for all that is passed over."""
    reached = 0
    for paragraph, offset in [(text, 0)] if is_title else own_paragraphs(text):
        if text[reached:offset].strip():
            yield _BREAK
        reached = offset + len(paragraph)
        for sentence, start in sentences(_NOT_SAID.sub(_blank, paragraph)):
            is_read = len(sentence) <= _LONGEST_SENTENCE and not _ASKS.search(sentence)
            yield _Sentence(sentence, offset + start, runs(sentence)) if is_read else _BREAK


def _around(said: list[_Sentence], place: int) -> list[_Sentence]:
    """The sentence before. After a strong verb, also the one before that, and the next."""
    earlier, before, current, after = said[place - 2 : place + 2]
    if STRONG_CUES.isdisjoint(current.runs):
        return [before]
    farther = [earlier, after] if before.text else [after]
    return [before, *(each for each in farther if abs(each.start - current.start) < _REACH)]


def _blank(found: re.Match[str]) -> str:
    return found["name"] or ";".ljust(len(found[0]))


def _pairs(ends: Ends) -> list[tuple[NameUse, NameUse]]:
    """Of lists, rivals go together: from Python and MySQL to Go and Postgres."""
    olds, news = _most_exact(ends.olds), _most_exact(ends.news)
    kept = {old.topic.id for old in olds if not old.is_nickname} & {new.topic.id for new in news}
    pairs = [
        (old, new)
        for old, new in product(olds, news)
        if kept.isdisjoint((old.topic.id, new.topic.id))
        # Two lone letters are drives, plans or variables.
        and max(old.end - old.start, new.end - new.start) > 1
    ]
    rivals = [(old, new) for old, new in pairs if old.topic.rivals(new.topic)]
    if rivals or len(pairs) != 1 or not ends.is_explicit:
        return rivals
    is_sure = all(end.is_likely and not end.is_nickname for end in pairs[0])
    return pairs if is_sure else []


def _most_exact(uses: list[NameUse]) -> list[NameUse]:
    """Ubuntu Linux is Ubuntu, and Google Chrome is Chrome."""

    def yields(one: NameUse, other: NameUse) -> bool:
        if one.is_nickname and 0 <= other.start - one.end <= 1:
            return True
        return one.topic.id in other.topic.built_on and not other.is_nickname

    return [one for one in uses if not any(yields(one, other) for other in uses)]

"""Finds the switches that a title or a comment states."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice, pairwise, product
from typing import NamedTuple

from techtrends.analysis.switches.claims import Ends, claims
from techtrends.analysis.switches.outline import NAME, NameUse, Outliner
from techtrends.analysis.switches.records import Switch
from techtrends.analysis.switches.sieve import CUES, PRESENT_CUES, TITLE_CUES, Sieve, runs
from techtrends.analysis.topics.tagger import TopicName, Topics
from techtrends.preprocess.own_prose import own_paragraphs
from techtrends.preprocess.sentences import sentences

_LONGEST_SENTENCE = 600
_MOST_SENTENCES = 200
# Another's words, code and addresses. One word in quotation marks is only a name.
_NOT_SAID = re.compile(
    r"""["“][^"“”\s]*\s[^"“”]*(?:["”]|$)|(?<!\w)['‘](?=\w)(?:[^'‘’\s]|['’]\w)*\s(?:[^'‘’]|['’]\w){1,300}['’](?!\w)"""
    r"""|`[^`\s]*\s[^`]*`|^[*_][^*_]+[*_]$|https?://\S+|\[\d+\]|(?P<name>["“`][^"“”`\s]*["”`])"""
)
_ASKS = re.compile(r"\?[!?)\s]*$|/s\W*$")


class _Sentence(NamedTuple):
    text: str = ""
    start: int = 0


class SwitchReader:
    def __init__(self, topics: Topics) -> None:
        nicknames = [TopicName(t, name) for t in topics.by_id.values() for name in t.nicknames]
        names = [name for name in (*topics.names, *nicknames) if name.topic.kinds]
        self._sieve, self._outliner = Sieve(names), Outliner(names)

    def read(self, text: str, is_title: bool = False) -> list[Switch]:
        """Each pair once."""
        cues, words = TITLE_CUES if is_title else CUES, runs(text)
        if cues.isdisjoint(words) or not self._sieve.has_two_ends(words):
            return []
        found: dict[tuple[str, str], Switch] = {}
        for paragraph, offset in [(text, 0)] if is_title else own_paragraphs(text):
            if not cues.isdisjoint(runs(paragraph)):
                for earlier, current in pairwise([_Sentence(), *_statements(paragraph, offset)]):
                    if self._is_worth_reading(runs(earlier.text), runs(current.text), cues):
                        for switch in self._stated(earlier, current, is_title):
                            found.setdefault((switch.old, switch.new), switch)
        return list(found.values())

    def _is_worth_reading(
        self, earlier: list[bytes], words: list[bytes], cues: frozenset[bytes]
    ) -> bool:
        goes_on = not (cues.isdisjoint(earlier) or PRESENT_CUES.isdisjoint(words))
        return (goes_on or not cues.isdisjoint(words)) and self._sieve.has_two_ends(earlier + words)

    def _stated(self, earlier: _Sentence, current: _Sentence, is_title: bool) -> Iterator[Switch]:
        outline = self._outliner.outline(*current, is_title)
        if NAME not in outline.text:
            return
        before = cache(partial(self._outliner.outline, *earlier, is_title))
        for ends in claims(outline, before, is_title):
            for old, new in _pairs(ends):
                start = (
                    earlier.start if min(old.start, new.start) < current.start else current.start
                )
                places = (
                    start,
                    current.start + len(current.text),
                    old.start,
                    old.end,
                    new.start,
                    new.end,
                )
                yield Switch(old.topic.id, new.topic.id, *places, ends.is_plain)


def _statements(paragraph: str, offset: int) -> Iterator[_Sentence]:
    """Each sentence, without what it quotes. An empty one stands for a question."""
    for sentence, start in islice(sentences(_NOT_SAID.sub(_blank, paragraph)), _MOST_SENTENCES):
        is_read = len(sentence) <= _LONGEST_SENTENCE and not _ASKS.search(sentence)
        yield _Sentence(sentence, offset + start) if is_read else _Sentence()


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

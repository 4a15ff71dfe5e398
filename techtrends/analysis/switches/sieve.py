"""A quick test that lets through every text that may state a switch, and few others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, compress, count, starmap
from typing import NamedTuple

from techtrends.analysis.switches.grammar import LISTS, VERBS
from techtrends.analysis.topics.tagger import TopicName
from techtrends.analysis.topics.topic_file import Topic

# In words.
_AFTER_A_COMMON_CUE, _AFTER_A_CUE, _AROUND = 6, 16, 70
_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789"
_FOLDED = bytes(code if code in _KEPT else ord(" ") for code in bytes(range(256)).lower())


def runs(text: str) -> list[bytes]:
    """Of letters and digits: cruder than tokens, and several times as quick."""
    return text.encode(errors="replace").translate(_FOLDED).split()


CUES = frozenset(runs(" ".join(LISTS["cues"])))
TITLE_CUES = CUES.union(runs(" ".join([*VERBS, *LISTS["title_cues"]])))
_COMMON_CUES = frozenset(runs(" ".join(LISTS["common_cues"])))


class _Sign(NamedTuple):
    runs: frozenset[bytes]
    topic: Topic
    # Whether the name is an ordinary word as well.
    is_word: bool
    is_nickname: bool


class Sieve:
    def __init__(self, names: Iterable[TopicName]) -> None:
        self._signs: dict[bytes, list[_Sign]] = defaultdict(list)
        self._lets_all_through = False
        for name in names:
            if found := runs(name.spelling):
                is_nickname = name.spelling in name.topic.nicknames
                sign = _Sign(frozenset(found), name.topic, name.is_ambiguous, is_nickname)
                self._signs[max(found, key=len)].append(sign)
            else:
                # A name in another script has no runs.
                self._lets_all_through = True
        self._anchors = frozenset(self._signs)

    def may_hold_a_switch(self, words: list[bytes], cues: frozenset[bytes]) -> bool:
        """A name follows a cue closely, and what may be the other end is not far."""
        if cues.isdisjoint(words) or not self._has_a_name(words):
            return False
        return any(
            self.has_two_ends(words[max(0, place - _AROUND) : place + _AROUND])
            for place in self._cues_before_names(words, cues)
        )

    def has_a_cue(self, words: list[bytes], cues: frozenset[bytes]) -> bool:
        return not cues.isdisjoint(words) and bool(list(self._cues_before_names(words, cues)))

    def _cues_before_names(self, words: list[bytes], cues: frozenset[bytes]) -> Iterator[int]:
        for place in compress(count(), map(cues.__contains__, words)):
            reach = _AFTER_A_COMMON_CUE if words[place] in _COMMON_CUES else _AFTER_A_CUE
            if self._has_a_name(words[place + 1 : place + 1 + reach]):
                yield place

    def _has_a_name(self, words: list[bytes]) -> bool:
        return self._lets_all_through or not self._anchors.isdisjoint(words)

    def has_a_rival(self, words: list[bytes], topic: Topic) -> bool:
        return self._lets_all_through or any(s.topic.rivals(topic) for s in self._signs_in(words))

    def has_two_ends(self, words: list[bytes]) -> bool:
        pairs = combinations(self._signs_in(words), 2)
        return self._lets_all_through or any(starmap(_may_pair, pairs))

    def _signs_in(self, words: list[bytes]) -> list[_Sign]:
        present = set(words)
        anchors = self._anchors & present
        return [sign for each in anchors for sign in self._signs[each] if sign.runs <= present]


def _may_pair(one: _Sign, other: _Sign) -> bool:
    if one.is_nickname or other.is_nickname or (one.is_word and other.is_word):
        return one.topic.rivals(other.topic)
    return one.topic is not other.topic

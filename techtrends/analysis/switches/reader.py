"""Finds the switches that a title or a comment states."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from techtrends.analysis.switches.claims import Ends, claims
from techtrends.analysis.switches.outline import NameUse, Outliner
from techtrends.analysis.switches.records import Switch
from techtrends.analysis.switches.words import LISTS, VERBS
from techtrends.analysis.topics.tagger import Topics
from techtrends.preprocess.own_prose import own_paragraphs
from techtrends.preprocess.sentences import sentences

_LONGEST_SENTENCE = 600
_MOST_SENTENCES = 200
# Base forms count only after such words as "decided", which are rarer than "go" and "change".
_CUES = LISTS["cues"] | {
    word
    for word, verb in VERBS.items()
    if verb.form == "past" or verb.family not in ("shift", "drop")
}
_TITLE_CUES = _CUES | VERBS.keys()
_LETTERS = bytes(code if chr(code).isalnum() and code < 128 else 32 for code in range(256)).lower()
# Another's words, code and addresses. One word in quotation marks is only a name.
_NOT_SAID = re.compile(
    r"""["“][^"“”\s]*\s[^"“”]*(?:["”]|$)|(?<!\w)['‘](?=\w)(?:[^'‘’\s]|['’]\w)*\s(?:[^'‘’]|['’]\w){1,300}['’](?!\w)"""
    r"""|`[^`\s]*\s[^`]*`|https?://\S+|\[\d+\]|(?P<name>["“`][^"“”`\s]*["”`])"""
)
_ASKS = re.compile(r"\?[!?)\s]*$|/s\W*$")


class _Sentence(NamedTuple):
    text: str
    start: int


class SwitchReader:
    def __init__(self, topics: Topics) -> None:
        self._outliner = Outliner(topics)
        self._cues = {False: set(_words(" ".join(_CUES))), True: set(_words(" ".join(_TITLE_CUES)))}
        self._first_runs = {run for word in self._outliner.first_words for run in _words(word)[:1]}

    def read(self, text: str, is_title: bool = False) -> list[Switch]:
        """Each pair once."""
        found: dict[tuple[str, str], Switch] = {}
        if self._may_hold_one(text, is_title):
            for switch in self._switches(text, is_title):
                found.setdefault(switch[:2], switch)
        return list(found.values())

    def _may_hold_one(self, text: str, is_title: bool) -> bool:
        words = _words(text)
        return (
            not self._cues[is_title].isdisjoint(words)
            and sum(map(self._first_runs.__contains__, words)) > 1
        )

    def _switches(self, text: str, is_title: bool) -> Iterator[Switch]:
        for paragraph, offset in [(text, 0)] if is_title else own_paragraphs(text):
            if not self._may_hold_one(paragraph, is_title):
                continue
            said = _NOT_SAID.sub(_blank, paragraph)
            earlier = None
            for sentence, start in islice(sentences(said), _MOST_SENTENCES):
                if len(sentence) > _LONGEST_SENTENCE or _ASKS.search(sentence):
                    earlier = None
                    continue
                current = _Sentence(sentence, offset + start)
                yield from self._stated(earlier, current, is_title)
                earlier = current

    def _stated(
        self, earlier: _Sentence | None, current: _Sentence, is_title: bool
    ) -> Iterator[Switch]:
        both = f"{earlier.text} {current.text}" if earlier else current.text
        words = _words(current.text)
        if self._first_runs.isdisjoint(words) or not self._may_hold_one(both, is_title):
            return
        if self._cues[is_title].isdisjoint(words) and _NOWADAYS.isdisjoint(words):
            return
        outline = self._outliner.outline(*current, is_title)
        if not outline.namings(0, len(outline.text)):
            return
        for claim in claims(
            outline, lambda: earlier and self._outliner.outline(*earlier, is_title), is_title
        ):
            for old, new in _pairs(claim):
                start = earlier.start if earlier and old.start < current.start else current.start
                places = (
                    start,
                    current.start + len(current.text),
                    old.start,
                    old.end,
                    new.start,
                    new.end,
                )
                yield Switch(old.topic.id, new.topic.id, *places, claim.is_plain)


_NOWADAYS = {b"now", b"nowadays", b"days", b"today", b"currently", b"lately", b"instead"}


def _words(text: str) -> list[bytes]:
    """Runs of letters and digits: cruder than tokens, and ten times as quick."""
    return text.encode(errors="replace").translate(_LETTERS).split()


def _blank(found: re.Match[str]) -> str:
    return found["name"] or ";".ljust(len(found[0]))


def _pairs(claim: Ends) -> list[tuple[NameUse, NameUse]]:
    """Of lists, rivals go together: from Python and MySQL to Go and Postgres."""
    olds, news = _most_exact(claim.olds), _most_exact(claim.news)
    kept = {old.topic.id for old in olds if not old.is_nickname} & {new.topic.id for new in news}
    pairs = [
        (old, new) for old in olds for new in news if kept.isdisjoint((old.topic.id, new.topic.id))
    ]
    rivals = [(old, new) for old, new in pairs if old.topic.rivals(new.topic)]
    if rivals or len(pairs) != 1:
        return rivals
    ((old, new),) = pairs
    return pairs if claim.is_explicit and old.is_certain and new.is_certain else []


def _most_exact(namings: list[NameUse]) -> list[NameUse]:
    """Ubuntu Linux is Ubuntu, and Google Chrome is Chrome."""

    def yields(one: NameUse, other: NameUse) -> bool:
        is_beside = 0 <= other.start - one.end <= 1
        return (one.topic.id in other.topic.built_on and not other.is_nickname) or (
            one.is_nickname and is_beside
        )

    return [one for one in namings if not any(yields(one, other) for other in namings)]

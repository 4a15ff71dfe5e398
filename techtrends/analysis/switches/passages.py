"""A text's own statements, and the runs of them that are read together."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from techtrends.analysis.switches.sieve import runs
from techtrends.preprocess.own_prose import own_paragraphs
from techtrends.preprocess.sentences import sentences

_LONGEST_SENTENCE = 600
_MOST_SENTENCES = 300
# How many characters may lie between a sentence and one that is read with it.
_REACH_BACK, _REACH_ON = 200, 120
# Another's words, code and addresses. One word in quotation marks is only a name.
_NOT_SAID = re.compile(
    r"""["“][^"“”\s]*\s[^"“”]*(?:["”]|$)|(?<!\w)['‘](?=\w)(?:[^'‘’\s]|['’]\w)*\s(?:[^'‘’]|['’]\w){1,300}['’](?!\w)"""
    r"""|`[^`\s]*\s[^`]*`|^[*_][^*_]+[*_]$|https?://\S+|\[\d+\]|(?P<name>["“`][^"“”`\s]*["”`])"""
)
_MAY_NOT_BE_SAID = re.compile(r"""["“‘`*_\[/']""" r"(?<!\w')")
_ASKS = re.compile(r"\?[!?)\s]*$|/s\W*$")


class Remark(NamedTuple):
    """A sentence, with blanks for what it quotes."""

    text: str
    start: int
    runs: list[bytes]
    # Where the last quoted paragraph or block of code before it ends.
    stretch: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def statements(text: str, is_title: bool) -> list[Remark]:
    return list(islice(_statements(text, is_title), _MOST_SENTENCES))


def _statements(text: str, is_title: bool) -> Iterator[Remark]:
    reached = stretch = 0
    for paragraph, offset in [(text, 0)] if is_title else own_paragraphs(text):
        if text[reached:offset].strip():
            stretch = offset
        reached = offset + len(paragraph)
        own = _NOT_SAID.sub(_blank, paragraph) if _MAY_NOT_BE_SAID.search(paragraph) else paragraph
        for sentence, start in sentences(own):
            if len(sentence) <= _LONGEST_SENTENCE and not _ASKS.search(sentence):
                yield Remark(sentence, offset + start, runs(sentence), stretch)


def _blank(found: re.Match[str]) -> str:
    return found["name"] or ";".ljust(len(found[0]))


def around(said: list[Remark], current: Remark) -> list[Remark]:
    """The sentence and those near it, in order."""
    first, last = current.start - _REACH_BACK, current.end + _REACH_ON
    return [
        each
        for each in said
        if each.end > first and each.start < last and each.stretch == current.stretch
    ]

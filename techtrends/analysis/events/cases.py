"""Turns text into the cases worth judging, for detection and training alike."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events import assertion, fraud
from techtrends.analysis.events.cues import Cue, Cues
from techtrends.analysis.events.features import Wording
from techtrends.analysis.events.names import Names
from techtrends.analysis.events.network import shipped_network
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.events.screen import may_report
from techtrends.analysis.events.sentences import Sentence, lead_sentences

UNLISTED = "unlisted"
_LONGEST_TITLE = 400
_OLD_YEAR = re.compile(r"[(\[](?:19|20)\d\d[)\]](?: ?[(\[]\w+[)\]]){0,3}$")
# The network's log odds below which nothing that follows could make an event of it.
_HOPELESS = -3.5


class Case(NamedTuple):
    """A sentence that may report an event of one class."""

    name: str
    sentence: Sentence
    # The class's cues in it, or else the word that the network scored highest, as UNLISTED.
    cues: list[Cue]
    network_score: float
    mentions: Sequence[Mention]
    # Where the sentence begins in the string that the mentions refer to.
    offset: int

    def features(self) -> set[str]:
        return Wording(self.sentence).of(self.cues)


class Reader:
    def __init__(self) -> None:
        self.cues = Cues()
        self._names = Names()

    def title_cases(self, title: str, mentions: Sequence[Mention]) -> list[Case]:
        return self._cases(title[:_LONGEST_TITLE], mentions, offset=0)

    def lead_cases(self, text: str, mentions: Sequence[Mention]) -> Iterator[Case]:
        for sentence, offset in lead_sentences(text):
            for case in self._cases(sentence, mentions, offset):
                cues = [cue for cue in case.cues if not assertion.is_background(case.sentence, cue)]
                if cues:
                    yield case._replace(cues=cues)

    def sentence(self, text: str, mentions: Sequence[Mention], offset: int = 0) -> Sentence:
        firms = [each for each in mentions if each.company or self._names.may_be_firm(each.name)]
        return Sentence(text, firms, offset)

    def _cases(self, text: str, mentions: Sequence[Mention], offset: int) -> list[Case]:
        if not may_report(text, bool(mentions)):
            return []
        sentence = self.sentence(text, mentions, offset)
        if not sentence.words or not assertion.is_news(sentence):
            return []
        listed = self.cues.find(sentence)
        by_word = shipped_network().scores(sentence, listed)
        scores = np.log(np.exp(by_word, dtype=float).sum(axis=0)).tolist()
        cases = []
        for column, (name, score) in enumerate(zip(EVENT_NAMES, scores, strict=True)):
            if score > _HOPELESS:
                place = int(by_word[:, column].argmax())
                found = listed.get(name) or [Cue(sentence.words[place], UNLISTED, "", place, place)]
                if cues := asserted(sentence, name, found):
                    cases.append(Case(name, sentence, cues, score, mentions, offset))
        return cases


def is_repost(title: str) -> bool:
    """Neither the title nor the page of "... (2014) [pdf]" is news on the day that it is posted."""
    return bool(_OLD_YEAR.search(title))


def asserted(sentence: Sentence, name: str, cues: list[Cue]) -> list[Cue]:
    return [
        cue
        for cue in cues
        if assertion.is_asserted(sentence, name, cue)
        and not (name == "fraud" and fraud.is_opposed(sentence, cue))
    ]

"""Finds events: cues choose the classes, a logistic regression decides, roles name the firm."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events import assertion, fraud
from techtrends.analysis.events.cues import Cue, Cues
from techtrends.analysis.events.features import Wording
from techtrends.analysis.events.names import Names
from techtrends.analysis.events.records import Event
from techtrends.analysis.events.reports import ReportReader
from techtrends.analysis.events.sentences import Sentence, lead_sentences
from techtrends.analysis.events.weights import WEIGHTS_FILE, shipped_weights
from techtrends.versions import VERSIONS

# The least at which precision reached 0.88 on training labels that were held out.
THRESHOLD = 0.58
# Held out, real strikes nearly all scored higher than this.
_STRIKE_THRESHOLD = 0.8
# Below this, only half of the held-out labels that named no firm were right.
UNNAMED_THRESHOLD = 0.7
# A lead mentions much in passing, and the weights were fitted mostly on titles.
LEAD_THRESHOLD = 0.8
_LONGEST_TITLE = 400


class Case(NamedTuple):
    """A sentence that may report an event of one class."""

    name: str
    sentence: Sentence
    cues: list[Cue]
    features: Wording
    mentions: Sequence[Mention]
    # Where the sentence begins in the string that the mentions refer to.
    offset: int


def detector_version(weights: bytes | None = None) -> str:
    digest = hashlib.sha256(WEIGHTS_FILE.read_bytes() + (weights or b""))
    return f"{VERSIONS['events']}-{digest.hexdigest()[:12]}"


def title_threshold(name: str) -> float:
    return _STRIKE_THRESHOLD if name == "strike" else THRESHOLD


class Reader:
    """Turns text into the cases worth scoring, for detection and training alike."""

    def __init__(self) -> None:
        self._cues = Cues()
        self.names = Names()

    def title_cases(self, title: str, mentions: Sequence[Mention]) -> list[Case]:
        return list(self._cases(title[:_LONGEST_TITLE], mentions, offset=0))

    def lead_cases(self, text: str, mentions: Sequence[Mention]) -> Iterator[Case]:
        for sentence, offset in lead_sentences(text):
            for case in self._cases(sentence, mentions, offset):
                cues = [cue for cue in case.cues if not assertion.is_background(case.sentence, cue)]
                if cues:
                    yield case._replace(cues=cues)

    def _cases(self, text: str, mentions: Sequence[Mention], offset: int) -> Iterator[Case]:
        if not self._cues.may_occur(text):
            return
        firms = [found for found in mentions if found.company or self.names.may_be_firm(found.name)]
        sentence = Sentence(text, firms, offset)
        if not sentence.words or not assertion.is_news(sentence):
            return
        features = None
        for name, found in self._cues.find(sentence).items():
            cues = [cue for cue in found if assertion.is_asserted(sentence, name, cue)]
            if name == "fraud":
                cues = [cue for cue in cues if not fraud.is_opposed(sentence, cue)]
            if cues:
                features = features or Wording(sentence)
                yield Case(name, sentence, cues, features, mentions, offset)


class EventDetector:
    def __init__(self, weights: bytes | None = None) -> None:
        """`weights` are the adjustments that `techtrends train` made, if any."""
        self.reader = Reader()
        self._reports = ReportReader()
        self._weights = shipped_weights(weights)

    def detect(
        self,
        title: str,
        text: str = "",
        title_mentions: Sequence[Mention] = (),
        text_mentions: Sequence[Mention] = (),
    ) -> list[Event]:
        events = [
            event
            for case in self.reader.title_cases(title, title_mentions)
            for event in self._events(case, in_title=True)
        ]
        for case in self.reader.lead_cases(text, text_mentions) if text else ():
            known = [event for event in events if event.name == case.name]
            if any(event.company_name for event in known):
                continue
            found = self._events(case, in_title=False)
            if any(event.company_name for event in found):
                # The lead names the firm of a title such as "Our next chapter: shutting down".
                events = [event for event in events if event.name != case.name]
                events += [event._replace(in_title=bool(known)) for event in found]
        return events

    def log_odds(self, name: str, features: Iterable[str]) -> float:
        # fsum gives the same result in whatever order a process holds the set.
        return math.fsum(map(self._weights[name].get, features, repeat(0.0)))

    def confidence(self, case: Case) -> float:
        score = self.log_odds(case.name, case.features.of(case.cues))
        return 0.5 + math.tanh(score / 2) / 2

    def _events(self, case: Case, in_title: bool) -> list[Event]:
        confidence = self.confidence(case)
        if confidence < (title_threshold(case.name) if in_title else LEAD_THRESHOLD):
            return []
        report = self._reports.read(case.name, case.sentence.text, case.mentions, case.offset)
        if not report.parties and confidence < UNNAMED_THRESHOLD:
            return []
        if case.name == "fraud" and not report.parties and not fraud.is_corporate(case.sentence):
            return []
        return report.events(case.name, round(confidence, 3), case.sentence.text.strip(), in_title)

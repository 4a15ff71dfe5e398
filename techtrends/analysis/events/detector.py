"""Finds events: a network reads the sentence, and a logistic regression the words at its cues."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from itertools import repeat

from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events import fraud
from techtrends.analysis.events.assertion import is_a_deal
from techtrends.analysis.events.cases import UNLISTED, Case, Reader
from techtrends.analysis.events.choice import PARTIES_FILE
from techtrends.analysis.events.network import NETWORK_FILE
from techtrends.analysis.events.records import Event
from techtrends.analysis.events.reports import ReportReader
from techtrends.analysis.events.screen import SCREEN_FILE
from techtrends.analysis.events.weights import WEIGHTS_FILE, Weights, shipped_weights, unpack
from techtrends.analysis.odds import probability_of
from techtrends.versions import VERSIONS

THRESHOLD = 0.5
# Held out, real strikes nearly all scored higher than this.
_STRIKE_THRESHOLD = 0.8
# Where no firm is named, the subject is more often a government, a person or a project.
UNNAMED_THRESHOLD = 0.7
# Many lawsuits and rulings in the news involve no firm at all.
_UNNAMED_LEGAL_THRESHOLD = 0.92
# A lead mentions much in passing, and the models were fitted mostly on titles.
LEAD_THRESHOLD = 0.8
_NETWORK_SHARE = 0.7
# The log odds that the network loses where there is no cue for the regression to check it by.
_UNCHECKED = 1.0


def detector_version(weights: bytes | None = None) -> str:
    files = SCREEN_FILE, NETWORK_FILE, WEIGHTS_FILE, PARTIES_FILE
    shipped = b"".join(file.read_bytes() for file in files)
    digest = hashlib.sha256(shipped + (weights or b""))
    return f"{VERSIONS['events']}-{digest.hexdigest()[:12]}"


def title_threshold(name: str) -> float:
    return _STRIKE_THRESHOLD if name == "strike" else THRESHOLD


class EventDetector:
    def __init__(self, weights: bytes | None = None) -> None:
        """`weights` are the adjustments that `techtrends train` made, if any.

        They add to the shipped models' log odds, so they outlast a release with better ones.
        """
        self.reader = Reader()
        self._reports = ReportReader()
        self._weights = shipped_weights()
        self._adjustments = unpack(weights) if weights else {}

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

    def log_odds(self, case: Case) -> float:
        is_unlisted = case.cues[0].group == UNLISTED
        features = set() if is_unlisted and not self._adjustments else case.features()
        if is_unlisted:
            shipped = case.network_score - _UNCHECKED
        else:
            regression = _total(self._weights, case.name, features)
            shipped = _NETWORK_SHARE * case.network_score + (1 - _NETWORK_SHARE) * regression
        return shipped + _total(self._adjustments, case.name, features)

    def confidence(self, case: Case) -> float:
        return probability_of(self.log_odds(case))

    def _events(self, case: Case, in_title: bool) -> list[Event]:
        confidence = self.confidence(case)
        if confidence < (title_threshold(case.name) if in_title else LEAD_THRESHOLD):
            return []
        report = self._reports.read(case.name, case.sentence.text, case.mentions, case.offset)
        least = _UNNAMED_LEGAL_THRESHOLD if case.name == "legal" else UNNAMED_THRESHOLD
        if not report.parties and confidence < least:
            return []
        if case.name == "fraud" and not report.parties and not fraud.is_corporate(case.sentence):
            return []
        if case.name == "acquisition" and not is_a_deal(case.sentence, case.cues, report.parties):
            return []
        return report.events(case.name, round(confidence, 3), case.sentence.text.strip(), in_title)


def _total(weights: Weights, name: str, features: Iterable[str]) -> float:
    # fsum gives the same result in whatever order a process holds the set.
    return math.fsum(map(weights[name].get, features, repeat(0.0))) if name in weights else 0.0

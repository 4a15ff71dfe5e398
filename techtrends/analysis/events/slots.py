"""The features of a possible name: how it is written, and where it stands in its sentence."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events.names import firm_key, listed_keys
from techtrends.analysis.events.sentences import (
    FIRM,
    PREPOSITIONS,
    STOPS,
    Sentence,
    read_lines,
    word_classes,
    word_set,
)
from techtrends.analysis.events.spans import candidates, shape
from techtrends.preprocess.capitals import is_title_case

_AUXILIARIES = word_set(
    """is are was were has have had will to be been being just now also reportedly officially
    quietly finally allegedly abruptly suddenly already again plans planning set agrees the a an"""
)
_JOINS_LIST = word_set(", and")
_LINKS = PREPOSITIONS | word_set(", : – ( ) 's after as amid and be")
_NAMELIKE = ("rare", "famous", "dotted", "product", "ending", FIRM)


class Anchor(NamedTuple):
    group: str
    text: str
    first: int
    last: int


@cache
def _anchor_groups() -> dict[str, dict[str, str]]:
    groups: dict[str, dict[str, str]] = {}
    for name, group, *words in read_lines("anchors.txt"):
        groups.setdefault(name, {}).update(dict.fromkeys(words, group))
    return groups


def anchors(sentence: Sentence, name: str) -> list[Anchor]:
    groups = _anchor_groups()[name]
    found: list[Anchor] = []
    for first, word in enumerate(sentence.words):
        if (pair := f"{word}_{sentence.word(first + 1)}") in groups:
            found.append(Anchor(groups[pair], pair, first, first + 1))
        elif word in groups and not (found and found[-1].last == first):
            found.append(Anchor(groups[word], word, first, first))
    return found


class Slots:
    """One sentence, read for one class of event."""

    def __init__(self, name: str, text: str, mentions: Sequence[Mention], offset: int = 0) -> None:
        self.sentence = sentence = Sentence(text, [m for m in mentions if m.company], offset)
        self._outside = {m.name for m in mentions if not m.company}
        self._case = "Title" if is_title_case(text.split()) else "plain"
        self.anchors = anchors(sentence, name)
        self._shapes = [
            word if word.isupper() else shape(text[start:end])
            for word, (start, end) in zip(sentence.words, sentence.spans, strict=True)
        ]
        # As context, one name is as good as another.
        self._words = [
            "NAME" if form.endswith(_NAMELIKE) and not self._is_anchor(place) else word
            for place, (word, form) in enumerate(zip(sentence.words, self._shapes, strict=True))
        ]
        self._verbs = [place for place, form in enumerate(self._shapes) if form == "verb"]
        self._known = len(sentence.firms) + self._shapes.count("product")
        self.spans = candidates(sentence, self._shapes)
        self.before = cache(self._before)
        self.after = cache(self._after)

    def name(self, span: range) -> str:
        written = self.sentence.written(span[0], span[-1])
        return written.removesuffix(".") if self._shapes[span[-1]] == "ending" else written

    def features(self, span: range) -> list[str]:
        return self.inside(span) + self.before(span[0]) + self.after(span[-1])

    def inside(self, span: range) -> list[str]:
        words = self.sentence.words[span.start : span.stop]
        left, right = self._shape(span.start - 1), self._shape(span.stop)
        around = f"around {self._word(span.start - 1)} _ {self._word(span.stop)}"
        if (form := self._shapes[span.start]) in (FIRM, "product"):
            known = [f"linked after {left}", f"linked before {right}"]
            return ["any", "linked", around, f"{form} of {min(self._known, 3)}", *known]
        shapes, case = self._shapes[span.start : span.stop], self._case
        name, classes = self.name(span), word_classes()
        found = [
            "any",
            around,
            f"{case} length {len(span)}",
            f"{case} shapes {'|'.join(shapes)}",
            f"{case} opens {left}{self._gap(span.start)}{shapes[0]}",
            f"{case} closes {shapes[-1]}{self._gap(span.stop)}{right}",
            f"{case} unlinked after {left}",
            f"{case} unlinked before {right}",
            f"first {words[0]}",
            f"last {words[-1]}",
            f"first class {classes.get(words[0])}",
            f"last class {classes.get(words[-1])}",
            f"{case} suffix {words[-1][-2:]} {shapes[-1][-4:]}",
            f"beside {min(self._known, 2)} linked",
        ]
        for place in span[1:]:
            pair = f"{self._shapes[place - 1]}{self._gap(place)}{self._shapes[place]}"
            found += [f"{case} holds {pair}", f"holds{self._gap(place)}"]
        facts = {
            "listed": firm_key(name) in listed_keys(),
            "recognised": name in self._outside,
            "holds an anchor": any(map(self._is_anchor, span)),
            "is a phrase": len(span) > 1 and self._is_phrase(span[-1]),
            "ends a phrase": self._is_phrase(span.start),
            "starts a phrase": self._is_phrase(span.stop),
        }
        return found + [fact for fact, holds in facts.items() if holds]

    def _before(self, first: int) -> list[str]:
        """What precedes a name, or the list that the name is in."""
        start = self.list_edge(first, -1)
        near, far = self._word(start - 1), self._word(start - 2)
        place = start - 1
        while self._word(place) in _AUXILIARIES - {"to"}:
            place -= 1
        statement = self.sentence.statement(start).start
        found = [
            f"left {near}{self._gap(start)}",
            f"left {far} {near}",
            f"left shape {self._shape(start - 1)}",
            f"left shapes {self._shape(start - 2)} {near}",
            f"left class {word_classes().get(near)}",
            f"governed by {self._word(place)}",
            f"place {min(start, 3)}",
            f"place in statement {min(start - statement, 2)} {statement > 0}",
            f"linked earlier {FIRM in self.sentence.words[:start]}",
            f"name earlier {'NAME' in self._words[:start]}",
            f"listed later {start < first}",
        ]
        clause = self.sentence.clause(start)
        is_anchored = any(anchor.first in clause for anchor in self.anchors)
        found.append(f"clause after {self._word(clause.start - 1)} anchored {is_anchored}")
        verbs = [place for place in self._verbs if statement <= place < start]
        found.append(f"verbs earlier {min(len(verbs), 2)}")
        if verbs:
            found.append(f"after a verb {self.route(range(verbs[-1] + 1, start))}")
        earlier = [anchor for anchor in self.anchors if anchor.last < start]
        found += [f"somewhere after {anchor.group}" for anchor in earlier]
        if not earlier:
            return [*found, f"after no anchor {bool(self.anchors)}"]
        return found + self._path("after", earlier[-1], range(earlier[-1].last + 1, start))

    def _after(self, last: int) -> list[str]:
        end = self.list_edge(last, 1)
        near, far = self._word(end + 1), self._word(end + 2)
        place = self._past_aside(end + 1)
        while self._word(place) in _AUXILIARIES:
            place += 1
        verb = self._word(place)
        found = [
            f"right {self._gap(end + 1)}{near}",
            f"right {near} {far}",
            f"right shape {self._shape(end + 1)}",
            f"right shapes {near} {self._shape(end + 2)}",
            f"verb {verb}",
            f"verb {verb} {self._word(place + 1)}",
            f"verb class {word_classes().get(verb)}",
            f"verb ends {verb[-2:] if verb.endswith(('ed', 'ng')) else verb[-1:]}",
            f"listed earlier {last < end}",
        ]
        if verbs := [place for place in self._verbs if place > end]:
            route = self.route(range(self._past_aside(end + 1), verbs[0]))
            found.append(f"before a verb {route} {verbs[0] == self._verbs[0]}")
        later = [anchor for anchor in self.anchors if anchor.first > end]
        found += [f"somewhere before {anchor.group}" for anchor in later]
        if not later:
            return [*found, "before no anchor"]
        anchor = later[0]
        following = self._word(anchor.last + 1)
        voice = "ed" if anchor.text.endswith(("ed", "bought", "sold")) else ""
        found.append(f"before {anchor.group} {voice} {following if following in _LINKS else ''}")
        start = min(self._past_aside(end + 1), anchor.first)
        return found + self._path("before", anchor, range(start, anchor.first))

    def _path(self, side: str, anchor: Anchor, between: range) -> list[str]:
        """What lies between a name and the nearest anchor on one side."""
        words = self._words[between.start : between.stop]
        links = " ".join([word for word in words if word in _LINKS][-2:])
        distance = min(sum(word not in _AUXILIARIES for word in words), 4)
        crossed = "linked" if FIRM in self.sentence.words[between.start : between.stop] else ""
        crossed = crossed or ("name" if "NAME" in words else "")
        return [
            f"{side} {anchor.text}",
            f"{side} {anchor.text} by [{links}]",
            f"{side} {anchor.group} by [{links}]",
            f"{side} {anchor.group} at {distance}",
            f"{side} {anchor.group} past {crossed}",
            f"{side} by [{links}] past {crossed}",
            f"{side} at {distance}",
            f"{side} a stop {not STOPS.isdisjoint(words)}",
        ]

    def route(self, between: range) -> str:
        words = self._words[between.start : between.stop]
        return " ".join([word for word in words if word in _LINKS or word == "NAME"][-2:])

    def list_edge(self, place: int, step: int) -> int:
        """The far end of "Acme, Initech and Globex", whose members all play one part."""
        while True:
            other = place + step
            while self._word(other) in _JOINS_LIST:
                other += step
            is_joined = other != place + step or self._gap(max(place, other)) in "/&"
            if not (is_joined and self._is_listed(other)):
                return place
            place = other
            while self._is_listed(place + step) and FIRM not in self._pair(place, step):
                place += step

    def _is_listed(self, place: int) -> bool:
        form = self._shape(place)
        is_marked = self._case == "plain" and form.startswith("A")
        return form.endswith(_NAMELIKE) or is_marked

    def _pair(self, place: int, step: int) -> tuple[str, str]:
        return self._shape(place), self._shape(place + step)

    def _past_aside(self, place: int) -> int:
        """Where the sentence goes on after "(YC W20)" or ", a maker of maps,"."""
        closer = {"(": ")", ",": ","}.get(self._word(place))
        rest = self._words[place + 1 :]
        return place + rest.index(closer) + 2 if closer and closer in rest else place

    def _is_anchor(self, place: int) -> bool:
        return any(anchor.first <= place <= anchor.last for anchor in self.anchors)

    def _is_phrase(self, second: int) -> bool:
        word = self.sentence.word
        return f"{word(second - 1)} {word(second)}" in lexicon.phrases()

    def _word(self, place: int) -> str:
        return self._words[place] if 0 <= place < len(self._words) else "EDGE"

    def _shape(self, place: int) -> str:
        return self._shapes[place] if 0 <= place < len(self._shapes) else "EDGE"

    def _gap(self, second: int) -> str:
        return self.sentence.gap(second)

"""The features of a possible name: how it is written, and what stands before and after it."""

from techtrends.analysis.companies import lexicon
from techtrends.analysis.events.names import firm_key, listed_keys
from techtrends.analysis.events.sentences import FIRM, PREPOSITIONS, STOPS, word_classes, word_set
from techtrends.analysis.events.slots import Anchor, Slots

_AUXILIARIES = word_set(
    """is are was were has have had will to be been being just now also reportedly officially
    quietly finally allegedly abruptly suddenly already again plans planning set agrees the a an"""
)
_LINKS = PREPOSITIONS | word_set(", : – ( ) 's after as amid and be")


def features(slots: Slots, span: range) -> list[str]:
    return inside(slots, span) + before(slots, span[0]) + after(slots, span[-1])


def cast_features(slots: Slots, span: range, cast: list[range]) -> list[str]:
    """Where a party stands among all the parties, which are in order."""
    place = cast.index(span)
    rank = f"party {min(place, 2)} of {min(len(cast), 3)}"
    words = slots.sentence.words
    found = [rank, *(f"{rank} with {anchor.text}" for anchor in slots.anchors)]
    start = cast[place - 1].stop if place else 0
    stop = cast[place + 1].start if span != cast[-1] else len(words)
    found += [f"{rank} past {word}" for word in words[start : span.start][:6]]
    return found + [f"{rank} then {word}" for word in words[span.stop : stop][:6]]


def inside(slots: Slots, span: range) -> list[str]:
    words = slots.sentence.words[span.start : span.stop]
    left, right = slots.shape(span.start - 1), slots.shape(span.stop)
    around = f"around {slots.word(span.start - 1)} _ {slots.word(span.stop)}"
    if (form := slots.shapes[span.start]) in (FIRM, "product"):
        known = [f"linked after {left}", f"linked before {right}"]
        return ["any", "linked", around, f"{form} of {min(slots.known, 3)}", *known]
    shapes, case = slots.shapes[span.start : span.stop], slots.case
    name, classes = slots.name(span), word_classes()
    found = [
        "any",
        around,
        f"{case} length {len(span)}",
        f"{case} shapes {'|'.join(shapes)}",
        f"{case} opens {left}{slots.gap(span.start)}{shapes[0]}",
        f"{case} closes {shapes[-1]}{slots.gap(span.stop)}{right}",
        f"{case} unlinked after {left}",
        f"{case} unlinked before {right}",
        f"first {words[0]}",
        f"last {words[-1]}",
        f"first class {classes.get(words[0])}",
        f"last class {classes.get(words[-1])}",
        f"{case} suffix {words[-1][-2:]} {shapes[-1][-4:]}",
        f"beside {min(slots.known, 2)} linked",
    ]
    for place in span[1:]:
        pair = f"{slots.shapes[place - 1]}{slots.gap(place)}{slots.shapes[place]}"
        found += [f"{case} holds {pair}", f"holds{slots.gap(place)}"]
    facts = {
        "listed": firm_key(name) in listed_keys(),
        "recognised": name in slots.outside,
        "holds an anchor": any(map(slots.is_anchor, span)),
        "is a phrase": len(span) > 1 and _is_phrase(slots, span[-1]),
        "ends a phrase": _is_phrase(slots, span.start),
        "starts a phrase": _is_phrase(slots, span.stop),
    }
    return found + [fact for fact, holds in facts.items() if holds]


def before(slots: Slots, first: int) -> list[str]:
    """What precedes a name, or the list that the name is in."""
    start = slots.list_edge(first, -1)
    near, far = slots.word(start - 1), slots.word(start - 2)
    place = start - 1
    while slots.word(place) in _AUXILIARIES - {"to"}:
        place -= 1
    statement = slots.sentence.statement(start).start
    found = [
        f"left {near}{slots.gap(start)}",
        f"left {far} {near}",
        f"left shape {slots.shape(start - 1)}",
        f"left shapes {slots.shape(start - 2)} {near}",
        f"left class {word_classes().get(near)}",
        f"governed by {slots.word(place)}",
        f"place {min(start, 3)}",
        f"place in statement {min(start - statement, 2)} {statement > 0}",
        f"linked earlier {FIRM in slots.sentence.words[:start]}",
        f"name earlier {'NAME' in slots.words[:start]}",
        f"listed later {start < first}",
    ]
    clause = slots.sentence.clause(start)
    is_anchored = any(anchor.first in clause for anchor in slots.anchors)
    found.append(f"clause after {slots.word(clause.start - 1)} anchored {is_anchored}")
    verbs = [place for place in slots.verbs if statement <= place < start]
    found.append(f"verbs earlier {min(len(verbs), 2)}")
    if verbs:
        found.append(f"after a verb {_route(slots, range(verbs[-1] + 1, start))}")
    earlier = [anchor for anchor in slots.anchors if anchor.last < start]
    found += [f"somewhere after {anchor.group}" for anchor in earlier]
    if not earlier:
        return [*found, f"after no anchor {bool(slots.anchors)}"]
    return found + _path(slots, "after", earlier[-1], range(earlier[-1].last + 1, start))


def after(slots: Slots, last: int) -> list[str]:
    end = slots.list_edge(last, 1)
    near, far = slots.word(end + 1), slots.word(end + 2)
    place = slots.past_aside(end + 1)
    while slots.word(place) in _AUXILIARIES:
        place += 1
    verb = slots.word(place)
    found = [
        f"right {slots.gap(end + 1)}{near}",
        f"right {near} {far}",
        f"right shape {slots.shape(end + 1)}",
        f"right shapes {near} {slots.shape(end + 2)}",
        f"verb {verb}",
        f"verb {verb} {slots.word(place + 1)}",
        f"verb class {word_classes().get(verb)}",
        f"verb ends {verb[-2:] if verb.endswith(('ed', 'ng')) else verb[-1:]}",
        f"listed earlier {last < end}",
    ]
    if verbs := [place for place in slots.verbs if place > end]:
        route = _route(slots, range(slots.past_aside(end + 1), verbs[0]))
        found.append(f"before a verb {route} {verbs[0] == slots.verbs[0]}")
    later = [anchor for anchor in slots.anchors if anchor.first > end]
    found += [f"somewhere before {anchor.group}" for anchor in later]
    if not later:
        return [*found, "before no anchor"]
    anchor = later[0]
    following = slots.word(anchor.last + 1)
    voice = "ed" if anchor.text.endswith(("ed", "bought", "sold")) else ""
    found.append(f"before {anchor.group} {voice} {following if following in _LINKS else ''}")
    start = min(slots.past_aside(end + 1), anchor.first)
    return found + _path(slots, "before", anchor, range(start, anchor.first))


def _path(slots: Slots, side: str, anchor: Anchor, between: range) -> list[str]:
    """What lies between a name and the nearest anchor on one side."""
    words = slots.words[between.start : between.stop]
    links = " ".join([word for word in words if word in _LINKS][-2:])
    distance = min(sum(word not in _AUXILIARIES for word in words), 4)
    crossed = "linked" if FIRM in slots.sentence.words[between.start : between.stop] else ""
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


def _route(slots: Slots, between: range) -> str:
    words = slots.words[between.start : between.stop]
    return " ".join([word for word in words if word in _LINKS or word == "NAME"][-2:])


def _is_phrase(slots: Slots, second: int) -> bool:
    word = slots.sentence.word
    return f"{word(second - 1)} {word(second)}" in lexicon.phrases()

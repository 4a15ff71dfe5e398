"""Fits the choice of parties and roles to labelled titles."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events.choice import SHARED, Tables
from techtrends.analysis.events.names import makers
from techtrends.analysis.events.records import ROLES
from techtrends.analysis.events.slot_features import cast_features, features
from techtrends.analysis.events.slots import Slots
from techtrends.preprocess.words import STOP_WORDS
from training.linear import fit
from training.parties.data import Labelled

_STRENGTH = 0.3
_ROLE_STRENGTH = 1.0
_REWORDED_SHARE = 0.25
_OTHER_VERBS = """ditches pares hatches mothballs pockets swings trumpets unloads nets
    courts douses wraps tallies shelves whittles corrals brushes spurs""".split()  # noqa: SIM905
_LEAST_SEEN = 3
_LEAST_WEIGHT = 0.03
# The part of a feature's value that goes to its class's own weight.
_OWN_SHARE = 0.7


class Row(NamedTuple):
    event: str
    features: list[str]
    # None for a name that is no party.
    role: str | None
    # What only the choice of a role looks at.
    cast: list[str]


def fit_tables(labelled: list[Labelled], linker: Linker) -> Tables:
    rows = list(_rows(labelled, linker))
    seen = Counter(feature for row in rows for feature in row.features)
    rows = [
        row._replace(features=[each for each in row.features if seen[each] >= _LEAST_SEEN])
        for row in rows
    ]
    tables: Tables = defaultdict(dict)
    vectors = [
        {f"{SHARED}\t{feature}": 1.0 for feature in row.features}
        | {f"{row.event}\t{feature}": _OWN_SHARE for feature in row.features}
        for row in rows
    ]
    for key, weight in fit(vectors, [bool(row.role) for row in rows], _STRENGTH).items():
        table, feature = key.split("\t", 1)
        tables[table][feature] = weight if table == SHARED else weight * _OWN_SHARE
    for event, roles in ROLES.items():
        parties = [row for row in rows if row.event == event and row.role]
        vectors = [dict.fromkeys(row.features + row.cast, 1.0) for row in parties]
        for role in roles if len(roles) > 1 else ():
            truth = [row.role == str(role) for row in parties]
            tables[f"{event} {role}"] = fit(vectors, truth, _ROLE_STRENGTH)
    return {
        name: {key: round(x, 2) for key, x in table.items() if abs(x) >= _LEAST_WEIGHT}
        for name, table in tables.items()
    }


def _rows(labelled: list[Labelled], linker: Linker) -> Iterator[Row]:
    """Each title, and copies that are harder: with unknown firms or verbs, and in Title Case."""
    linked = [(each, linker.link(each.title)[0]) for each in labelled]
    unknown = sorted(
        name
        for each, _ in linked
        for name in each.parties
        if not any(found.company for found in linker.link(name)[0]) and name.lower() not in makers()
    )
    chance = random.Random(0)
    for each, mentions in linked:
        yield from _judged(each, mentions)
        plain, other = (_renamed(each, mentions, unknown, chance) for _ in range(2))
        if each.event != "fraud" and chance.random() < _REWORDED_SHARE:
            plain = _reworded(plain, chance)
        for copy in (plain, _in_title_case(other)):
            if copy != each:
                yield from _judged(copy, linker.link(copy.title)[0])


def _renamed(
    each: Labelled, mentions: list[Mention], unknown: list[str], chance: random.Random
) -> Labelled:
    title, parties = each.title, dict(each.parties)
    for old in dict.fromkeys(each.title[found.start : found.end] for found in mentions):
        if old in parties and chance.random() < 0.8:
            new = chance.choice(unknown)
            if not any(old in other for other in parties if other != old):
                title = title.replace(old, new)
                parties[new] = parties.pop(old)
    return Labelled(each.event, title, parties)


def _reworded(each: Labelled, chance: random.Random) -> Labelled:
    """A telling verb gives way to one that tells nothing."""
    slots = Slots(each.event, each.title, [])
    places = [anchor.first for anchor in slots.anchors if slots.shape(anchor.first) == "verb"]
    if not (places and each.parties):
        return each
    start, end = slots.sentence.spans[places[0]]
    verb = chance.choice(_OTHER_VERBS)
    verb = verb.capitalize() if each.title[start].isupper() else verb
    return each._replace(title=each.title[:start] + verb + each.title[end:])


def _in_title_case(each: Labelled) -> Labelled:
    def raised(text: str) -> str:
        words = text.split(" ")
        return " ".join(w.capitalize() if w.islower() and w not in STOP_WORDS else w for w in words)

    parties = {raised(name): role for name, role in each.parties.items()}
    return Labelled(each.event, raised(each.title), parties)


def _judged(each: Labelled, mentions: list[Mention]) -> Iterator[Row]:
    slots = Slots(each.event, each.title, mentions)
    roles = {span: role for name, role in each.parties.items() if (span := span_of(slots, name))}
    if len(roles) < len(each.parties):
        return
    in_order = sorted(roles, key=lambda span: span.start)
    named = {_firm(slots, span) for span in roles}
    for span in slots.spans:
        # A party's second mention is neither right nor wrong.
        if span in roles or _firm(slots, span) not in named:
            cast = cast_features(slots, span, in_order) if span in roles else []
            yield Row(each.event, features(slots, span), roles.get(span), cast)


def span_of(slots: Slots, name: str) -> range | None:
    """The possible name that is `name`, or else the linked company that overlaps it."""
    for span in slots.spans:
        if slots.name(span) == name:
            return span
    for place in slots.sentence.firms:
        written = slots.sentence.written(place, place)
        if written in name or name in written:
            return range(place, place + 1)
    return None


def _firm(slots: Slots, span: range) -> str | None:
    linked, name = slots.sentence.firms.get(span.start), slots.name(span)
    return linked.company if linked else makers().get(name.lower(), name)

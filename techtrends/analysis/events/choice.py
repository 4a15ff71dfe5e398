"""Chooses the parties among a sentence's possible names, by logistic regressions."""

import gzip
import re
from collections import Counter
from functools import cache
from itertools import groupby, product, repeat

import orjson

from techtrends.analysis.events import fraud
from techtrends.analysis.events.names import NO_MAKER, firm_key, makers
from techtrends.analysis.events.records import ROLES, Party, Role
from techtrends.analysis.events.sentences import DATA, word_set
from techtrends.analysis.events.slot_features import after, before, cast_features, features, inside
from techtrends.analysis.events.slots import Slots
from techtrends.analysis.odds import probability_of

PARTIES_FILE = DATA / "parties.json.gz"
# The table of weights that all classes share.
SHARED = "any"
# On held-out labels, a lower one added mostly wrong names.
_THRESHOLD = 0.55
# A wrong name here harms a real firm.
_FRAUD_THRESHOLD = 0.65
_REPEAT_COST = 3.0
# The choices of roles grow as a power of this.
_MOST_SIDES = 4
_ONE_SIDED = (("buyer",), ("target",))
_TRADES = re.compile(r"(?i)\b(?:acquir|buy|bought|sell|sold|purchas|bid|offer|tak|stake)")
_FIRM_WORDS = word_set("firm company startup exchange")

Tables = dict[str, dict[str, float]]


@cache
def shipped_tables() -> Tables:
    tables: Tables = orjson.loads(gzip.decompress(PARTIES_FILE.read_bytes()))
    return tables


class Chooser:
    def __init__(self, tables: Tables) -> None:
        """`tables` has weights for `SHARED`, for each class, and for each "class role"."""
        self._tables = tables
        self._party_weights = cache(self._with_shared)

    def parties(self, name: str, slots: Slots) -> list[Party]:
        """In the sentence's order, each firm once."""
        firms: dict[str, tuple[range, str | None]] = {}
        for span in sorted(self._spans(name, slots), key=lambda span: span.start):
            written = slots.name(span)
            linked = slots.sentence.firms.get(span.start)
            # "Crypto firm Gemini" only shares a product's name.
            is_firm = linked or slots.sentence.word(span.start - 1) in _FIRM_WORDS
            maker = None if is_firm else makers().get(written.lower())
            # A product stands for its maker, which is not thereby bought, funded or accused.
            if maker != NO_MAKER and not (maker and name in ("acquisition", "funding", "fraud")):
                company = linked.company if linked else maker
                firms.setdefault(company or firm_key(written), (span, company))
        chosen = list(firms.values())
        roles = self._roles(name, slots, [span for span, _ in chosen])
        return [Party(company, slots.name(span), roles[span]) for span, company in chosen]

    def chances(self, name: str, slots: Slots) -> list[tuple[float, range]]:
        """How likely each possible name is a party, the likeliest first."""
        weights = self._party_weights(name)
        # Names that begin or end at one word share what lies on that side.
        left = {at: _total(weights, before(slots, at)) for at in {s[0] for s in slots.spans}}
        right = {at: _total(weights, after(slots, at)) for at in {s[-1] for s in slots.spans}}
        scored = [
            (left[span[0]] + _total(weights, inside(slots, span)) + right[span[-1]], span)
            for span in slots.spans
        ]
        scored.sort(key=lambda pair: -pair[0])
        return [(probability_of(score), span) for score, span in scored]

    def _spans(self, name: str, slots: Slots) -> list[range]:
        least = _FRAUD_THRESHOLD if name == "fraud" else _THRESHOLD
        likely = [span for chance, span in self.chances(name, slots) if chance >= least]
        chosen: list[range] = []
        # Where "Wyse" and "Wyse Technology" both pass, the whole name is meant.
        for span in sorted(likely, key=len, reverse=True):
            if all(span.stop <= other.start or other.stop <= span.start for other in chosen):
                chosen.append(span)
        if name == "fraud":
            return [span for span in chosen if fraud.may_be_accused(slots.sentence, span)]
        return chosen

    def _roles(self, name: str, slots: Slots, spans: list[range]) -> dict[range, Role | None]:
        """The members of a list share a role, and two sides of a deal or a case seldom do."""
        if len(ROLES[name]) == 1:
            return dict.fromkeys(spans, ROLES[name][0])
        sides = [list(side) for _, side in groupby(spans, lambda s: slots.list_edge(s.start, -1))]
        if len(sides) > _MOST_SIDES:
            return dict.fromkeys(spans)
        scores = []
        for first, *_ in sides:
            found = features(slots, first) + cast_features(slots, first, spans)
            scores.append({r: _total(self._tables[f"{name} {r}"], found) for r in ROLES[name]})

        def merit(roles: tuple[Role | None, ...]) -> float:
            opposed = [role for role in roles if role not in ("partner", None)]
            # A merger's partners have no buyer or target beside them.
            repeats = len(opposed) - len(set(opposed)) + bool(opposed and "partner" in roles)
            return sum(map(dict.__getitem__, scores, roles)) - _REPEAT_COST * repeats

        best = max(product(ROLES[name], repeat=len(sides)), key=merit)
        if len(spans) == 2 and best in _ONE_SIDED and not _TRADES.search(slots.sentence.text):
            # "Acme and Initech call off their deal" does not say which was to buy the other.
            return dict.fromkeys(spans)
        return {span: role for side, role in zip(sides, best, strict=True) for span in side}

    def _with_shared(self, name: str) -> dict[str, float]:
        weights = Counter(self._tables[SHARED])
        weights.update(self._tables[name])
        return dict(weights)


def _total(weights: dict[str, float], found: list[str]) -> float:
    return sum(map(weights.get, found, repeat(0.0)))

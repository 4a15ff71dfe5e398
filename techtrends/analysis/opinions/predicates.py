"""What is said of whatever stands before: "is really slow", "never crashes", "has great docs"."""

from dataclasses import dataclass, replace

from techtrends.analysis.opinions.lexicon import GENERAL, Gloss, lexicon
from techtrends.analysis.opinions.word_row import SUBJECT, Lexeme, WordRow

JUDGING = ("qualities", "verdicts", "deeds", "holdings")
# They say little of what is judged: confusing prices are about price.
_VAGUE = (GENERAL, "ease", "design", "features")
# How far a noun or a judging word may lie from the word that leads to it.
_REACH = 3


@dataclass(frozen=True)
class Predicate:
    # The name of its construction.
    form: str
    judging: Lexeme
    sign: int
    aspect: str
    # The small words that lead up to the judging ones.
    bridge: tuple[str, ...] = ()

    def about(self, thing: Lexeme | None) -> "Predicate":
        aspect = thing.gloss.aspect if thing else GENERAL
        if aspect != GENERAL and (self.aspect in _VAGUE or lexicon().aspects[aspect].decides):
            return replace(self, aspect=aspect)
        return self


class Bridge:
    """The verbs, adverbs and negations from one place on, as far as they judge nothing."""

    def __init__(self, row: WordRow, place: int, *stops: str) -> None:
        self.words: list[str] = []
        self.negations, self.is_copula, self.is_having = 0, False, False
        while step := _step(row, place, stops):
            phrase = " ".join(row.words[place : step.end])
            if step.kind == "negation":
                self.negations += 1
            elif step.kind != "adverb":
                self.is_copula = step.kind == "copula"
                having = row.at(place, "having")
                self.is_having = having is not None and having.end == step.end
            self.words += [phrase] * (phrase != ",")
            place = step.end
        self.end = place

    def to(self, form: str, judging: Lexeme, sign: int | None = None) -> Predicate | None:
        """ "Not good" is a complaint, but "not bad" is hardly praise, and "too easy" is neither."""
        sign = judging.gloss.sign if sign is None else sign
        if not sign or self.negations > 1 or (sign > 0 and "too" in self.words):
            return None
        if self.negations:
            is_event = judging.kind in ("deeds", "holdings") and judging.gloss.aspect != GENERAL
            if sign < 0 and not (is_event or {"never", "no", "zero"}.intersection(self.words)):
                return None
            sign, form = -sign, f"not {form}"
        return Predicate(form, judging, sign, judging.gloss.aspect, tuple(self.words))


def _step(row: WordRow, place: int, stops: tuple[str, ...]) -> Lexeme | None:
    step = row.at(place, "copula", "helper", "having", "negation", "adverb")
    word = row[place]
    if not step and word.endswith("ly") and not row.at(place, "hearsay"):
        step = Lexeme("adverb", place, place + 1, Gloss())
    if word == "," and (aside := row.at(place + 1, "adverb")) and row[aside.end] == ",":
        return aside._replace(end=aside.end + 1)
    stop = row.at(place, *stops)
    if not (step and stop and stop.end >= step.end):
        return step
    # Of "stupid fast" and "incredibly slow", the second word judges.
    is_degree = stop.end == step.end and step.kind == "adverb" and row.at(step.end, "qualities")
    return step if is_degree else None


def predicate_at(row: WordRow, place: int, thing: Lexeme | None = None) -> Predicate | None:
    """`thing` is the part of the subject that is spoken of, such as its price."""
    bridge = Bridge(row, place, *JUDGING)
    found = None
    if bridge.is_copula:
        found = _amount(row, bridge, thing) or complement(row, bridge)
    elif bridge.is_having:
        found = _holding(row, bridge) or _making(row, bridge)
    if not found and (deed := row.at(bridge.end, "deeds")):
        is_passive = bridge.is_copula and not row[deed.start].endswith("ing")
        found = None if is_passive else bridge.to("deed", deed)
    return found and found.about(thing)


def complement(row: WordRow, bridge: Bridge) -> Predicate | None:
    """After "is": "slow", "a mess", "a small and elegant language"."""
    start = row.past(bridge.end, "article")
    if not (judging := _described(row, start, bridge, may_skip=start > bridge.end)):
        return None
    if judging.kind == "verdicts":
        return bridge.to("verdict", judging)
    # "A perfect disaster" is a complaint, and "a great language" is about no more than "great".
    if verdict := row.at(judging.end, "verdicts"):
        return bridge.to("verdict", verdict)
    found = bridge.to("quality" if start == bridge.end else "kind", judging)
    return found and _sharpened(row, found)


def _described(row: WordRow, place: int, bridge: Bridge, may_skip: bool) -> Lexeme | None:
    """The first judging word of a noun phrase."""
    for _ in range(_REACH):
        inner = Bridge(row, row.past(place, "size"), "qualities", "verdicts", "holdings")
        if inner.is_copula or inner.is_having:
            return None
        bridge.words += row.words[place : inner.end]
        bridge.negations += inner.negations
        if judging := row.at(inner.end, "qualities", "verdicts"):
            return judging
        place = inner.end + 1
        if not may_skip or row[place] not in ("and", ",") or row.is_mark(inner.end):
            return None
        place += 1
    return None


def _sharpened(row: WordRow, found: Predicate) -> Predicate:
    """Of "great and really fast", the word that says most."""
    place = found.judging.end
    if found.aspect != GENERAL or row[place] not in ("and", ","):
        return found
    more = Bridge(row, place + 1, "qualities")
    other = row.at(more.end, "qualities")
    if other and not more.negations and other.gloss.sign == found.sign and ends(row, other.end):
        return replace(found, aspect=other.gloss.aspect)
    return found


def ends(row: WordRow, place: int) -> bool:
    """Whether the phrase before this place goes no further."""
    if row.is_joined(place) or row[place] in ("/", "+", "&", '"', "”", "'"):
        return False
    return bool(row.is_mark(place) or row.at(place, "closer", "adverb"))


def _amount(row: WordRow, bridge: Bridge, thing: Lexeme | None) -> Predicate | None:
    """Of a burden: its prices "are high"."""
    if thing and thing.gloss.sign and (amount := row.at(bridge.end, "much", "little")):
        return bridge.to("amount", amount, -1 if amount.kind == "much" else 1)
    return None


def _holding(row: WordRow, bridge: Bridge) -> Predicate | None:
    """After "has": "a steep learning curve", "many bugs", "great docs"."""
    start = row.past(bridge.end, "article", "adverb")
    amount = row.at(start, "much", "little")
    if amount and (thing := row.at(amount.end, "things")) and thing.gloss.sign:
        return bridge.to("burden", thing._replace(start=start), -1 if amount.kind == "much" else 1)
    if holding := row.at(row.past(start, "size"), "holdings"):
        return bridge.to("holding", holding)
    judging = _described(row, start, bridge, may_skip=False)
    if not judging or judging.kind != "qualities":
        return None
    if holding := row.at(judging.end, "holdings"):
        return bridge.to("holding", holding)
    thing = next(row.within(judging.end, judging.end + _REACH, "things"), None)
    if (
        not thing
        and row[judging.end] not in ("job", "work")
        and not bridge.words[0].startswith("ha")
    ):
        return None
    found = bridge.to("feature" if thing else "possession", judging)
    return found and found.about(thing)


def _making(row: WordRow, bridge: Bridge) -> Predicate | None:
    """After "makes": "it easy", "deployment a nightmare"."""
    if not bridge.words[-1].startswith("make") or row[bridge.end] == SUBJECT:
        return None
    for place in range(bridge.end + 1, bridge.end + 1 + _REACH):
        if row.is_mark(place - 1):
            break
        rest = Bridge(row, place, "qualities")
        judging = row.at(row.past(rest.end, "article"), "qualities", "verdicts")
        if judging and judging.gloss.aspect in ("ease", "speed") and not rest.negations:
            return bridge.to("making", judging)
    return None

"""What is said of whatever stands before: "is really slow", "never crashes", "has great docs"."""

from dataclasses import replace

from techtrends.analysis.opinions.bridges import Bridge, Predicate, bridge_at
from techtrends.analysis.opinions.lexicon import GENERAL
from techtrends.analysis.opinions.references import in_context
from techtrends.analysis.opinions.word_row import SUBJECT, Lexeme, WordRow

JUDGING = ("qualities", "verdicts", "deeds", "holdings")
# How far a noun or a judging word may lie from the word that leads to it.
_REACH = 3
_AMOUNTS = {"much": -1, "little": 1}


def predicate_at(row: WordRow, place: int, thing: Lexeme | None = None) -> Predicate | None:
    """`thing` is the part of the subject that is spoken of, such as its price."""
    bridge = bridge_at(row, place, *JUDGING)
    if bridge.verb == "copula":
        found = _amount(row, bridge, thing) or complement(row, bridge) or _deed(row, bridge)
    elif bridge.verb == "having":
        found = _deed(row, bridge) or _making(row, bridge) or _holding(row, bridge)
        found = found or _manner(row, bridge)
    else:
        found = _deed(row, bridge) or _manner(row, bridge)
    return found and found.about(thing)


def ends(row: WordRow, place: int) -> bool:
    """Whether the phrase before this place goes no further."""
    if row.is_joined(place) or row[place] in ("/", "+", '"', "”", "'", "'s", "<"):
        return False
    return bool(
        row.is_mark(place) or row.at(place, "closer", "adverb") or row[place].endswith("ly")
    )


def complement(row: WordRow, bridge: Bridge) -> Predicate | None:
    """After "is": "slow", "a mess", "a small and elegant language"."""
    # "The shit" is praise, with its article.
    start = bridge.end if row.at(bridge.end, "qualities") else row.past(bridge.end, "article")
    is_noun_phrase = start > bridge.end
    bridge, judging = _described(row, bridge._replace(end=start), may_skip=is_noun_phrase)
    if not judging:
        return None
    # "A perfect disaster" is a complaint.
    if verdict := judging if judging.kind == "verdicts" else row.at(judging.end, "verdicts"):
        return bridge.to("verdict", verdict)
    if row.at(judging.end, "figure"):
        return None
    found = bridge.to("kind" if is_noun_phrase else "quality", judging)
    return found and _sharpened(row, found)


def _described(row: WordRow, bridge: Bridge, may_skip: bool) -> tuple[Bridge, Lexeme | None]:
    """The first judging word of the noun phrase after a bridge."""
    for _ in range(_REACH):
        start = bridge.end if row.at(bridge.end, *JUDGING) else row.past(bridge.end, "size")
        bridge = bridge._replace(end=start, verb="").extended(row, *JUDGING)
        place = bridge.end
        if bridge.verb:
            break
        if judging := row.at(place, "qualities", "verdicts"):
            return bridge, judging
        if not may_skip or row.is_mark(place) or row.at(place, "closer", "things"):
            break
        following = place + 1 + (row[place + 1] in ("and", ","))
        bridge = bridge._replace(end=following, words=(*bridge.words, "SKIPPED"))
    return bridge, None


def _sharpened(row: WordRow, found: Predicate) -> Predicate:
    """Of "great and really fast", the word that says most."""
    place = found.judging.end
    if found.aspect != GENERAL or row[place] not in ("and", ","):
        return found
    more = bridge_at(row, place + 1, "qualities")
    other = row.at(more.end, "qualities")
    if other and not more.negations and other.gloss.sign == found.sign and ends(row, other.end):
        return replace(found, aspect=other.gloss.aspect)
    return found


def _amount(row: WordRow, bridge: Bridge, thing: Lexeme | None) -> Predicate | None:
    """Of a burden: its prices "are high"."""
    if thing and thing.gloss.sign and (amount := row.at(bridge.end, *_AMOUNTS)):
        return bridge.to("amount", amount, _AMOUNTS[amount.kind])
    return None


def _deed(row: WordRow, bridge: Bridge) -> Predicate | None:
    deed = row.at(bridge.end, "deeds")
    if not deed:
        return None
    is_ongoing = row[deed.start].endswith("ing")
    if (bridge.verb == "copula" and not is_ongoing) or (is_ongoing and not bridge.verb):
        return None
    # In "X crashes are rare" it is a noun.
    return bridge.to("deed", deed) if bridge.words or row[deed.end] not in ("are", "is") else None


def _manner(row: WordRow, bridge: Bridge) -> Predicate | None:
    """Handles this really well."""
    verb = row.at(bridge.end, "handling")
    if not (verb or {"do", "does", "did"}.intersection(bridge.words)):
        return None
    start = verb.end if verb else bridge.end
    for manner in row.within(start, start + _REACH + 2, "manners"):
        between = range(start, manner.start)
        if any(row.is_mark(at) or row.at(at, "negation", "opener", "copula") for at in between):
            break
        if ends(row, manner.end):
            return bridge.to("manner", manner)
    return None


def _holding(row: WordRow, bridge: Bridge) -> Predicate | None:
    """After "has": "a steep learning curve", "many bugs", "no docs", "great docs"."""
    start = row.past(bridge.end, "article", "adverb")
    amount = row.at(start, *_AMOUNTS)
    if amount and (thing := row.at(amount.end, "things")) and thing.gloss.sign:
        return bridge.to("burden", thing._replace(start=start), _AMOUNTS[amount.kind])
    if holding := row.at(row.past(start, "size"), "holdings"):
        return bridge.to("holding", holding)
    thing = row.at(start, "things") if "no" in bridge.words else None
    if thing and thing.gloss.aspect != GENERAL and ends(row, thing.end):
        return bridge.to("absence", in_context(row, thing), thing.gloss.sign or 1)
    verb = row.before(_before_adverbs(row, bridge.end), "having")
    has = verb is not None and row[verb.start] in ("has", "have", "had")
    bridge, judging = _described(row, bridge._replace(end=start), may_skip=False)
    if not judging or judging.kind != "qualities" or row.at(judging.end, "figure"):
        return None
    if holding := row.at(judging.end, "holdings"):
        return bridge.to("holding", holding)
    thing = next(row.within(judging.end, judging.end + _REACH, "things"), None)
    if not (thing or has or row[judging.end] in ("job", "work")):
        return None
    found = bridge.to("feature" if thing else "possession", judging)
    return found and found.about(thing and in_context(row, thing))


def _before_adverbs(row: WordRow, place: int) -> int:
    while (adverb := row.before(place, "adverb")) or row[place - 1].endswith("ly"):
        place = adverb.start if adverb else place - 1
    return place


def _making(row: WordRow, bridge: Bridge) -> Predicate | None:
    """After "makes": "it easy", "deployment a nightmare"."""
    if {"make", "makes", "made"}.isdisjoint(bridge.words) or row[bridge.end] == SUBJECT:
        return None
    for place in range(bridge.end + 1, bridge.end + 1 + _REACH):
        if row.is_mark(place - 1):
            break
        rest = bridge_at(row, place, "qualities")
        judging = row.at(row.past(rest.end, "article"), "qualities", "verdicts")
        if judging and judging.gloss.aspect in ("ease", "speed"):
            is_plain = not (rest.negations or rest.verb or "too" in rest.words)
            return bridge.to("making", judging) if is_plain else None
    return None

"""The ways in which a sentence judges one reference of the subject, and nothing else."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from techtrends.analysis.opinions.lexicon import GENERAL
from techtrends.analysis.opinions.predicates import (
    Bridge,
    Predicate,
    complement,
    ends,
    predicate_at,
)
from techtrends.analysis.opinions.word_row import EDGE, SUBJECT, Lexeme, WordRow

_LONGEST_PART = 3
_LONGEST_ASIDE = 10
# From a reference to an "it" that stands for it, and from a judgement to its reason.
_PRONOUN_REACH, _REASON_REACH = 9, 4
_LONGEST_BRIDGE = 6


class Reference(NamedTuple):
    """The subject with the words that belong to it: "the docs of X", "X's new compiler"."""

    start: int
    name: int
    end: int
    form: str
    thing: Lexeme | None = None


class Appraisal(NamedTuple):
    reference: Reference
    predicate: Predicate
    # The place of its first word.
    start: int
    # How the reference is tied to the predicate.
    link: str = "direct"

    @property
    def end(self) -> int:
        return max(self.reference.end, self.predicate.judging.end)


def appraisals(row: WordRow) -> Iterator[Appraisal]:
    for place, word in enumerate(row.words):
        if word == SUBJECT and not row.is_joined(place):
            for reference in _references(row, place):
                found = _as_subject(row, reference) or _as_object(row, reference)
                later = _by_pronoun(row, reference, found)
                yield from (_with_reason(row, each) for each in (found, later) if each)
                if found or later:
                    break


def _references(row: WordRow, name: int) -> Iterator[Reference]:
    """Each way to read it, the plainest first."""
    lead = row.before(name, "lead")
    start, end = lead.start if lead else name, name + 1
    end += row[end].lstrip("v")[:1].isdigit()
    yield (bare := Reference(start, name, end, "name"))
    is_owner = row[end] in ("'s", "'")
    first = end + is_owner
    for last in range(first, first + _LONGEST_PART):
        if row.is_mark(last) or row.at(last, "stranger", "closer", "copula"):
            break
        if thing := row.at(last, "things"):
            if is_owner or last == first:
                yield bare._replace(
                    end=thing.end, thing=thing, form="part" if is_owner else "compound"
                )
        elif is_owner:
            yield bare._replace(end=last + 1, form="belonging")
    if (of := row.before(start, "preposition")) and (thing := row.before(of.start, "things")):
        lead = row.before(thing.start, "lead")
        yield Reference((lead or thing).start, name, end, f"part {row[of.start]}", thing)
    if (using := row.before(start, "using")) and row[using.start].endswith("ing"):
        yield bare._replace(start=using.start, form="using")


def _opens_clause(row: WordRow, place: int) -> bool:
    if row[place - 1] in ("/", "+", "&", "'", "`", "."):
        return False
    is_adverb = row[place - 1].endswith("ly") or row.before(place, "adverb")
    return bool(row.is_mark(place - 1) or is_adverb or row.before(place, "opener"))


def _as_subject(row: WordRow, reference: Reference) -> Appraisal | None:
    """X is slow. X, which is slow. X and Y are slow. How slow X is."""
    opens = _opens_clause(row, reference.start)
    for link, place in _ways_on(row, reference.end):
        if (opens or link == "which") and (found := predicate_at(row, place, reference.thing)):
            # "X's slow compiler" has no verb, and "X crashes are rare" has another.
            is_noun = row[place] == "'s" and found.form == "quality"
            is_noun = is_noun and not ends(row, found.judging.end)
            if is_noun:
                thing = row.at(found.judging.end, "things")
                return thing and Appraisal(
                    reference, found.about(thing), reference.start, "attribute"
                )
            if found.form != "deed" or not row.at(found.judging.end, "copula"):
                return Appraisal(reference, found, reference.start, link)
    quality = row.before(reference.start, "qualities")
    if quality and row[quality.start - 1] == "how" and row.at(reference.end, "copula"):
        found = Bridge(row, reference.end).to("how", quality)
        return found and Appraisal(reference, found.about(reference.thing), quality.start - 1)
    return None


def _ways_on(row: WordRow, place: int) -> Iterator[tuple[str, int]]:
    """The places where a subject's predicate may begin."""
    yield "direct", place
    word = row[place]
    if row[relative := place + (word in (",", "("))] == "which":
        yield "which", relative + 1
    elif word == "(" and ")" in (aside := row.words[place : place + _LONGEST_ASIDE]):
        yield "aside", place + aside.index(")") + 1
    elif word in ("and", "on", "for") and not row.is_mark(place + 1):
        for end in (place + 2, place + 3):
            if word != "and" or row[end] in ("are", "were", "both", "have"):
                yield word, end


def _as_object(row: WordRow, reference: Reference) -> Appraisal | None:
    """I love X. We had trouble with X. The problem with X. Kudos to X."""
    using = row.before(reference.start, "using")
    start = using.start if using else reference.start
    if found := _by_speaker(row, reference, reference.start) or _by_speaker(row, reference, start):
        return found._replace(predicate=found.predicate.about(reference.thing))
    if not ends(row, reference.end):
        return None
    judging = row.before(start, "remarks", "cheers")
    if not judging and row.words[start - 2 : start] in (
        ("thing", "about"),
        ("things", "about"),
    ):
        judging = row.before(start - 2, "qualities")
    if not (judging and judging.gloss.sign):
        return None
    if judging.kind == "cheers":
        is_fit = _opens_clause(row, judging.start)
    else:
        is_fit = "is" in row.words[reference.end : reference.end + 2] or row[reference.end] == ":"
    found = Predicate(judging.kind, judging, judging.gloss.sign, judging.gloss.aspect)
    return Appraisal(reference, found.about(reference.thing), judging.start) if is_fit else None


def _by_speaker(row: WordRow, reference: Reference, start: int) -> Appraisal | None:
    """Where what leads from "I" to the reference, which begins at `start`, is all understood."""
    for first in range(start - 1, max(start - 2 * _LONGEST_BRIDGE, -1), -1):
        is_speaker = row.at(first, "speaker") is not None
        if is_speaker or first == 0:
            would = row[first + 1] == "would" and "recommend" in row.words[first:start]
            bridge = Bridge(row, first + is_speaker + would, "feelings", "stances", "finding")
            if found := _attitude(row, bridge, reference, start, is_speaker):
                return Appraisal(reference, found, first, "speaker" if is_speaker else "unspoken")
        if is_speaker:
            break
    return None


def _attitude(
    row: WordRow, bridge: Bridge, reference: Reference, start: int, is_speaker: bool
) -> Predicate | None:
    finding = row.at(bridge.end, "finding")
    if finding and finding.end == start and not bridge.negations:
        rest = Bridge(row, reference.end + (row[reference.end] == "to"), "qualities", "verdicts")
        found = complement(row, rest)
        return found and replace(found, form=f"finding {found.form}")
    if not ends(row, reference.end):
        return None
    feeling = row.at(bridge.end, "feelings")
    if feeling and feeling.end == start:
        if row[feeling.start] == "like" and (bridge.is_copula or not (is_speaker or bridge.words)):
            return None
        if "enough" in row.words[reference.end : reference.end + 2]:
            bridge.negations = 0
        return bridge.to("feeling", feeling)
    place = row.past(bridge.end, "article", "size", "adverb")
    if (stance := row.at(place, "stances")) and stance.end == start:
        return bridge.to("stance", stance)
    judging = row.at(place, "holdings", "qualities")
    if judging and bridge.is_having and row[start - 1] in ("with", "using"):
        between = row.words[judging.end : start - 1]
        lived = [
            ("experience",),
            ("experiences",),
            ("luck",),
            ("results",),
            ("success",),
            ("time",),
        ]
        if between in lived if judging.kind == "qualities" else not between:
            return bridge.to("experience", judging)
    return None


def _by_pronoun(row: WordRow, reference: Reference, first: Appraisal | None) -> Appraisal | None:
    """I tried X and it is slow. X is great, but slow. X used to be slow, but now it is fast."""
    if first:
        link, begin, start = "turn", first.end, first.start
    elif (trying := row.before(reference.start, "trying")) and ends(row, reference.end):
        link, begin, start = "tried", reference.end, trying.start
    elif row.words[reference.end : reference.end + 2] == ("used", "to"):
        link, begin, start = "now", reference.end + 2, reference.end + 2
    else:
        return None
    for place in range(begin, begin + _PRONOUN_REACH):
        if row[place] in (EDGE, SUBJECT) or _is_name(row, place):
            return None
        is_turn = row.at(place, "contrast") is not None
        if is_turn or row[place] in ("and", ",", ";", "-", "—", "because"):
            found = _resumed(row, place + 1, may_omit=is_turn and link == "turn")
            if found and (not first or is_turn or found.sign == first.predicate.sign):
                return Appraisal(reference, found, start, link)
    return None


def _resumed(row: WordRow, place: int, may_omit: bool) -> Predicate | None:
    start, place = place, row.past(place, "adverb")
    if row.at(place, "pronoun"):
        return predicate_at(row, place + 1)
    if row.at(place, "possessive") or row[place] == "the":
        thing = row.at(place + 1, "things")
        return thing and predicate_at(row, thing.end, thing)
    if row.at(place, "speaker"):
        bridge = Bridge(row, place + 1, "feelings", "stances")
        felt = row.at(bridge.end, "feelings", "stances")
        return bridge.to("feeling", felt) if felt and row.at(felt.end, "pronoun") else None
    if may_omit:
        found = complement(row, Bridge(row, start, "qualities", "verdicts"))
        return found if found and ends(row, found.judging.end) else None
    return None


def _is_name(row: WordRow, place: int) -> bool:
    """Of something else, which a later "it" might stand for."""
    return row[place] == "than" or (row[place] != "i" and row.written(place)[0].isupper())


def _with_reason(row: WordRow, appraisal: Appraisal) -> Appraisal:
    """ "Great for privacy" and "I love X for its speed" say what they are about."""
    found, end = appraisal.predicate, appraisal.end
    if found.aspect != GENERAL:
        return appraisal
    if found.form in ("remarks", "qualities"):
        reasons = row.within(end, end + 2 * _REASON_REACH, "things", "qualities")
    elif row[end] in ("for", "on", "in", "because", "with"):
        reasons = row.within(end, end + _REASON_REACH, "things")
    else:
        return appraisal
    reason = next((each for each in reasons if each.gloss.aspect != GENERAL), None)
    return appraisal._replace(predicate=found.about(reason))

"""What writers say of themselves: "I love X", "we had trouble with X", "I find X slow"."""

from dataclasses import replace

from techtrends.analysis.opinions.bridges import Predicate, bridge_at
from techtrends.analysis.opinions.predicates import complement, ends
from techtrends.analysis.opinions.references import Appraisal, Reference
from techtrends.analysis.opinions.word_row import Lexeme, WordRow

# From "I" to the subject.
_REACH = 12
_LONGEST_TRAIT = 5


def by_speaker(row: WordRow, reference: Reference) -> Appraisal | None:
    """Every word between the two must be understood. "I" may be left out where a clause begins."""
    using = row.before(reference.start, "using")
    starts = (reference.start, using.start) if using else (reference.start,)
    for first in range(reference.start - 1, max(reference.start - _REACH, -1), -1):
        is_spoken = row.at(first, "speaker") is not None
        if is_spoken or first == 0 or row[first - 1] in (",", ":", "-", "but"):
            for start in starts:
                if found := attitude(row, first + is_spoken, start, reference.end):
                    link = "speaker" if is_spoken else "unspoken"
                    return Appraisal(reference, found.about(reference.thing), first, link)
        if is_spoken:
            break
    return None


def attitude(row: WordRow, place: int, start: int, end: int) -> Predicate | None:
    """From `place` on, toward what stands from `start` to `end`."""
    is_advice = row[place] == "would" and row[start - 1] == "recommend"
    bridge = bridge_at(row, row.past(place + is_advice, "also"), "feelings", "stances", "finding")
    verb = row.at(bridge.end, "finding", "feelings")
    if verb and verb.kind == "feelings" and (form := _leads_on(row, verb, start, end)):
        is_like = row[verb.start] == "like" and (bridge.verb or not row.at(place - 1, "speaker"))
        found = None if is_like else bridge.to(form, verb)
        trait = row.before(start - 1, "things") if form == "feeling trait" else None
        return found and found.about(trait)
    if verb and verb.end == start and verb.kind == "finding":
        rest = bridge_at(row, end + (row[end] == "to"), "qualities", "verdicts")
        found = None if bridge.negations else complement(row, rest)
        return found and replace(found, form=f"finding {found.form}")
    if not ends(row, end):
        # I am sick of X nagging me.
        stance = row.at(bridge.end, "stances") if row[end].endswith("ing") else None
        is_weary = stance and stance.end == start and stance.gloss.sign < 0
        return bridge.to("weariness", stance) if stance and is_weary else None
    if verb and verb.end == start:
        is_spoken = row.at(place - 1, "speaker") or {"do", "really"}.intersection(bridge.words)
        if row[verb.start] == "like" and (bridge.verb == "copula" or not is_spoken):
            return None
        if "enough" in row.words[end : end + 2]:  # I can't recommend X enough.
            bridge = bridge._replace(negations=0)
        return bridge.to("feeling", verb)
    place = row.past(bridge.end, "article", "size", "adverb")
    if (stance := row.at(place, "stances")) and stance.end == start:
        return bridge.to("stance", stance)
    judging = row.at(place, "holdings", "qualities")
    if judging and bridge.verb == "having" and row[start - 1] in ("with", "using"):
        lived = row.at(judging.end, "experience") if judging.kind == "qualities" else judging
        return bridge.to("experience", judging) if lived and lived.end == start - 1 else None
    return None


def _leads_on(row: WordRow, feeling: Lexeme, start: int, end: int) -> str | None:
    """How the words after a feeling reach the subject, if they do: "that X", "the feel of X"."""
    place = feeling.end
    if place + 1 == start and row[place] in ("that", "how"):
        # "I love how" is as often sarcasm.
        is_mocking = row[place] == "how" and feeling.gloss.sign > 0
        return None if is_mocking or _befalls(row, end) else "feeling that"
    if not ends(row, end):
        return None
    if place < start == row.past(place, "also"):
        return "feeling"
    is_trait = (row[place], row[start - 1]) == ("the", "of") and start - place <= _LONGEST_TRAIT
    between = range(place + 1, start - 1)
    is_plain = not any(row.is_mark(at) or row.at(at, "prospect", "closer") for at in between)
    return "feeling trait" if is_trait and between and is_plain else None


def _befalls(row: WordRow, place: int) -> bool:
    """Whether a clause may tell its subject's lot: who hates that X is ignored is on X's side."""
    bridge = bridge_at(row, place, "fate")
    is_state = bridge.verb == "copula" and not row[bridge.end].endswith("ing")
    return is_state or row.at(bridge.end, "fate") is not None

"""Judgements that come after the subject's own clause: "I tried X, and it is slow"."""

from techtrends.analysis.opinions.attitudes import attitude
from techtrends.analysis.opinions.bridges import Predicate, bridge_at
from techtrends.analysis.opinions.predicates import complement, ends, predicate_at
from techtrends.analysis.opinions.references import Appraisal, Reference, opens_clause
from techtrends.analysis.opinions.word_row import EDGE, SUBJECT, WordRow

# How far the next clause may begin from the subject, and "it" from a speaker.
_REACH, _OBJECT_REACH = 12, 8
_JOINS = ("and", ",", ";", ":", "-", "—", "–", ".", "!")


def sequel(row: WordRow, reference: Reference, first: Appraisal | None) -> Appraisal | None:
    """`first` is what the subject's own clause says, which only a "but" may overturn."""
    start, begin = reference.start, reference.end
    if first:
        link, start, begin = "turn", first.start, first.end
    elif (trying := row.before(start, "trying")) and ends(row, begin):
        link, start = "tried", trying.start
    elif (
        opens_clause(row, start)
        and row[begin] != "'s"
        and row.at(begin, "copula", "having", "past")
    ):
        link = "topic"
    else:
        return None
    may_omit = link != "tried" and (first is not None or row.at(begin, "copula") is not None)
    for place in range(begin, begin + _REACH):
        if row[place] in (EDGE, SUBJECT, "?", '"', "“") or _may_be_another(row, place):
            return None
        is_turn = row.at(place, "contrast") is not None
        if is_turn or row[place] in _JOINS:
            found = _resumed(row, place + 1, link)
            if not found and may_omit and (is_turn or row[place] == "and"):
                found = _elliptic(row, place + 1)
            if found and (not first or is_turn or found.sign == first.predicate.sign):
                return Appraisal(reference, found, start, f"{link} {row[place]}")
            if is_turn and first:
                break
    return None


def _may_be_another(row: WordRow, place: int) -> bool:
    """Something else that a later "it" might stand for."""
    is_name = row[place] != "i" and row.written(place)[0].isupper()
    return is_name or row[place] in ("than", "that", "which", "if", "when", "because")


def _resumed(row: WordRow, place: int, link: str) -> Predicate | None:
    start, place = place, row.past(place, "adverb")
    if row.at(place, "pronoun"):
        found = predicate_at(row, place + 1)
        # In "it is hard to say" and "it is great that", "it" stands for nothing.
        is_empty = found and row[found.judging.end] in ("to", "that", "how", "when", "if")
        return None if is_empty else found
    if row.at(place, "possessive") or row[place] == "the":
        thing = row.at(place + 1, "things")
        return thing and predicate_at(row, thing.end, thing)
    is_spoken = row.at(place, "speaker") is not None
    if not (is_spoken or link == "tried"):
        return None
    begin = place + 1 if is_spoken else start
    bridge = bridge_at(row, begin, "content")
    if (content := row.at(bridge.end, "content")) and ends(row, content.end):
        return bridge.to("content", content)
    it = next(row.within(begin, begin + _OBJECT_REACH, "object"), None)
    return it and attitude(row, begin, it.start, it.end)


def _elliptic(row: WordRow, place: int) -> Predicate | None:
    """With no subject of its own: "but slow", "and crashes daily"."""
    if found := predicate_at(row, place):
        return found
    found = complement(row, bridge_at(row, place, "qualities", "verdicts"))
    return found if found and ends(row, found.judging.end) else None

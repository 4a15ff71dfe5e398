"""The ways in which a sentence judges the subject, and nothing else."""

from collections.abc import Iterator

from techtrends.analysis.opinions.attitudes import by_speaker
from techtrends.analysis.opinions.bridges import Predicate
from techtrends.analysis.opinions.lexicon import GENERAL
from techtrends.analysis.opinions.predicates import ends, predicate_at
from techtrends.analysis.opinions.references import (
    Appraisal,
    Reference,
    in_context,
    name_places,
    opens_clause,
    references,
)
from techtrends.analysis.opinions.sequels import sequel
from techtrends.analysis.opinions.word_row import Lexeme, WordRow

_LONGEST_ASIDE = 10
# From a remark to its reason.
_REASON_REACH = 6


def appraisals(row: WordRow) -> Iterator[Appraisal]:
    """In the order of the sentence."""
    for place in name_places(row):
        readings = list(references(row, place))
        attempts = (way(row, reference) for way in _WAYS for reference in readings)
        first = next(filter(None, attempts), None)
        later = sequel(row, first.reference if first else readings[0], first)
        found = (each for each in (first, later) if each and _stands_alone(row, each.predicate))
        yield from (_with_reason(row, each) for each in found)


def _stands_alone(row: WordRow, found: Predicate) -> bool:
    """Not as in "heavy-handed", or in the name "Smart Search"."""
    start, end = found.judging.start, found.judging.end
    is_name = row.written(start).istitle() and not row.is_mark(start - 1)
    return not (is_name or row.is_joined(end))


def _as_subject(row: WordRow, reference: Reference) -> Appraisal | None:
    """X is slow. We use X, which is slow. X and Y are slow."""
    opens, is_tried = opens_clause(row, reference.start), row.before(reference.start, "trying")
    for link, place in _ways_on(row, reference.end):
        is_subject = opens or (is_tried and link == "which")
        if is_subject and (found := predicate_at(row, place, reference.thing)):
            # "X's slow compiler" has no verb.
            is_attribute = row[place] == "'s" and not ends(row, found.judging.end)
            return None if is_attribute else Appraisal(reference, found, reference.start, link)
    return None


def _ways_on(row: WordRow, place: int) -> Iterator[tuple[str, int]]:
    """The places where a subject's predicate may begin."""
    yield "direct", place
    word, ahead = row[place], row.words[place + 1 : place + _LONGEST_ASIDE]
    if row[relative := place + (word in (",", "(", "-"))] == "which":
        yield "which", relative + 1
    if (closing := {"(": ")", ",": ","}.get(word, "")) in ahead:
        if word == "(" or row.at(place + 1, "aside"):
            yield f"aside {word}", place + ahead.index(closing) + 2
    elif word in ("and", "on", "for", "as") and not row.is_mark(place + 1):
        for end in (place + 2, place + 3):
            if row.at(end - 1, "pronoun", "speaker", "opener"):
                return
            if word != "and" or row[end] in ("are", "were", "both", "have"):
                yield word, end


def _by_remark(row: WordRow, reference: Reference) -> Appraisal | None:
    """The problem with X is that. The best thing about X. Kudos to X."""
    start, end = reference.start, reference.end
    judging = row.before(start, "remarks", "cheers")
    if not judging and (aspect := row.before(start, "facet")):
        judging = row.before(aspect.start, "qualities")
    if not (judging and judging.gloss.sign and ends(row, end)):
        return None
    if judging.kind == "cheers":
        is_fit = row.is_mark(judging.start - 1) or row[judging.start - 1] in ("and", "but", "so")
    else:
        is_fit = not {"is", "was", ":"}.isdisjoint(row.words[end : end + 3])
    form = "cheer" if judging.kind == "cheers" else "remark"
    found = Predicate(form, judging, judging.gloss.sign, judging.gloss.aspect)
    return Appraisal(reference, found.about(reference.thing), judging.start) if is_fit else None


def _by_attribute(row: WordRow, reference: Reference) -> Appraisal | None:
    """How slow X is. What a mess X is. X's awful docs."""
    start, name, end, form, thing = reference
    quality = row.before(start, "qualities")
    if quality and row[quality.start - 1] == "how" and row.at(end, "copula"):
        form, start = "how", quality.start - 1
    elif (verdict := row.before(start, "verdicts")) and row[verdict.start - 2] == "what":
        form, quality, start = "how", verdict, verdict.start - 2
    elif thing and form == "part" and thing.start > name + 2:
        form, quality = "attribute", row.before(thing.start, "qualities")
    else:
        return None
    if not (quality and quality.gloss.sign):
        return None
    found = Predicate(form, quality, quality.gloss.sign, quality.gloss.aspect)
    return Appraisal(reference, found.about(thing), start)


def _as_patron(row: WordRow, reference: Reference) -> Appraisal | None:
    """Happy X user here. I am a satisfied X customer."""
    place = reference.start - (row[reference.start - 1] == "paying")
    content = row.before(place, "content")
    if not (content and row.at(reference.end, "patron")):
        return None
    is_own = row.before(content.start, "being") or row.is_mark(content.start - 1)
    if not (is_own or row[reference.end + 1] == "here"):
        return None
    found = Predicate("patron", content, content.gloss.sign, GENERAL)
    return Appraisal(reference._replace(end=reference.end + 1), found, content.start)


_WAYS = (_as_subject, by_speaker, _by_remark, _by_attribute, _as_patron)


def _with_reason(row: WordRow, appraisal: Appraisal) -> Appraisal:
    """To be great for privacy, or loved for its speed, is no general judgement."""
    found, end = appraisal.predicate, appraisal.end
    if found.aspect != GENERAL:
        return appraisal
    if found.form == "remark":
        reasons = row.within(end, end + _REASON_REACH, "things", "qualities")
    else:
        reasons = _regarded(row, end)
    fitting = (each for each in reasons if each.kind == "things" or each.gloss.sign == found.sign)
    reason = next((each for each in fitting if each.gloss.aspect != GENERAL), None)
    return appraisal._replace(predicate=found.about(reason))


def _regarded(row: WordRow, place: int) -> Iterator[Lexeme]:
    """In usability, for its speed, security-wise. To be good on new hardware is only a setting."""
    regard = row.at(place, "regard")
    thing = row.at(row.past(regard.end, "possessive") if regard else place, "things")
    if thing and (
        row[thing.end] == "wise" or (regard and ends(row, row.past(thing.end, "things")))
    ):
        yield in_context(row, thing)

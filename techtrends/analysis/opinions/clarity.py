"""How likely an appraisal is to be about the subject, and on the side that it seems to be."""

from collections.abc import Iterator
from functools import cache

import orjson

from techtrends.analysis.odds import probability_of
from techtrends.analysis.opinions.lexicon import DATA
from techtrends.analysis.opinions.predicates import JUDGING, ends
from techtrends.analysis.opinions.references import Appraisal
from techtrends.analysis.opinions.word_row import EDGE, SUBJECT, WordRow

CLARITY_MODEL = DATA / "clarity.json"
_JOINTS = ("but", "while", "whereas", "and", ";")
_TELLING = (SUBJECT, '"', "than", "!", "would", "you", ":", "(")


def clarity(evidence: list[str]) -> float:
    """From 0 to 1, given an appraisal's features."""
    weights = _weights()
    return probability_of(sum(weights.get(name, 0) for name in evidence))


@cache
def _weights() -> dict[str, float]:
    return orjson.loads(CLARITY_MODEL.read_bytes())


def features(row: WordRow, appraisal: Appraisal) -> list[str]:
    reference, found, start, link = appraisal
    judging, end = found.judging, appraisal.end
    side = "praise" if found.sign > 0 else "complaint"
    # What is said of something else is no evidence, so the sentence ends there.
    last = next((at for at in range(end, len(row)) if _turns_away(row, at)), len(row))
    following, further = (_shape(row, at) if at < last else EDGE for at in (end, end + 1))
    phrase = row.words[judging.start : judging.end]
    named = row.written(reference.name)
    return [
        "",
        f"side {side}",
        f"form {found.form}",
        f"form {found.form} {side}",
        f"link {link}",
        f"link kind {link.split()[0]}",
        f"reference {reference.form}",
        f"lead {' '.join(row.words[reference.start : reference.name][:1])}",
        f"aspect {found.aspect} {side}",
        f"judging {' '.join(phrase)}",
        f"past {phrase[0].endswith('ed') and judging.kind != 'qualities'} {side}",
        *(f"bridge {word}" for word in sorted({*found.bridge})),
        f"before {_shape(row, start - 1)}",
        f"after {following}",
        f"after {following} {side}",
        f"after {following} {further}",
        f"ends {ends(row, end)} {judging.kind}",
        f"words before {start.bit_length()}",
        f"words after {(last - end).bit_length()}",
        f"in lower case {named.islower()} {reference.form == 'name'}",
        *sorted({*_surroundings(row, appraisal, side, last), *_framing(row, appraisal)}),
    ]


def _surroundings(row: WordRow, appraisal: Appraisal, side: str, last: int) -> Iterator[str]:
    """What the rest of the sentence holds."""
    sign = appraisal.predicate.sign
    if last < len(row):
        yield "turns to another"
    for where, (start, end) in (("before", (0, appraisal.start)), ("after", (appraisal.end, last))):
        for other in row.within(start, end, *JUDGING):
            if other.gloss.sign:
                yield f"{'agrees' if other.gloss.sign == sign else 'differs'} {where}"
        for kind in ("contrast", "condition", "negation", "reporting", "speaker"):
            if row.has(start, end, kind):
                yield from (f"{kind} {where}", f"{kind} {where} {side}")
        yield from (f"{word} {where}" for word in row.words[start:end] if word in _TELLING)


def _turns_away(row: WordRow, place: int) -> bool:
    """To a clause about something else: "but Y is", "and my laptop has", "but I hate Y"."""
    if row[place] not in _JOINTS:
        return False
    start = row.past(place + 1, "speaker", "article")
    if feeling := row.at(start, "feelings"):
        return _shape(row, feeling.end) == "NAME" and row[feeling.end] != SUBJECT
    is_same = row[start] == SUBJECT or row.at(start, "pronoun") or row.at(place + 1, "possessive")
    if is_same or row.at(start, "things") or _shape(row, start) not in ("NAME", "WORD"):
        return False
    return row.has(start + 1, start + 3, "copula", "having", "helper", "deeds")


def _framing(row: WordRow, appraisal: Appraisal) -> Iterator[str]:
    reference, start = appraisal.reference, appraisal.start
    if row[start - 1] in ("and", ",") and _shape(row, start - 2) == "NAME":
        yield "in a list"
    if row[0] in ("while", "although", "though", "sure", "yes", "even"):
        yield "concedes"
    if any(_shape(row, at) == "NAME" for at in range(reference.name + 1, reference.end)):
        yield "longer name"
    if row.text[-1] in ":…" or row.text.endswith(".."):
        yield "breaks off"


def _shape(row: WordRow, place: int) -> str:
    if row.is_mark(place) or row.at(place, "closer", "opener", "adverb", "article"):
        return row[place]
    return "NAME" if row.written(place)[0].isupper() else "WORD"

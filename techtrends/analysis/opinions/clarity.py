"""How likely an appraisal is to be the writer's own judgement of the subject, and meant."""

import math
from collections.abc import Iterator
from functools import cache

import orjson

from techtrends.analysis.opinions.constructions import Appraisal
from techtrends.analysis.opinions.lexicon import DATA
from techtrends.analysis.opinions.predicates import JUDGING, ends
from techtrends.analysis.opinions.prose import quotation_marks
from techtrends.analysis.opinions.word_row import SUBJECT, WordRow

CLARITY_MODEL = DATA / "clarity.json"
_CLAUSE_MARKS = (",", ";", ":", "-", "—", "–", "(", ")")
_ASKING = ("is", "are", "does", "do", "why", "how", "was", "can", "would", "did")
# A short sentence after a judgement may take it back.
_LONGEST_RETRACTION = 30


def is_asserted(row: WordRow, appraisal: Appraisal, following: str) -> bool:
    """Not asked, supposed, denied, reported, quoted or marked as sarcasm."""
    start, text = appraisal.start, row.text
    before = text[: row.span(start, start + 1)[0]]
    if "?" in text[len(before) :] or quotation_marks(before) % 2 or before.count("`") % 2:
        return False
    if row[0] in _ASKING[:4] and start == 1:
        return False
    clause = max((at + 1 for at in range(start) if _parts_clauses(row, at)), default=0)
    turn = max((each.end for each in row.within(0, start, "contrast")), default=0)
    if any(row.within(clause, start, "condition")) or any(
        row.within(turn, start, "reporting", "hearsay")
    ):
        return False
    if any(row.within(clause, start, "negation")):
        return False
    after = WordRow(following[:_LONGEST_RETRACTION])
    return not any(any(each.within(0, len(each.words), "sarcasm")) for each in (row, after))


def _parts_clauses(row: WordRow, place: int) -> bool:
    return row[place] in _CLAUSE_MARKS or row[place] == "but"


def features(row: WordRow, appraisal: Appraisal) -> list[str]:
    reference, found, start, link = appraisal
    judging, end, size = found.judging, appraisal.end, len(row.words)
    side = "praise" if found.sign > 0 else "complaint"
    following = _shape(row, end)
    return [
        "",
        f"side {side}",
        f"form {found.form}",
        f"form {found.form} {side}",
        f"link {link}",
        f"reference {reference.form}",
        f"aspect {found.aspect}",
        f"judging {' '.join(row.words[judging.start : judging.end])}",
        *(f"bridge {word}" for word in sorted({*found.bridge})),
        f"before {_shape(row, start - 1)}",
        f"after {following}",
        f"after {following} {side}",
        f"after {following} {_shape(row, end + 1)}",
        f"ends {ends(row, end)} {judging.kind}",
        f"words before {start.bit_length()}",
        f"words after {(size - end).bit_length()}",
        f"named {'lower' if row.written(reference.name).islower() else 'capital'} {reference.form}",
        *sorted({*_surroundings(row, appraisal, side)}),
    ]


def _surroundings(row: WordRow, appraisal: Appraisal, side: str) -> Iterator[str]:
    start, end, sign = appraisal.start, appraisal.end, appraisal.predicate.sign
    for where, stretch in (("before", (0, start)), ("after", (end, len(row.words)))):
        for other in row.within(*stretch, *JUDGING):
            if other.gloss.sign:
                yield f"{'agrees' if other.gloss.sign == sign else 'differs'} {where}"
        for kind in ("contrast", "condition", "negation", "reporting", "speaker"):
            if any(row.within(*stretch, kind)):
                yield from (f"{kind} {where}", f"{kind} {where} {side}")
        yield from (
            f"{word} {where}"
            for word in row.words[slice(*stretch)]
            if word in (SUBJECT, '"', "than", "!", "would", "you")
        )
    if row[start - 1] in ("and", ",") and _shape(row, start - 2) == "NAME":
        yield "in a list"
    if row[0] in ("while", "although", "though", "sure", "yes", "even"):
        yield "concedes"
    if any(
        row.written(at)[:1].isupper()
        for at in range(appraisal.reference.name + 1, appraisal.reference.end)
    ):
        yield "longer name"


def _shape(row: WordRow, place: int) -> str:
    if row.is_mark(place) or row.at(place, "closer", "opener", "adverb", "article"):
        return row[place]
    return "NAME" if row.written(place)[0].isupper() else "WORD"


def clarity(named: list[str]) -> float:
    """From 0 to 1, given an appraisal's features."""
    weights = _weights()
    return 1 / (1 + math.exp(-sum(weights.get(name, 0) for name in named)))


@cache
def _weights() -> dict[str, float]:
    return orjson.loads(CLARITY_MODEL.read_bytes())

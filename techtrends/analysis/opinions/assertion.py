"""Whether a writer stands behind an appraisal, or only asks, supposes, reports or mocks it."""

from dataclasses import replace

from techtrends.analysis.opinions.predicates import JUDGING
from techtrends.analysis.opinions.prose import quotation_marks
from techtrends.analysis.opinions.references import Appraisal
from techtrends.analysis.opinions.word_row import WordRow

_CLAUSE_ENDS = (",", ";", ":", "-", "—", "–", "(", ")", "but")
# A short sentence after a judgement may take it back.
_LONGEST_RETRACTION = 30
# Words after "great at", and after "so good that", that tell whether it is a virtue.
_SKILL_REACH, _OUTCOME_REACH = 3, 5


def as_asserted(row: WordRow, appraisal: Appraisal, sequel: str) -> Appraisal | None:
    """`sequel` is the text after the sentence."""
    start, found = appraisal.start, appraisal.predicate
    if doubt := row.before(start, "doubt"):
        # "I don't think X is good" is a complaint, but the reverse is no praise.
        if found.sign < 0:
            return None
        turned = replace(found, sign=-1, form="doubted")
        appraisal = appraisal._replace(predicate=turned, start=doubt.start)
    is_own = _is_stated(row, appraisal) and not _is_mocking(row, appraisal, sequel)
    return appraisal if is_own else None


def _is_stated(row: WordRow, appraisal: Appraisal) -> bool:
    start, end = appraisal.start, appraisal.end
    offset, _ = row.span(start, start + 1)
    before = row.text[:offset]
    if "?" in row.text[offset:] or quotation_marks(before) % 2 or before.count("`") % 2:
        return False
    clause = max((at + 1 for at in range(start) if row[at] in _CLAUSE_ENDS), default=0)
    turn = max((each.end for each in row.within(0, start, "contrast")), default=0)
    return not (
        row.has(clause, start, "condition", "negation")
        or row.has(turn, start, "reporting", "hearsay")
        or (start == 1 and row.at(0, "copula", "helper"))
        or row.at(end + (row[end] == ","), "undoing")
    )


def _is_mocking(row: WordRow, appraisal: Appraisal, sequel: str) -> bool:
    if appraisal.predicate.sign > 0 and _goes_on_to_harm(row, appraisal.end):
        return True
    after = WordRow(sequel[:_LONGEST_RETRACTION])
    return any(each.has(0, len(each), "sarcasm") for each in (row, after))


def _goes_on_to_harm(row: WordRow, end: int) -> bool:
    """Great at losing files. Great, it crashed. So reliable that it crashed only twice."""
    if row[end] in ("at", "for", "way") or row.words[end : end + 2] == (",", "it"):
        found = row.within(end + 1, end + _SKILL_REACH, *JUDGING, "harm")
    elif row[end] == "that" and not row.has(end, end + _OUTCOME_REACH, "negation"):
        found = row.within(end + 1, end + _OUTCOME_REACH, "deeds")
    else:
        return False
    return any(
        each.kind == "harm" or (each.kind == "deeds" and each.gloss.sign < 0) for each in found
    )

"""Whether words report a fact, and not a question, plan, wish, advice, denial or routine.

Each function takes the text of an outline, on either side of the place in question.
"""

from techtrends.analysis.switches.grammar import Verb, rule

_LONG_WORK = ("migrate", "port", "rewrite")


def has(name: str, words: str) -> bool:
    return rule(name).search(words) is not None


def clause_before(before: str) -> str:
    return rule("clause_break").split(before)[-1]


def clause_after(after: str) -> str:
    return rule("clause_break").split(after, maxsplit=1)[0]


def is_asserted(before: str, after: str) -> bool:
    clause = clause_before(before)
    return not (
        rule("question").match(before + after)
        or has("not_own", before)
        or has("doubt", clause)
        or has("prospect", clause + clause_after(after))
    )


def is_affirmed(before: str, after: str) -> bool:
    return is_asserted(before, after) and not has("denied", clause_before(before))


def is_done(before: str, named: str, after: str) -> bool:
    """Whether a switch that is spoken of as a noun has taken place."""
    clause = clause_before(before) + named + clause_after(after)
    return is_affirmed(before, after) and not (
        has("intention", clause) or "before " in clause_before(before)
    )


def is_fact(verb: Verb, before: str, after: str, is_title: bool) -> bool:
    if has("by_a_thing", before):
        return False
    if has("of_a_class", before) and not has("first_person", before):
        return False
    if verb.form == "past":
        return is_asserted(before, after) and not has("unreal", before)
    if not is_affirmed(before, after):
        return False
    if verb.form == "base":
        return has("achieved", before)
    if is_title:
        return _is_news(verb, before, after)
    return verb.form == "gerund" and _is_recalled(verb, before, after)


def _is_recalled(verb: Verb, before: str, after: str) -> bool:
    """A gerund has no tense, so other words must show that it is past, or under way."""
    if has("intention", clause_before(before)):
        return False
    if has("under_way", before) or (verb.family in _LONG_WORK and has("at_work", before)):
        return not has("intention", clause_after(after))
    if has("looking_back", before):
        return has("first_person", before + after) or has("past", after)
    if has("opening", before):
        return has("outcome", after) and not has("mere_idea", after)
    if before.endswith("before ") and not has("recalled", before):
        return False
    return has("in_doing", before) and not has("general", before)


def _is_news(verb: Verb, before: str, after: str) -> bool:
    """A headline tells of what happened in the present tense, or with a bare gerund."""
    if has("guide", before + after):
        return False
    if verb.form == "present":
        return bool(before) and not before.endswith(("that ", "which ", "; "))
    if has("opening", before) or has("reported", before):
        return not has("predicate", after)
    return has("announced", before) or has("looking_back", before)

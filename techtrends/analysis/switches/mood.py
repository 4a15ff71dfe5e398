"""Whether a verb reports a fact, and not a question, plan, wish, advice, denial or routine."""

# ruff: noqa: E501

import re

from techtrends.analysis.switches.words import Verb, pattern

_CLAUSE_BREAK = pattern(
    r"(?<![^ ])(?:; |but |so (?!far |that )|though |although |because |, (?=(?:and )?(?:i |we |i've |we've )))"
)
_DOUBT = pattern(r"(?<![^ ])<doubts>")
_PROSPECT = pattern(r"(?<![^ ])<prospects>")
_GUIDE = pattern(r"(?<![^ ])<guides>")
_AHEAD = pattern(r"(?<![^ ])<intentions>")
_QUESTION = pattern(
    r"(?:so |and |but )?(?:(?:why |how |when )?(?:has |have |had |did |do |does |is |are |should |would |can )(?:you |anyone |anybody |they |we |i |someone |it )|who |anyone )"
)
_ADVERBS = r"<adverbs>*"


def _ending(template: str) -> re.Pattern[str]:
    """The words just before a verb. Adverbs may stand wherever there is a ~."""
    return pattern(rf"(?<![^ ])(?:{template.replace('~', _ADVERBS)}){_ADVERBS}$")


_UNREAL = _ending(
    r"(?:<denials|modals>|to )~(?:have |be |been |get |yet |ever |of )*|almost |nearly |be |being |get |gets |getting |is |are |it 's |ever "
    r"|(?:once |when |until |after |as soon as )(?:we've |i've |they've |[^ ]+ (?:have |has ))"
)
# Before the words that would make a fact: "I never had to", "not after".
_DENIED = _ending(r"<denials|modals>(?:[^ ]+ ){0,3}")
# "Switching from Vim to Helix saved me hours".
_OUTCOME = pattern(
    r"(?<![^ ])(?:was |has been |saved |cut |made |gave |took |fixed |solved |reduced |improved |helped )(?:[^ ]+ ){0,6}?(?:me |us |my |our |i |we |i've |we've )"
)
_ACHIEVED = _ending(
    r"(?:decided |chose |opted |had |managed |forced |(?:forced |led |pushed |convinced |drove |prompted |got |caused )(?:me |us )"
    r"|(?:took |taken )(?:[^ ]+ ){1,4})to |made (?:me |us )|(?:i |we |they )~did "
)
_LOOKING_BACK = _ending(
    r"after |since |(?:ended |wound )up |finished |(?:spent |spend )(?:[^ ]+ ){1,4}|(?:regret |regrets |regretted )(?:about )?"
    r"|(?:my |our )(?:[^ ]+ )?experience (?:of |with |in )?|(?:learned |learnt |lessons |notes |reflections )(?:from |by |while |on )?"
)
_UNDER_WAY = _ending(
    r"(?:'ve |i've |we've |have |has )~been |currently |(?:am |are |i'm |we're )~(?:slowly |gradually |now |actively )"
)
_ANNOUNCED = _ending(r"is |are |am |i'm |we're |'s ")
_OPENING = _ending(r"^(?:on )?|; ")
_SUBJECT = pattern(r"(?<![^ ])(?:i |we |i've |we've |i'm |we're |my |our |me |us )")
_PERSON = _ending(
    r"(?:^|, |; |and |then |but |i |we |i've |we've |he |she |they |they've |who |<people>)~(?:have |has |had )?"
)
_THING = _ending(
    r"<impersonal|cargo>~(?:that |which )?(?:has |have |had |was |were |been |got |~)*"
)
# After a gerund that opens a headline, these make it the subject of a general claim.
_PREDICATE = pattern(
    r"(?<![^ ])(?:is |isn't |are |can |can't |makes |takes |means |requires |doesn't |won't |sucks )"
)
_GENERAL = pattern(
    r"(?<![^ ])(?:<modals>|is |isn't |feels |means |makes |requires |takes |tends |usually |often |people )"
)


def clause_before(before: str) -> str:
    return _CLAUSE_BREAK.split(before)[-1]


def is_asserted(before: str, after: str, is_title: bool) -> bool:
    """By the words of the outline on either side of a place, whatever stands there."""
    clause = clause_before(before)
    if _QUESTION.match(before + after) or _DOUBT.search(clause):
        return False
    if _PROSPECT.search(clause + _CLAUSE_BREAK.split(after)[0]):
        return False
    return (
        is_title
        or not before.startswith(("if ", "suppose ", "imagine ", "say "))
        or "; " in before
        or " but " in before
    )


def is_fact(verb: Verb, before: str, after: str, is_title: bool) -> bool:
    if not is_asserted(before, after, is_title) or _THING.search(before):
        return False
    if verb.form == "past":
        return not _UNREAL.search(before)
    if is_denied(before) and not before.endswith(("regret ", "regretted ")):
        return False
    if verb.form == "base":
        return bool(_ACHIEVED.search(before))
    if is_title:
        return _is_news(verb, before, after)
    if verb.form == "present":
        return False
    if _LOOKING_BACK.search(before):
        return is_own(before + after) or not _GENERAL.search(before + after)
    return bool(_UNDER_WAY.search(before) or (_OPENING.search(before) and _OUTCOME.search(after)))


def _is_news(verb: Verb, before: str, after: str) -> bool:
    """A headline tells of what happened in the present tense, or with a bare gerund."""
    if _GUIDE.search(before + after):
        return False
    if verb.form == "present":
        return (
            bool(before)
            and verb.family != "shift"
            and not before.endswith(("that ", "which ", "; "))
        )
    if _OPENING.search(before):
        return not _PREDICATE.search(after)
    return bool(_ANNOUNCED.search(before) or _LOOKING_BACK.search(before))


def is_own(words: str) -> bool:
    """Whether the writer speaks of themselves."""
    return bool(_SUBJECT.search(words))


def is_by_a_person(before: str) -> bool:
    return bool(_PERSON.search(before))


def is_denied(before: str) -> bool:
    return bool(_DENIED.search(clause_before(before)))


def is_done(before: str, named: str, after: str, is_title: bool) -> bool:
    """Whether a switch that is spoken of as a noun has taken place."""
    is_ahead = _AHEAD.search(clause_before(before) + named + _CLAUSE_BREAK.split(after)[0])
    return is_asserted(before, after, is_title) and not (is_ahead or is_denied(before))

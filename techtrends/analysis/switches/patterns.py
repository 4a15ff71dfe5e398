"""The ways to say that one thing took another's place, as patterns over an outline."""

# ruff: noqa: E501

import re
from typing import NamedTuple

from techtrends.analysis.switches.words import pattern

# A word that can stand within a noun phrase.
_WORD = r"(?:(?!<joints>)[^ ,;→@]+ )"
_PHRASE = rf"(?:(?:{_WORD}|of ){{0,4}}?(?:@ )+)"
_UNLISTED = rf"{_WORD}{{1,3}}"
_AND = r"(?:, and |, |and |/ |plus )"
# After a comma, only a list that goes on: otherwise a new clause may have begun.
_MORE = rf"(?:(?:, (?:{_PHRASE}|{_UNLISTED})){{0,4}}(?:, )?(?:and |/ |plus )(?:{_PHRASE}|{_UNLISTED}(?=<joints>)))"
_END = rf"(?:{_UNLISTED}{_AND}){{0,2}}?{_PHRASE}{_MORE}{{0,3}}"
# Where it ran, for how long or for what: "from Rails on Heroku to", "to Zed last week from".
_ASIDE = rf"(?:<adverbs|particles>|(?:on |at |for |in |as |with |after |last |this )(?:{_WORD}|@ |of ){{1,4}}?|{_WORD}{{1,4}}?ago |, )"
_ASIDES = rf"{_ASIDE}{{0,3}}?"
_OLD, _NEW = rf"(?P<old>{_END})", rf"(?P<new>{_END})"
_OBJECT = r"(?P<object>(?:(?!<clause_joints>|from |to |into )[^ ,;→]+ ){0,8}?)"
_FROM = r"(?:from |off of |off |out of )"
_TO = r"(?:to |into |onto |towards? |→ )"
_IN_FAVOUR = r"(?:in (?:favou?r|lieu) of )"
_AND_THEN = r"(?:, )?(?:and |then |but )?(?:i |we )?(?:have |am |are )?<adverbs>*"
_TOOK_UP = r"(?:<switch|move|shift><particles>*(?:to |with )|<adopted>)"
# "our old Python service": unlike Python itself, it is theirs to leave.
_OWNED = rf"(?:<adverbs|particles>*(?:{_WORD}{{1,4}}of )?(?P<owner><owners|articles>|[^ ]+ 's )?{_WORD}{{0,4}}?(?P<old>[@%] (?:/ [@%] )*)(?P<thing>{_WORD}{{0,3}}?))"


class Construction(NamedTuple):
    """What follows a verb of one of these families."""

    families: set[str]
    tail: re.Pattern[str]
    # Whether the words alone say that the old one was left. If not, the two must be rivals.
    is_explicit: bool = False


def _after(families: str, template: str, is_explicit: bool = False) -> Construction:
    return Construction(set(families.split()), pattern(template), is_explicit)


_FROM_TO = rf"{_OBJECT}{_FROM}{_OLD}{_WORD}??{_ASIDES}(?:{_TO}|{_IN_FAVOUR}|and {_TO}|and {_TOOK_UP}){_NEW}"
_TO_FROM = rf"{_OBJECT}(?:{_TO}|in ){_NEW}{_ASIDES}(?:coming |away )?{_FROM}{_OLD}"
_AFTER_YEARS = rf"{_OBJECT}{_TO}{_NEW}{_ASIDES}after (?:{_WORD}|of |over ){{0,4}}?(?:<time_units>(?:of |in |on |with )|<using>){_OLD}"
_DROPPED = rf"(?:<particles>|using ){{0,2}}{_OLD}{_ASIDES}"

CONSTRUCTIONS = (
    _after("switch", _FROM_TO, is_explicit=True),
    _after("move port rewrite shift swap", _FROM_TO),
    _after("switch move port rewrite shift", _TO_FROM),
    _after("switch move", _AFTER_YEARS),
    _after("drop swap", rf"{_DROPPED}{_IN_FAVOUR}{_NEW}", is_explicit=True),
    _after("drop swap switch", rf"{_DROPPED}for {_NEW}"),
    _after(
        "switch move", rf"<particles>*{_FROM}{_OLD}{_ASIDES}(?:for |{_AND_THEN}{_TOOK_UP}){_NEW}"
    ),
    _after("drop", rf"{_DROPPED}{_AND_THEN}(?:{_TOOK_UP}|to use ){_NEW}"),
    _after("replace swap", rf"{_DROPPED}(?:with |by ){_NEW}"),
)
# The old one is named as what a thing was made with: "rewrote our Python service in Go".
REMADE = (
    _after(
        "rewrite", rf"{_OWNED}(?:from scratch |<adverbs>)?(?:in |to |into |using |with |on ){_NEW}"
    ),
    _after("switch move port shift", rf"{_OWNED}<particles>*{_TO}{_NEW}"),
    _after("replace", rf"{_OWNED}with {_NEW}"),
)
# "from Perl to Python to Go".
ONWARD = pattern(rf"(?:, )?(?:and )?<adverbs>*(?:back )?{_TO}{_NEW}")

_BEEN = r"(?:was |were |got |(?:has |have |had )<adverbs>*been )<adverbs>*"
# "Jenkins was replaced by GitHub Actions": before the verb, and after it.
PASSIVE_SUBJECT = pattern(rf"(?:^|, |; |<clause_joints>){_WORD}{{0,3}}(?P<old>@ ){_BEEN}$")
PASSIVE = (
    _after("replace swap", rf"<particles|adverbs>*(?:with |by |for (?=@)){_NEW}"),
    _after("drop", rf"<adverbs>*(?:{_IN_FAVOUR}|for ){_NEW}"),
)
# "Kagi has replaced Google for me".
SUCCESSOR = pattern(r"(?P<new>@ )(?:has |have )?<adverbs>*$")
SUCCEEDED = pattern(
    rf"{_OLD}<adverbs>*(?:for (?:me |us )|(?:as |in |on |for |across )(?:all )?(?:my |our ))"
)

# Only the new one follows the verb, and the old one was named before.
ARRIVALS = (
    _after(
        "switch move",
        rf"(?P<object>(?:it |them |everything |<owners>{_WORD}{{1,3}}?)?)<particles|adverbs>*{_TO}{_NEW}",
    ),
    _after("shift", rf"(?:back |over |ship )to {_NEW}"),
    _after(
        "rewrite port",
        rf"(?:it |them |everything |the whole thing )?<particles|adverbs>*(?:in |to ){_NEW}",
    ),
    _after("replace swap", rf"(?:it |them |that )<particles|adverbs>*(?:with |for ){_NEW}"),
    _after("drop", rf"(?:it |them |that )<particles|adverbs>*(?:for |{_IN_FAVOUR}){_NEW}"),
)
_WE = r"(?:i |we |i'm |we're |i've |we've )(?:am |are |have |been |<adverbs>)*"
_NOWADAYS = r"(?:now |nowadays |these days |today |currently |lately )"
USED_NOW = pattern(
    rf"{_NOWADAYS}(?:, )?(?:{_WE}|it 's |it is |everything is )?<adverbs>*(?:<using>|prefer |am on )?<adverbs>*(?P<new>{_END})(?=$|<joints>|, |; |<adverbs>|instead )"
    rf"|(?:{_WE}|but |and )<adverbs>*(?:<using>|prefer )(?P<newer>{_END})<adverbs>*(?:{_NOWADAYS}|instead )"
)
# The old one as something that the writer used for a time.
USED_BEFORE = pattern(
    rf"(?:(?P<over>used to <adverbs>*(?:be (?=on |using |a ))?(?:<using>|love |like |swear by |do |a )"
    rf"|(?:previously |formerly |originally |initially )(?:, )?(?:i |we |it )?(?:was |were |had )?<using>"
    rf"|(?:was |were |had been )<adverbs>*(?:using |running |on |a (?={_WORD}*% (?:user |fan |guy |person ))))"
    rf"|(?:used |ran |started (?:out |off )?(?:with |on |in |using )|been (?:using |on |running )|written in |built (?:on |with |in )"
    rf"|(?:after |of )using |<time_units>(?:of |on |with )|coming from |came from |tired of |fed up with |sick of |frustrated with ))"
    rf"(?P<old>{_END}|{_WORD}{{0,4}}?% (?=user |fan |guy |person |developer |dev |shop ))"
)

# With no verb: "our migration from Heroku to AWS", "Goodbye Docker, hello Podman".
_A_SWITCH = r"(?:migration |switch |move |transition |journey |rewrite |port )"
NAMED = (
    pattern(
        rf"(?:<owners>|'s |(?:made |did |completed |finished |after |since )(?:the |a ))(?P<kind>{_WORD}{{0,2}}?)(?:{_A_SWITCH}|(?<=the )jump )<particles>*{_FROM}{_OLD}{_TO}{_NEW}"
    ),
    pattern(
        rf"(?:<owners>|'s |(?:made |did |completed |finished |after |since )(?:the |a )){_WORD}{{0,2}}?{_A_SWITCH}<particles>*{_TO}{_NEW}{_FROM}{_OLD}"
    ),
    pattern(rf"(?:my |our )(?P<old>@ ){_TO}(?P<new>@ ){_A_SWITCH}"),
    pattern(
        r"(?:goodbye |bye |farewell )(?:, )?(?P<old>@ )(?:, |; |and )?hello (?:, )?(?P<new>@ )"
    ),
)

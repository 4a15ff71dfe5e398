"""How far a deal, a round, a cut or a closure has come, by the words of one report."""

import re

from techtrends.analysis.events.records import Status

_DEAL = (
    r"(?:acqui\w+|merger|takeover|buyout|deal|purchase|sale|bid(?:ding)?|offer|ipo|plans?|listing)"
)
_NEAR = r"(?:\W+\w+){0,8}?\W+"
# "Sues to block" and "could be blocked" have blocked nothing yet.
_FACT = r"(?<!\bto )(?<!\bbe )(?<!\bnot )(?<!\bmay )(?<!\bcould )(?<!n't )"
_DROPS = (
    r"abandon\w*|call(?:s|ed|ing)? off|scrap(?:s|ped)?|drops?|dropped|terminat\w+|cancel\w*|ends"
    r"|withdraws?|withdrew|(?:walk|back|pull)\w* (?:away|out)|shelves|pulls|gives up|ditches"
)
_DROPPED = (
    r"abandoned|called off|scrapped|terminated|cancell?ed|withdrawn|collapse[sd]|is (?:off|dead)"
    r"|(?:falls|fell) (?:through|apart)|fizzles"
)
# "Acme to terminate its merger", but not "is urged to".
_WILL_DROP = (
    r"^(?!.*\b(?:urg|ask|seek|su[ei]|threat|want|tr[iy]|mov|press|call\w* on|refus|prepar|not\b))"
    r".*\bto (?:terminate|abandon|call off)"
)
_ABANDONED = (
    rf"(?:\b{_FACT}(?:{_DROPS})|{_WILL_DROP}){_NEAR}(?:{_DEAL}|buy)\b"
    rf"|\b{_DEAL}{_NEAR}{_FACT}(?:{_DROPPED})\b"
    rf"|\b(?:failed|abandoned|aborted){_NEAR}{_DEAL}\b|\bno longer (?:buying|acquiring|merging)"
)
_BLOCKED = (
    rf"\b{_FACT}(?:blocks|blocked|vetoe[sd]|prohibits|(?<=\w )bars|halts|stopped by)\b"
    rf"|\b(?:court|judge|regulators?|government|commission|eu|china) (?:block|rejects|kills)\b"
)
_CLOSED = (
    rf"\b{_FACT}(?:complet(?:es|ed|ion of)|closes|closed|closing|finali[sz]e[sd])(?! [io]n\b)"
    rf"{_NEAR}{_DEAL}\b"
    rf"|\b{_DEAL}{_NEAR}{_FACT}(?:completed?|closes|closed|finali[sz]ed|is done)\b"
    r"|\b(?:ha(?:s|ve) (?:\w+ )?(?:acquired|bought|joined|merged|sold))\b"
    r"|\b(?:now (?:a )?part of|now owns|officially (?:acquire[sd]|owns|buys|merge[sd]))\b"
)
_AHEAD = (
    r"\b(?:will|plans?|planning|announc\w+|prepar\w+|agrees?|expect\w*|coming"
    r"|to (?:be|lay|layoff|cut|slash|axe?|shed|fire|eliminate|reduce|trim|shut|close|end|kill"
    r"|discontinue|stop|cease|retire|sunset|wind|raise|invest|go))\b"
)
# The first that matches decides. A plain "Acme buys Initech" mostly reports the agreement.
_PHRASES: dict[str, dict[Status, str]] = {
    "acquisition": {
        "abandoned": _ABANDONED,
        "blocked": _BLOCKED,
        "completed": _CLOSED,
        "announced": r"\b(?:acquir|buy|bought|merg[ei](?!r)|join|sell|sold|purchas|bid|offer|agree"
        r"|announc|propos|tak\w+ over|to block|snap|combin|approv|clear|private\b"
        r"|confirm|seals|snag|offload|gobbl|deal for [a-z]|(?:take|assume)s? (?:\w+ )?control)",
    },
    "funding": {
        "abandoned": _ABANDONED,
        "completed": rf"\b{_FACT}(?:raise[sd]|secure[sd]|close[sd]|lands|nabs|gets|invests"
        r"|banks|prices|goes public)\b",
        "announced": rf"{_AHEAD}|\b(?:raising|file[sd]|s-1|investing|going public)\b",
    },
    "layoffs": {
        "completed": r"\b(?:lays off|(?<!be )laid off|fires|(?<!be )fired|axes|slashes|sheds)\b",
        "announced": rf"{_AHEAD}|\b(?:laying|cuts|cutting|slashing|axing|eliminating)\b",
    },
    "shutdown": {
        "announced": rf"{_AHEAD}|\b(?:shutting|closing|winding|ending|killing|discontinuing"
        r"|sunsetting|retiring)\b",
        "completed": r"\b(?:shuts|shut down|closes|closed|shutters|cease[sd]|discontinue[sd])\b",
    },
}
_PATTERNS = {
    name: {state: re.compile(phrase) for state, phrase in phrases.items()}
    for name, phrases in _PHRASES.items()
}


def status(name: str, text: str) -> Status | None:
    plain = text.lower().replace("’", "'")
    states = _PATTERNS.get(name, {}).items()
    return next((state for state, pattern in states if pattern.search(plain)), None)

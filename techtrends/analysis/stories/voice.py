"""How a title speaks of a happening: as done, as undone, or as a thing to talk about."""

import re

# News headlines drop their articles. Essays keep them, ask, explain, compare or say "I".
_COMMENTARY = re.compile(
    r"^(?:\w+ hn|why|how|what|who|when|is|are|did|if|on|i|my|the|these|an?|opinion)\b"
    r"|\?|\bvs\b|\((?:19|20)\d\d\)",
    re.IGNORECASE,
)
_UNDONE = re.compile(
    r"\b(?:(?:can)?not|never|den(?:y|ies|ied)|hoax|talks|discussions|negotiat\w+|considering"
    r"|f[ae]ll\w* (?:apart|through)|call(?:s|ed) off"
    r"|(?:try|tries|trying|push\w*|scrambl\w+) (?:to|for))\b|n['’]t\b",
    re.IGNORECASE,
)
# The beginnings of words of news, verbs as headlines inflect them, a version or a sum of money.
_REPORT = re.compile(
    r"\b(?:announc|introduc(?!t)|launch|unveil|releas|reveal|debut|acqui|merg|resign|suspend|shut"
    r"|discontinu|cancel|recall|layoff|outage|breach|leak|vulnerab|arrest|accus|alleg|approv"
    r"|confirm|withdraw|bankrupt|lawsuit|sentenc|seiz|investigat"
    r"|(?:ban|buy|sell|sue|fine|fire|hack|kill|die|say|warn|admit|rule|order|file|raise|join|quit"
    r"|leave|drop|cut|end|lay|win|lose|hit|close|halt|pause|ship|add|patch|report)(?:e?s|n?e?d)\b"
    r"|(?:will|now|new|no longer|dead|down|sold|bought|laid|killing|joining|is out|is here)\b"
    r"|v?\d+\.\d|(?<=[$€£])\d)"
)


def is_report(title: str) -> bool:
    """It says that something has happened, or will."""
    # Ignoring case would make the search several times slower.
    return _REPORT.search(title.lower()) is not None


def is_commentary(title: str) -> bool:
    return _COMMENTARY.search(title) is not None


def is_undone(title: str) -> bool:
    """It denies that something has happened, or tells of an attempt."""
    return _UNDONE.search(title) is not None

"""How a title speaks of a happening: as done, as undone, or as a thing to talk about."""

import re

# News headlines drop their articles. Essays keep them, ask, explain, compare or say "I".
_COMMENTARY = re.compile(
    r"^(?:\w+ hn|why|how|what|who|when|is|are|did|if|on|i|my|the|these|an?|opinion)\b"
    r"|\?|\bvs\b|\((?:19|20)\d\d\)",
    re.IGNORECASE,
)
_UNDONE = re.compile(
    r"\b(?:not|never|den(?:y|ies|ied)|hoax|talks|discussions|negotiat\w+|considering"
    r"|f[ae]ll\w* (?:apart|through)|call(?:s|ed) off"
    r"|(?:try|tries|trying|push\w*|scrambl\w+) (?:to|for))\b|n['’]t\b",
    re.IGNORECASE,
)


def is_commentary(title: str) -> bool:
    return _COMMENTARY.search(title) is not None


def is_undone(title: str) -> bool:
    """It denies that something has happened, or tells of an attempt."""
    return _UNDONE.search(title) is not None

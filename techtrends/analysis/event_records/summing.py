"""Whether a record's figure may be added to others: a bid is no price, and a claim no fine."""

import re
from collections.abc import Sequence

from techtrends.analysis.event_records.phrases import HEARSAY
from techtrends.analysis.events.records import CALLED_OFF, Status
from techtrends.analysis.events.status import status

# A court's later word on an old fine would put that fine in the wrong year.
_NO_PENALTY = (
    r"\b(?:demand\w*|ask(?:s|ed)|daily|appeal\w*|uph[eo]lds?|overturn\w*|annul\w*|reject\w*"
    r"|challenge\w*|(?:fight|battle) (?:over|against)|despite|terms of|aside)\b"
    r"|\b(?:sue[sd]?|suing)\b.* for \W?\d"
    r"|^(?!.*\b(?:fine[sd]?|pa(?:y|id)\w*|settl\w+|award\w*|verdict|judge?ment|jury|penal\w+|wins?)\b)"
)
_UNSETTLED = {
    event: re.compile(words)
    for event, words in {
        "acquisition": r"^(?!.*\b(?:accept|agree|approv|clear|wins?\b)).*\b(?:bid(?:s|ding)?"
        r"|offer(?:s|ed)?|propos\w+|near|close to|closing [io]n|about to|readies|looking to)\b",
        # What is pledged "up to" a sum is reported again as each part is paid.
        "funding": r"\b(?:up to|to raise|(?:target\w*|aim\w* for) \W?\d|\d\w* target)",
        "legal": _NO_PENALTY,
        "fraud": _NO_PENALTY,
        "loss": r"\b(?:value|valuation|market cap\w*|since|unreali[sz]ed|on (?:pace|track))\b"
        r"|^(?!.*\bloss).*\b(?:stocks?|shares)\b",
        "damage": r"\bdemand",
    }.items()
}


def is_summed(event: str, state: Status | None, reports: Sequence[tuple[str, bool]]) -> bool:
    """Each report is a sentence, with whether it states the record's figure."""
    stating = [sentence for sentence, states_figure in reports if states_figure]
    if state in CALLED_OFF or not stating:
        return False
    if event == "acquisition":
        # A bid's price stands once any report says that the firms agreed.
        stating = [sentence for sentence, _ in reports if status(event, sentence)]
    return any(_is_settled(event, sentence.lower()) for sentence in stating)


def _is_settled(event: str, text: str) -> bool:
    return not (HEARSAY.search(text) or (event in _UNSETTLED and _UNSETTLED[event].search(text)))

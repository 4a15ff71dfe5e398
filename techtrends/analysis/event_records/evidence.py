"""How long each kind of evidence ties two claims, by the kind of event and the firm."""

from typing import NamedTuple

from techtrends.analysis.event_records.claims import Firm
from techtrends.analysis.events.sentences import word_set


class Spans(NamedTuple):
    """For how many days each kind of evidence holds between two claims about one firm."""

    firm_alone: float
    # Also a claim that says nothing more.
    one_word: float
    two_words: float
    # Three words or a rare one, the same figure, or a firm too small to have two such events.
    particulars: float


_SPANS = {
    "acquisition": Spans(3, 30, 90, 540),
    "damage": Spans(3, 60, 120, 365),
    "fraud": Spans(180, 365, 730, 730),
    "funding": Spans(30, 45, 60, 120),
    "launch": Spans(0, 1.5, 14, 45),
    "layoffs": Spans(14, 30, 45, 180),
    "legal": Spans(21, 120, 365, 730),
    "loss": Spans(10, 21, 30, 45),
    "management": Spans(3, 45, 180, 365),
    "shutdown": Spans(7, 90, 240, 540),
    "strike": Spans(21, 45, 60, 90),
}
# Always in the news, so that several events of one kind may be theirs at once.
# Any firm may launch several things in a week, so launches have no second set of spans.
_BUSY_FIRMS = word_set(
    """google apple microsoft meta amazon tesla github uber x intel ibm cloudflare openai nvidia amd
    mozilla youtube samsung anthropic xai"""
)
_BUSY_SPANS = _SPANS | {
    "acquisition": Spans(0, 14, 45, 120),
    "damage": Spans(1.25, 5, 30, 120),
    "fraud": Spans(7, 90, 365, 730),
    "layoffs": Spans(2, 14, 45, 180),
    "legal": Spans(0, 5, 45, 365),
    "loss": Spans(3, 7, 14, 30),
    "management": Spans(1, 10, 30, 180),
    "shutdown": Spans(0, 7, 45, 365),
}
# After so long a cut or a round is over, and a deal that was abandoned is forgotten.
OVER_DAYS = 120


def spans_of(event: str, firm: Firm) -> Spans:
    return (_BUSY_SPANS if firm.party.company in _BUSY_FIRMS else _SPANS)[event]

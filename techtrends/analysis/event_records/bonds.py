"""Whether two claims may be of one event. It depends on those two alone."""

from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from techtrends.analysis.event_records.claims import Claim, Firm
from techtrends.times import DAY


class Spans(NamedTuple):
    """For how many days each kind of evidence holds between two claims about one firm."""

    firm_alone: float
    # Also a claim that gives no particulars, or that looks back.
    one_word: float
    # Also the same figure, or a firm too small to have two such events.
    two_words: float


_SPANS = {
    "acquisition": Spans(0, 14, 120),
    "damage": Spans(1.25, 21, 60),
    "fraud": Spans(45, 365, 730),
    "funding": Spans(30, 45, 120),
    "launch": Spans(0, 4, 30),
    "layoffs": Spans(14, 45, 90),
    "legal": Spans(0.5, 14, 180),
    "loss": Spans(3, 10, 30),
    "management": Spans(1.5, 21, 90),
    "shutdown": Spans(0, 45, 240),
    "strike": Spans(7, 45, 90),
}
# A deal or a case between the same two firms, a firm's sale or failure, or the same link again.
_LONG_DAYS = 900
_STORY_DAYS = 30
# Reports round their figures, and early ones guess.
_SAME_FIGURE, _OTHER_FIGURE = 1.1, 1.35
_GUESSING_DAYS = 3


class Bond(IntEnum):
    NONE = 0
    # Enough to attach a claim to a record, but not to make one record of two.
    WEAK = 1
    FIRM = 2
    WORDS = 3
    SURE = 4


def keys(claim: Claim) -> dict[str, int]:
    """Claims with a bond share a key, and lie no more than its number of seconds apart."""
    days = {f"firm {firm.stem}": _SPANS[claim.event].two_words for firm in claim.firms}
    days |= {f"firm {firm.key}": _SPANS[claim.event].two_words for firm in claim.firms}
    if claim.event in ("acquisition", "legal"):
        pairs = combinations(sorted({firm.stem for firm in claim.firms}), 2)
        days |= {f"pair {one} {other}": _LONG_DAYS for one, other in pairs}
        days |= {f"target {firm.stem}": _LONG_DAYS for firm in claim.firms_as("target")}
    if claim.story:
        days[f"story {claim.story}"] = _STORY_DAYS
    if claim.link:
        days[f"link {claim.link}"] = _LONG_DAYS
    return {f"{claim.event} {key}": int(span * DAY) for key, span in days.items()}


def bond(earlier: Claim, later: Claim) -> Bond:
    days, spans = (later.time - earlier.time) / DAY, _SPANS[later.event]
    shared = [firm for firm in later.firms if firm.is_among(earlier.firms)]
    is_one_story = later.story is not None and later.story == earlier.story
    if not shared:
        # A parent and its unit, or a case's two sides. But a list of firms cuts jobs one by one.
        is_joint = is_one_story and later.event in ("legal", "shutdown", "management", "fraud")
        return Bond.WEAK if is_joint and len(earlier.words & later.words) > 1 else Bond.NONE
    if later.is_outage and days > spans.firm_alone:
        # One outage reads like the next, down to the link of the status page.
        is_recalled = later.looks_back and earlier.is_outage and days <= spans.one_word
        return Bond.WEAK if is_recalled else Bond.NONE
    if is_one_story or (later.link and later.link == earlier.link and later.words == earlier.words):
        return Bond.SURE
    if later.event in ("acquisition", "legal") and _is_same_matter(earlier, later, shared):
        return Bond.SURE
    return _by_particulars(earlier, later, shared, days) if days <= spans.two_words else Bond.NONE


def _is_same_matter(earlier: Claim, later: Claim, shared: list[Firm]) -> bool:
    targets = earlier.firms_as("target")
    is_sold_twice = any(firm.is_among(targets) for firm in later.firms_as("target"))
    # A large firm may be the "target" of several sales, each of another unit.
    is_soon = later.time - earlier.time <= _SPANS["acquisition"].two_words * DAY
    return len(shared) > 1 or (is_sold_twice and (is_soon or later.report.status != "announced"))


def _by_particulars(earlier: Claim, later: Claim, shared: list[Firm], days: float) -> Bond:
    spans, words = _SPANS[later.event], len(earlier.words & later.words)
    ratios = _ratios(earlier, later)
    if (ratios and max(ratios) <= _SAME_FIGURE) or (earlier.is_failure and later.is_failure):
        return Bond.SURE
    if later.event == "funding" and earlier.editions & later.editions:
        return Bond.SURE
    fewest, most = sorted((len(earlier.words), len(later.words)))
    is_alike = words > 1 and 2 * words >= fewest
    if is_alike or (words and (days <= spans.one_word or words == most)):
        return Bond.WORDS
    if days <= spans.firm_alone:
        return Bond.FIRM
    if any(not firm.party.company for firm in shared) and later.event not in ("launch", "layoffs"):
        return Bond.WEAK
    is_vague = not fewest and later.event not in ("launch", "layoffs")
    is_comment = later.looks_back and later.event in ("layoffs", "strike") and not ratios
    is_recalled = is_comment or (is_vague and days <= spans.one_word)
    return Bond.WEAK if is_recalled else Bond.NONE


def conflict(earlier: Claim, later: Claim) -> bool:
    """Whether they cannot be of one event, whatever bonds they have with others."""
    if earlier.editions and later.editions and not earlier.editions & later.editions:
        return True
    if later.event in ("layoffs", "funding") and later.time - earlier.time > _GUESSING_DAYS * DAY:
        return min(_ratios(earlier, later), default=1) > _OTHER_FIGURE
    return False


def has_same_price(one: Claim, other: Claim) -> bool:
    return min(_ratios(one, other), default=_OTHER_FIGURE) <= _SAME_FIGURE


def _ratios(one: Claim, other: Claim) -> list[float]:
    """The larger over the smaller, for each figure that both state."""
    pairs = [(one.report.headcount, other.report.headcount), (one.percent, other.percent)]
    if one.amount and other.amount and one.amount.currency == other.amount.currency:
        pairs.append((one.amount.value, other.amount.value))
    return [max(a, b) / min(a, b) for a, b in pairs if a and b]

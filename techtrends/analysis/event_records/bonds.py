"""Whether two claims may be of one event. It depends on those two alone."""

from enum import IntEnum
from itertools import combinations

from techtrends.analysis.event_records.claims import ONE_FIRM_EACH, Claim, Firm
from techtrends.analysis.event_records.evidence import Spans, spans_of
from techtrends.analysis.event_records.traits import TIERS, agree, differences
from techtrends.analysis.events.records import CALLED_OFF
from techtrends.times import DAY

_OUTAGE_DAYS, _RECALL_DAYS, _LAUNCH_DAYS = 1.25, 21, 7
# A deal or a case between the same two firms, a firm's sale or failure, or the same link again.
_LONG_DAYS = 900
# The same firm and figure, told again as history.
_RETOLD_DAYS = 3650
_NEWS_DAYS, _STORY_DAYS, _SALE_DAYS = 1.5, 30, 180
# Reports round their figures, and early ones guess.
_SAME_FIGURE, _OTHER_FIGURE, _OTHER_CASE = 1.1, 1.35, 2.5
_OF_ONE_SIZE = ("layoffs", "funding", "acquisition", "legal", "fraud")
GUESSING_DAYS = 3
# For how long a cut that was foretold may be the one that is then reported.
_FORECAST_DAYS = 21


class Bond(IntEnum):
    NONE = 0
    # These two attach a claim to a record, but do not make one record of two.
    WEAK = 1
    FIRM = 2
    WORDS = 3
    SURE = 4


def keys(claim: Claim) -> dict[str, int]:
    """Claims with a bond share a key, and lie no more than its number of seconds apart."""
    days = {
        f"firm {name}": spans_of(claim.event, firm).particulars
        for firm in claim.firms
        for name in (firm.key, firm.stem)
    }
    if claim.event in ("acquisition", "legal"):
        pairs = combinations(sorted({firm.stem for firm in claim.firms}), 2)
        days |= {f"pair {one} {other}": _LONG_DAYS for one, other in pairs}
        days |= {f"target {firm.stem}": _LONG_DAYS for firm in claim.firms_as("target")}
    if claim.size:
        days |= {f"size {claim.size} {firm.stem}": _RETOLD_DAYS for firm in claim.firms}
    if claim.report.headcount:
        days[f"headcount {claim.size}"] = _NEWS_DAYS
    if claim.story:
        days[f"story {claim.story}"] = _STORY_DAYS
    if claim.link:
        days[f"link {claim.link}"] = _LONG_DAYS
    return {f"{claim.event} {key}": int(span * DAY) for key, span in days.items()}


def bond(earlier: Claim, later: Claim) -> Bond:
    days = (later.time - earlier.time) / DAY
    shared = [firm for firm in later.firms if firm.is_among(earlier.firms)]
    is_one_story = later.story is not None and later.story == earlier.story
    if not shared:
        # A parent and its unit, or a case's two sides. But a list of firms cuts jobs one by one.
        is_joint = is_one_story and later.event not in ONE_FIRM_EACH
        named = any((*map(earlier.mentions, later.firms), *map(later.mentions, earlier.firms)))
        if named and later.report.headcount and later.size == earlier.size and days <= _NEWS_DAYS:
            return Bond.SURE
        return Bond.WEAK if is_joint and named else Bond.NONE
    if later.harm == "outage" and days > _OUTAGE_DAYS:
        # One outage reads like the next, down to the link of the status page.
        is_recalled = later.looks_back and earlier.harm == "outage" and days <= _RECALL_DAYS
        return Bond.WEAK if is_recalled else Bond.NONE
    if later.event == "launch" and earlier.words - TIERS and later.words - TIERS:
        # One keynote is one story, and many launches.
        is_one_story = is_one_story and bool(_shared_words(earlier, later))
    if is_one_story or (later.link and later.link == earlier.link and later.words == earlier.words):
        return Bond.SURE
    if later.event in ("acquisition", "legal") and _is_same_matter(earlier, later):
        return Bond.SURE
    is_retold = later.is_retold and later.size and later.size == earlier.size
    least = Bond.WEAK if is_retold and not differences(earlier.traits, later.traits) else Bond.NONE
    return max(_by_particulars(earlier, later, shared, days), least)


def _names_both_sides(one: Claim, other: Claim) -> bool:
    """Two defendants are no sides: they are sued together in many cases."""
    named = [firm for firm in other.firms if one.mentions(firm)]
    is_sued_together = sum(firm.is_among(one.firms_as("defendant")) for firm in named) > 1
    roles = {firm.party.role for firm in named}
    return len(named) > 1 and roles != {"defendant"} and not is_sued_together


def _is_same_matter(earlier: Claim, later: Claim) -> bool:
    if _names_both_sides(earlier, later) or _names_both_sides(later, earlier):
        return True
    targets = earlier.firms_as("target")
    is_sold_twice = any(firm.is_among(targets) for firm in later.firms_as("target"))
    # A large firm may be the "target" of several sales, each of another unit.
    # And a rumoured bidder is often not the one who buys.
    is_soon = later.time - earlier.time <= (_STORY_DAYS if earlier.is_hearsay else _SALE_DAYS) * DAY
    return is_sold_twice and (is_soon or later.report.status not in (None, "announced"))


def _by_particulars(earlier: Claim, later: Claim, shared: list[Firm], days: float) -> Bond:
    spans = max(spans_of(later.event, firm) for firm in shared)
    if days > spans.particulars or len({earlier.harm, later.harm} - {None, "outage"}) > 1:
        return Bond.NONE
    if earlier.harm == "outage" and days > _RECALL_DAYS:
        return Bond.NONE
    if later.event == "layoffs" and days > spans.two_words and not later.looks_back:
        return Bond.NONE
    if has_same_figure(earlier, later) or (earlier.is_failure and later.is_failure):
        return Bond.SURE
    if later.event == "funding" and agree(earlier.traits, later.traits):
        return Bond.SURE
    if _are_worded_alike(earlier, later, is_soon=days <= spans.two_words):
        return Bond.WORDS
    if earlier.harm == "outage" and days > _OUTAGE_DAYS and not later.looks_back:
        return Bond.NONE
    if earlier.harm == "outage" and later.harm == "breach" and not earlier.words & later.words:
        return Bond.NONE
    if later.event == "layoffs" and days > _NEWS_DAYS:
        return _of_cuts(earlier, later, days, spans)
    is_alike = _shared_words(earlier, later) or (later.harm and later.harm == earlier.harm)
    is_alike = is_alike or (later.event != "launch" and agree(earlier.traits, later.traits))
    if days <= (spans.one_word if is_alike else spans.firm_alone):
        return Bond.FIRM
    if later.event == "launch":
        is_named = earlier.rare_words & later.rare_words - TIERS and days <= _LAUNCH_DAYS
        return Bond.FIRM if is_named else Bond.NONE
    if later.event == "strike":
        return Bond.WEAK if later.looks_back > earlier.looks_back else Bond.NONE
    is_small = any(not firm.party.company for firm in shared)
    is_vague = not (earlier.words and later.words) and days <= spans.one_word
    if later.event == "funding" and days <= spans.one_word:
        # A round that grew before it closed, unless a conflict says that it is another.
        is_vague = bool(earlier.amount and later.amount) or (is_vague and not later.traits)
    # "Judge blocks Acme's merger" leaves out the other side, which everyone knows by then.
    is_outcome = later.report.status in CALLED_OFF and later.event == "acquisition"
    is_likely = is_small or is_vague or (is_outcome and len(later.firms) == 1)
    return Bond.WEAK if is_likely else Bond.NONE


def _shared_words(one: Claim, other: Claim) -> frozenset[str]:
    shared = one.words & other.words
    return frozenset() if shared <= TIERS else shared


def _are_worded_alike(one: Claim, other: Claim, is_soon: bool) -> bool:
    words = len(_shared_words(one, other))
    fewest, most = sorted((len(one.words), len(other.words)))
    # A rare word counts twice, and a name thrice, as does a word that is all that either says.
    weight = words + len(one.rare_words & other.rare_words) + len(one.names & other.names)
    weight += 2 * (0 < words == most)
    weight += bool(words and one.event == "launch" and agree(one.traits, other.traits))
    return weight > 1 and 2 * weight >= fewest and (weight > 2 or is_soon)


def _of_cuts(earlier: Claim, later: Claim, days: float, spans: Spans) -> Bond:
    """Days apart, and with no figure or wording in common. Firms cut jobs again and again."""
    if later.looks_back:
        is_same = not (earlier.looks_back and days > spans.one_word) and not later.is_counted
    elif earlier.looks_back:
        is_same = False
    elif earlier.is_counted and later.is_counted and days > GUESSING_DAYS:
        # The size that was foretold is seldom the very one that comes.
        is_near = min(_ratios(earlier, later), default=_OTHER_CASE) <= _OTHER_FIGURE
        is_same = is_near and earlier.is_forecast and days <= _FORECAST_DAYS
    elif earlier.is_forecast or earlier.is_hearsay or not (earlier.words and later.words):
        is_same = days <= _FORECAST_DAYS
    else:
        is_same = days <= (spans.one_word if earlier.words & later.words else spans.firm_alone)
    return Bond.WEAK if is_same else Bond.NONE


def conflict(earlier: Claim, later: Claim) -> bool:
    """Whether they cannot be of one event, whatever bonds they have with others."""
    has_sides = later.event in ("acquisition", "legal")
    if has_sides and (_names_both_sides(earlier, later) or _names_both_sides(later, earlier)):
        return False
    days = (later.time - earlier.time) / DAY
    # The first day's reports of one case differ in what they call it.
    if differences(earlier.traits, later.traits) - ({"matter"} if days <= _NEWS_DAYS else set()):
        return True
    if later.event == "launch" and _are_of_other_products(earlier, later):
        return True
    if later.event == "layoffs" and days > _NEWS_DAYS and _are_of_other_units(earlier, later):
        return True
    if later.event in ("legal", "fraud") and min(_ratios(earlier, later), default=1) > _OTHER_CASE:
        return not (earlier.is_hearsay or earlier.is_forecast)
    if days <= GUESSING_DAYS or later.event not in _OF_ONE_SIZE:
        return False
    ours, theirs = earlier.rough_count, later.rough_count
    if ours and theirs and max(ours.start / theirs.stop, theirs.start / ours.stop) > _OTHER_FIGURE:
        return True
    # A sum that is sought or foretold may turn out quite another.
    is_demand = (earlier.is_hearsay or earlier.is_forecast) and later.event in ("legal", "fraud")
    return not is_demand and min(_ratios(earlier, later), default=1) > _OTHER_FIGURE


def _are_of_other_products(one: Claim, other: Claim) -> bool:
    """Each names a member of one line, as "Zorbook Air" and "Zorbook 17", that the other lacks."""
    return any(
        one.variants[line].isdisjoint(other.words) and other.variants[line].isdisjoint(one.words)
        for line in one.variants.keys() & other.variants.keys()
    )


def _are_of_other_units(one: Claim, other: Claim) -> bool:
    """Each gives a size and says where, as "90 in games" and "hundreds in sales" do."""
    is_particular = all(c.rough_count and c.words and not c.is_forecast for c in (one, other))
    return is_particular and not (one.words & other.words or has_same_figure(one, other))


def has_same_figure(one: Claim, other: Claim) -> bool:
    return min(_ratios(one, other), default=_OTHER_FIGURE) <= _SAME_FIGURE


def _ratios(one: Claim, other: Claim) -> list[float]:
    """The larger over the smaller, for each figure that both state."""
    pairs = [(one.report.headcount, other.report.headcount), (one.percent, other.percent)]
    if one.amount and other.amount and one.amount.currency == other.amount.currency:
        pairs.append((one.amount.value, other.amount.value))
    return [max(a, b) / min(a, b) for a, b in pairs if a and b]

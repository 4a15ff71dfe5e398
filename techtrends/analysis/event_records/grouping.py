"""Which claims make one record.

Claims are taken in order of time, and one joins only a record that it has a bond with. So the
result is the same in whatever order they arrived, and a change reaches no further than bonds do.
"""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

from techtrends.analysis.event_records.bonds import Bond, bond, conflict, has_same_figure, keys
from techtrends.analysis.event_records.claims import Claim, ClaimId, Firm
from techtrends.analysis.event_records.evidence import OVER_DAYS
from techtrends.times import DAY

# Under each key, a claim is compared with so many on either side, which keeps a flood linear.
_NEAREST = 30
# A record is judged by so many of its first and of its latest claims.
_WITNESSES = 20
# How long after an event began "again" still means that same event; twice that at its size.
_AGAIN_DAYS = {"damage": 1, "layoffs": 7, "funding": 14}
_ORDER = attrgetter("order")


class Pool:
    """Claims, found by id and by key."""

    def __init__(self) -> None:
        self.claims: dict[ClaimId, Claim] = {}
        self.keys: dict[Claim, dict[str, int]] = {}
        self._by_key: dict[str, list[Claim]] = defaultdict(list)
        self._bonds: dict[tuple[Claim, Claim], Bond] = {}

    def add(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            self.claims[claim.id], self.keys[claim] = claim, keys(claim)
            for key in self.keys[claim]:
                insort(self._by_key[key], claim, key=_ORDER)

    def bonded(self, claim: Claim) -> Iterator[tuple[Claim, Bond]]:
        for key, reach in self.keys[claim].items():
            row = self._by_key[key]
            at = bisect_left(row, claim.order, key=_ORDER)
            pairs = [(other, (other, claim)) for other in row[max(at - _NEAREST, 0) : at]]
            pairs += [(other, (claim, other)) for other in row[at + 1 : at + 1 + _NEAREST]]
            for other, pair in pairs:
                if abs(other.time - claim.time) <= reach:
                    if pair not in self._bonds:
                        self._bonds[pair] = bond(*pair)
                    if self._bonds[pair]:
                        yield other, self._bonds[pair]


def grouped(pool: Pool, claims: Iterable[Claim]) -> list[list[Claim]]:
    """`claims` must hold every claim that one of them has a bond with. Each group is in order."""
    groups: dict[Claim, list[Claim]] = {}
    first_of: dict[Claim, Claim] = {}
    for claim in sorted(claims, key=_ORDER):
        offers = [(strength, other) for other, strength in pool.bonded(claim) if other in first_of]
        # "Acme drops its bid, and Globex wins" ends Acme's deal, though it has a bond with both.
        offers.sort(key=lambda o: (o[0], claim.opens_with_buyer_of(o[1]), o[1].order), reverse=True)
        own, tried = [claim], set[Claim]()
        for strength, other in offers:
            first = first_of[other]
            if first in tried or first not in groups or (len(own) > 1 and strength < Bond.WORDS):
                continue
            tried.add(first)
            if _may_join(groups[first], own):
                own = sorted(groups.pop(first) + own, key=_ORDER)
        groups[own[0]] = own
        first_of |= dict.fromkeys(own, own[0])
    return list(groups.values())


def _may_join(one: list[Claim], other: list[Claim]) -> bool:
    earlier, later = sorted((_witnesses(one), _witnesses(other)), key=lambda group: group[0].order)
    first, newcomer = earlier[0], later[0]
    if newcomer.says_again and not any(claim.says_again for claim in earlier):
        days = (newcomer.time - first.time) / DAY
        is_same_size = any(has_same_figure(claim, newcomer) for claim in earlier)
        if days > _AGAIN_DAYS[first.event] * (2 if is_same_size else 1):
            return False
    if _is_later_news(earlier, newcomer):
        return False
    # One cut may be told of a unit and of its parent.
    counts = {claim.report.headcount for claim in earlier} - {None}
    is_one_cut = any(claim.report.headcount in counts for claim in later)
    if not (is_one_cut or _names_subject(earlier, later) or _names_subject(later, earlier)):
        return False
    if first.event in ("acquisition", "legal") and _have_other_sides(earlier, later):
        return False
    pairs = [sorted((a, b), key=_ORDER) for a in earlier for b in later]
    conflicts = sum(conflict(a, b) for a, b in pairs)
    return not conflicts or conflicts <= sum(has_same_figure(a, b) for a, b in pairs)


def _is_later_news(record: list[Claim], newcomer: Claim) -> bool:
    """Whether the record's event was over before that of the newcomer began."""
    if newcomer.is_retold:
        return False
    over = [claim for claim in record if newcomer.time - claim.time > OVER_DAYS * DAY]
    if any(claim.report.status == "abandoned" for claim in over):
        # The same firms strike a new deal.
        is_old = any(has_same_figure(claim, newcomer) for claim in record)
        return newcomer.report.status == "announced" and not is_old
    # A claim that was taken for a retelling leads no fresh news to the old record.
    is_summed = newcomer.event in ("layoffs", "funding") and bool(over)
    return is_summed and not any(bond(c, newcomer) for c in record if c in over or not c.is_retold)


def _witnesses(group: list[Claim]) -> list[Claim]:
    return group[:_WITNESSES] + group[_WITNESSES:][-_WITNESSES:]


def _names_subject(one: list[Claim], other: list[Claim]) -> bool:
    """Whether most of `one` names the firm that `other` is mainly about.

    Without this, a claim that lists several firms would tie their affairs together.
    """
    ((subject, _),) = Counter(firm for claim in other for firm in claim.firms).most_common(1)
    return 2 * sum(claim.mentions(subject) for claim in one) > len(one)


def _have_other_sides(one: list[Claim], other: list[Claim]) -> bool:
    """A rival's bid is another deal, and another opponent makes another case."""
    ours, theirs = _sides(one), _sides(other)
    if _count(firm for firm in ours if firm.is_among(theirs)) > 1:
        return False
    targets = [[firm for firm in side if firm.party.role == "target"] for side in (ours, theirs)]
    is_one_target = any(firm.is_among(targets[1]) for firm in targets[0])
    if all(targets) and not is_one_target:
        return True
    # Reports name different members of one consortium, but agree on its price.
    if is_one_target and any(has_same_figure(a, b) for a in one for b in other):
        return False
    return _count(ours) > 1 and _count(theirs) > 1


def _sides(group: list[Claim]) -> list[Firm]:
    """The two firms most named, since reports also cite rival bids and other cases."""
    named = Counter(firm for claim in group for firm in claim.firms)
    by_name = Counter(firm.party.company or firm.stem for firm in named.elements())
    least = by_name.most_common(2)[-1][1]
    return [firm for firm in named if by_name[firm.party.company or firm.stem] >= least]


def _count(firms: Iterable[Firm]) -> int:
    distinct: list[Firm] = []
    for firm in firms:
        if not firm.is_among(distinct):
            distinct.append(firm)
    return len(distinct)


def inherited_ids(groups: Sequence[list[Claim]], former: Mapping[ClaimId, int]) -> list[list[int]]:
    """For each group its ids, the oldest first. An id follows the first post that arrived in it."""
    heirs: dict[int, int] = {}
    for place, heir in sorted((c.id, n) for n, group in enumerate(groups) for c in group):
        if place in former:
            heirs.setdefault(former[place], heir)
    ids: list[list[int]] = [[] for _ in groups]
    for record_id in sorted(heirs):
        ids[heirs[record_id]].append(record_id)
    return ids

"""One record from claims that may disagree. Every value in it is one that a claim states."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from techtrends.analysis.event_records.bonds import GUESSING_DAYS
from techtrends.analysis.event_records.claims import Claim, Firm, firm_of
from techtrends.analysis.event_records.evidence import OVER_DAYS
from techtrends.analysis.events.records import CALLED_OFF, Amount, Party, Role, Status
from techtrends.times import DAY

# Figures this close support each other: "$83B" is "$82.7B" rounded.
_ROUNDING = 1.03
# A firm that is named so many times less than the main one is no party. A deal's
# seller or investor is seldom named.
_BYSTANDER, _BYSTANDER_TO_DEAL = 3.5, 12
# Nor is one that is named so many times less than another in the same role.
_UNDERSTUDY = 3
_ROLES = (*get_args(Role), None)


class EventRecord(NamedTuple):
    event: str
    time: int
    # When its status last moved.
    updated: int
    status: Status | None
    amount: Amount | None
    headcount: int | None
    posts: int
    clearest: Claim
    # Each with the clearest claim that names it.
    parties: list[tuple[Party, Claim]]


def reconciled(claims: Sequence[Claim]) -> EventRecord:
    """The claims are in order of time."""
    status, updated = _status(claims)
    sized = _trusted_for_size(claims)
    amount = _best_supported([claim.amount for claim in sized if claim.amount])
    counts = [Amount(count, "") for claim in sized if (count := claim.report.headcount)]
    headcount = counted.value if (counted := _best_supported(counts)) else None
    named = _parties(claims)
    firms = [firm_of(party) for party, _ in named]

    def clarity(claim: Claim) -> tuple[object, ...]:
        said = claim.report
        # What was called off must not read as if it stood.
        calls_off = said.status == status and status in CALLED_OFF
        figures = (said.amount == amount) + (said.headcount == headcount)
        cast = sum(1 if firm_of(party).is_among(firms) else -1 for party in said.parties)
        is_news = not (claim.looks_back or claim.is_hearsay)
        return calls_off, figures, cast, said.status == status, is_news, claim.confidence

    parties = [(party, max(naming, key=clarity)) for party, naming in named]
    posts = len({claim.id.post for claim in claims})
    first, clearest = claims[0], max(claims, key=clarity)
    return EventRecord(
        first.event, first.time, updated, status, amount, headcount, posts, clearest, parties
    )


def _status(claims: Sequence[Claim]) -> tuple[Status | None, int]:
    """The latest outcome stands: a late "A to buy B" reopens no deal."""
    status: Status | None = None
    since = claims[0].time
    for claim in claims:
        said = claim.report.status
        is_late = claim.time - claims[0].time > OVER_DAYS * DAY
        if is_late and claim.is_retold and claim.event in ("layoffs", "funding"):
            continue
        if said == "announced":
            status = status or said
        elif said and said != status:
            status, since = said, claim.time
    return status, since


def _trusted_for_size(claims: Sequence[Claim]) -> list[Claim]:
    """Those with a figure. Hearsay stands only until the news comes, with a figure or without."""
    sized = [claim for claim in claims if claim.amount or claim.report.headcount]
    if claims[0].is_history:
        # The record is dated by this claim, so its figure would be summed in the wrong month.
        sized = [claim for claim in sized if not claim.is_history]
    if stated := [claim for claim in sized if not claim.is_hearsay]:
        return stated
    news = [claim.time for claim in claims if not (claim.is_hearsay or claim.looks_back)]
    since = max(news, default=0) - GUESSING_DAYS * DAY
    # A price in talks is that deal's price, but a rumour of cuts to come is a guess.
    is_guess = len(sized) == 1 and sized[0].report.headcount and sized[0].is_forecast
    return [] if is_guess else [claim for claim in sized if claim.time >= since]


def _best_supported(figures: list[Amount]) -> Amount | None:
    """The one that most reports give, and among equals the latest."""
    stated = Counter(figures)

    def support(figure: Amount) -> tuple[int, int]:
        near = sum(
            count
            for other, count in stated.items()
            if other.currency == figure.currency
            and figure.value / _ROUNDING <= other.value <= figure.value * _ROUNDING
        )
        return near, stated[figure]

    return max(dict.fromkeys(reversed(figures)), key=support, default=None)


def _parties(claims: Sequence[Claim]) -> list[tuple[Party, list[Claim]]]:
    named: dict[Firm, list[tuple[Party, Claim]]] = {}
    mentions = [(party, claim) for claim in claims for party in claim.report.parties]
    # A firm goes by its name in the base, or else by its fullest.
    for party, claim in sorted(mentions, key=lambda m: (not m[0].company, -len(m[0].name))):
        firm = firm_of(party)
        named.setdefault(next(filter(firm.is_same, named), firm), []).append((party, claim))
    parties: list[tuple[Party, list[Claim]]] = []
    most: dict[Role | None, int] = {}
    bystander = _BYSTANDER_TO_DEAL if claims[0].event in ("acquisition", "funding") else _BYSTANDER
    for firm, said in sorted(named.items(), key=lambda each: -len(each[1])):
        roles = Counter(party.role for party, _ in said if party.role)
        # Where reports are split, the side that is still free is meant.
        role = max(roles, key=lambda one: (roles[one], one not in most), default=None)
        rival = most.setdefault(role, len(said))
        is_understudy = role != "investor" and len(said) * _UNDERSTUDY <= rival
        if not is_understudy and len(said) * bystander >= max(most.values()):
            parties.append((firm.party._replace(role=role), [claim for _, claim in said]))
    return sorted(parties, key=lambda one: (_ROLES.index(one[0].role), -len(one[1]), one[0].name))

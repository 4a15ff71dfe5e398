"""One record from claims that may disagree. Every value in it is one that a claim states."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from techtrends.analysis.event_records.claims import Claim, Firm, firm_of
from techtrends.analysis.events.records import Amount, Party, Role, Status

# Figures this close support each other: "$83B" is "$82.7B" rounded.
_ROUNDING = 1.03
# A firm that is named so many times less than the main one is no party.
_BYSTANDER = 12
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
    amount = _best_supported([claim.amount for claim in claims if claim.amount])
    counts = [Amount(count, "") for claim in claims if (count := claim.report.headcount)]
    headcount = counted.value if (counted := _best_supported(counts)) else None

    def clarity(claim: Claim) -> tuple[object, ...]:
        said = claim.report
        figures = (said.amount == amount) + (said.headcount == headcount)
        is_news = not claim.looks_back
        return said.status == status, figures, len(said.parties), is_news, claim.confidence

    parties = [(party, max(naming, key=clarity)) for party, naming in _parties(claims)]
    posts = len({claim.id.post for claim in claims})
    first, clearest = claims[0], max(claims, key=clarity)
    return EventRecord(
        first.event, first.time, updated, status, amount, headcount, posts, clearest, parties
    )


def _status(claims: Sequence[Claim]) -> tuple[Status | None, int]:
    """The latest outcome stands: a late "A to buy B" does not reopen a deal."""
    status: Status | None = None
    since = claims[0].time
    for claim in claims:
        said = claim.report.status
        if said == "announced":
            status = status or said
        elif said and said != status:
            status, since = said, claim.time
    return status, since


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
    parties = []
    most = max(map(len, named.values()))
    for firm, said in named.items():
        if len(said) * _BYSTANDER < most:
            continue
        roles = Counter(party.role for party, _ in said if party.role)
        role = max(roles, key=roles.__getitem__, default=None)
        parties.append((firm.party._replace(role=role), [claim for _, claim in said]))
    return sorted(parties, key=lambda one: (_ROLES.index(one[0].role), -len(one[1]), one[0].name))

"""The classes of event, and what the detector returns."""

from typing import Literal, NamedTuple

DEFINITIONS = {
    "layoffs": "An employer cuts jobs, or says that it will.",
    "strike": "Workers strike or walk out, or vote to.",
    "shutdown": "A firm, site, product or service closes or is discontinued, or a firm goes bust.",
    "damage": "A firm's property or systems are harmed: fire, crash, recall, breach or outage.",
    "loss": "A firm loses money, writes off assets, or its sales, profit or value fall sharply.",
    "fraud": "A firm or its leaders are accused or convicted of deceiving others for gain.",
    "legal": "A lawsuit, ruling, fine, settlement, charge or official inquiry involves a firm.",
    "acquisition": "A firm buys, bids for or merges with another, or sells a business.",
    "funding": "A firm raises money: a round, or an IPO filed or priced.",
    "launch": "A firm announces or releases a new product or service.",
    "management": "A top executive or director is appointed, leaves or is removed.",
}
EVENT_NAMES = tuple(DEFINITIONS)

Role = Literal[
    "buyer",
    "target",
    "seller",
    "partner",
    "fundraiser",
    "investor",
    "plaintiff",
    "defendant",
    "accused",
    "employer",
    "maker",
    "affected",
]
# Who sued whom is often unsaid, as in "Acme and Initech settle".
ROLES: dict[str, tuple[Role | None, ...]] = {
    "layoffs": ("employer",),
    "strike": ("employer",),
    "shutdown": ("affected",),
    "damage": ("affected",),
    "loss": ("affected",),
    "fraud": ("accused",),
    "legal": ("plaintiff", "defendant", None),
    "acquisition": ("buyer", "target", "seller", "partner"),
    "funding": ("fundraiser", "investor"),
    "launch": ("maker",),
    "management": ("employer",),
}
Status = Literal["announced", "completed", "blocked", "abandoned"]
CALLED_OFF = ("blocked", "abandoned")


class Amount(NamedTuple):
    value: int
    # The code of ISO 4217, such as USD.
    currency: str


class Party(NamedTuple):
    # The id in the base, or None for a firm outside it.
    company: str | None
    # As written.
    name: str
    role: Role | None = None


class Report(NamedTuple):
    """What one sentence says of an event. What it leaves unsaid is None."""

    parties: tuple[Party, ...] = ()
    status: Status | None = None
    amount: Amount | None = None
    headcount: int | None = None

    def events(self, name: str, confidence: float, sentence: str, in_title: bool) -> list["Event"]:
        """One for each party, or one without a firm."""
        label = (name, confidence, sentence, in_title)
        facts = (self.status, self.amount, self.headcount)
        parties = [tuple(party) for party in self.parties] or [(None, None, None)]
        return [Event._make((*label, *party, *facts)) for party in parties]


class Event(NamedTuple):
    """One event about one party: a takeover or lawsuit gives an Event for each side."""

    name: str
    confidence: float
    sentence: str
    in_title: bool
    # The id in the base, or None for a firm outside it and where no firm is named.
    company: str | None
    # The firm's name as written, or None where no firm is named.
    company_name: str | None
    role: Role | None = None
    status: Status | None = None
    amount: Amount | None = None
    headcount: int | None = None

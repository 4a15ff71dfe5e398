"""The classes of event, and what the detector returns."""

from typing import NamedTuple

DEFINITIONS = {
    "layoffs": "An employer cuts jobs, or says that it will.",
    "strike": "Workers strike or walk out, or vote to.",
    "shutdown": "A firm, site, product or service closes or is discontinued, or a firm goes bust.",
    "damage": "A firm's property or systems are harmed: fire, crash, recall, breach or outage.",
    "loss": "A firm loses money, writes off assets, or its sales, profit or value fall sharply.",
    "fraud": "A firm or its leaders are accused or convicted of deceiving others for gain.",
    "legal": "A lawsuit, ruling, fine, settlement, charge or official inquiry involves a firm.",
    "acquisition": "A firm buys, bids for or merges with another, or sells a business.",
    "launch": "A firm announces or releases a new product or service.",
    "management": "A top executive or director is appointed, leaves or is removed.",
}
EVENT_NAMES = tuple(DEFINITIONS)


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

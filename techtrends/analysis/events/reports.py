"""Given that a sentence reports an event of a class: its firms, status and figures."""

from collections.abc import Sequence

from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events.choice import Chooser, shipped_tables
from techtrends.analysis.events.figures import amount, headcount
from techtrends.analysis.events.records import Report
from techtrends.analysis.events.slots import Slots
from techtrends.analysis.events.status import status


class ReportReader:
    def __init__(self) -> None:
        self._chooser = Chooser(shipped_tables())

    def read(self, name: str, text: str, mentions: Sequence[Mention], offset: int = 0) -> Report:
        """`offset` is where `text` begins in the string that the mentions refer to."""
        parties = self._chooser.parties(name, Slots(name, text, mentions, offset))
        if name == "funding" and all(party.role == "investor" for party in parties):
            # "Acme invests $5B in Ohio" is no round.
            parties = []
        return Report(tuple(parties), status(name, text), amount(name, text), headcount(name, text))

"""Given that a sentence reports an event of a class: its firms, status and figures."""

from collections.abc import Sequence

from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events.attribution import parties
from techtrends.analysis.events.cues import Cues
from techtrends.analysis.events.names import Names
from techtrends.analysis.events.records import Report
from techtrends.analysis.events.roles import Roles
from techtrends.analysis.events.sentences import Sentence


class ReportReader:
    def __init__(self) -> None:
        self._cues = Cues()
        self._names = Names()

    def read(self, name: str, text: str, mentions: Sequence[Mention], offset: int = 0) -> Report:
        """`offset` is where `text` begins in the string that the mentions refer to."""
        firms = [each for each in mentions if each.company or self._names.may_be_firm(each.name)]
        roles = Roles(Sentence(text, firms, offset), self._names)
        for cue in self._cues.find(roles.sentence).get(name, ()):
            if found := parties(roles, name, cue):
                return Report(tuple(found))
        return Report()

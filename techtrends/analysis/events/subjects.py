"""What a title's events tell of its companies."""

from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.companies.records import Mention
from techtrends.analysis.events.names import firm_key
from techtrends.analysis.events.records import Event


def identify_subjects(
    linker: Linker, title: str, site: str | None, mentions: list[Mention], events: list[Event]
) -> tuple[list[Mention], list[Event]]:
    """The title's mentions and the events, once each has learnt from the other.

    "Target" alone is too doubtful to link, but not as the one that cuts jobs. And "Gmail is down"
    is about Google, so a search for Google's events must find it.
    """
    by_party: dict[tuple[str, str | None], Event] = {}
    added = []
    for found in events:
        event = _linked(linker, title, site, found)
        company, written = event.company, event.company_name
        by_party.setdefault((event.name, company or (written and firm_key(written))), event)
        is_new = company and all(mention.company != company for mention in mentions)
        if is_new and written and (start := title.find(written)) >= 0:
            added.append(Mention(company, written, start, start + len(written), event.confidence))
    return mentions + added, list(by_party.values())


def _linked(linker: Linker, title: str, site: str | None, event: Event) -> Event:
    # A namesake's fraud must not reach a company's page.
    if event.company_name and not event.company and event.name != "fraud":
        for reading in linker.readings(title, "", site):
            if reading.name.company and title[reading.start : reading.end] == event.company_name:
                return event._replace(company=reading.name.company.id)
    return event

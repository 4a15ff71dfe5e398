"""What `techtrends label` asks about, and the corrections that its answers become."""

import logging
from collections.abc import Iterable

from sqlalchemy import Connection

from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.detector import UNNAMED_THRESHOLD, EventDetector, title_threshold
from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.errors import InvalidInput, NotFound
from techtrends.pipeline.company_base import install_base
from techtrends.store import companies, corrections, documents, references
from techtrends.store.corrections import Correction, Finding, Kind
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# Events that fell just short are not stored, so the newest titles are scored again for them.
_RESCORED_TITLES = 20_000
_NEAR_MISS = 0.3
_LONGEST_NAME = 200


class Labeller:
    """Findings come with their posts' titles. Each correction is stored at once."""

    def __init__(self, workspace: Workspace) -> None:
        self._db = workspace.db
        install_base(self._db)

    def doubtful(self, kinds: list[Kind], limit: int) -> list[tuple[Finding, str]]:
        with self._db.read() as connection:
            return _titled(connection, doubtful_cases(connection, kinds, limit))

    def correct(
        self, post: str, said: Iterable[tuple[Kind, str, bool]], reset: bool = False
    ) -> list[tuple[Finding, str]]:
        """Store all that is said (a kind, what was typed, and whether it holds), or nothing."""
        with self._db.write() as connection:
            post_id = references.post_id(connection, post)
            make = {"event": event_correction, "company": company_correction}
            wanted = {make[kind](connection, post_id, typed, holds) for kind, typed, holds in said}
            names = [correction.name for correction in wanted]
            if len({correction[:3] for correction in wanted}) < len(wanted):
                raise InvalidInput(f"The options disagree about {max(names, key=names.count)}.")
            if reset:
                log.info("Withdrew %d corrections.", corrections.withdraw(connection, post_id))
            corrections.save(connection, wanted)
            return _titled(connection, corrections.findings_of(connection, post_id))

    def judge(self, case: Finding, holds: bool, other_firm: str | None = None) -> None:
        """The firm of an event replaces the model's; another company stands beside the denial."""
        said = [Correction(case.post_id, case.kind, case.name, holds)]
        with self._db.write() as connection:
            if other_firm and case.kind == "company":
                said.append(company_correction(connection, case.post_id, other_firm, True))
            elif other_firm:
                typed = f"{case.name}={other_firm}"
                said.append(event_correction(connection, case.post_id, typed, True))
            corrections.save(connection, said)


def _titled(connection: Connection, findings: list[Finding]) -> list[tuple[Finding, str]]:
    posts = documents.listings(connection, [finding.post_id for finding in findings])
    titles = {post.id: post.title for post in posts}
    return [(found, titles[found.post_id]) for found in findings if found.post_id in titles]


def event_correction(connection: Connection, post_id: int, typed: str, present: bool) -> Correction:
    """`typed` is EVENT or EVENT=COMPANY; a firm outside the base is kept as written."""
    event, equals, firm = (part.strip() for part in typed.partition("="))
    if event.lower() not in EVENT_NAMES:
        raise InvalidInput(f"Unknown event {event!r}. The events are {', '.join(EVENT_NAMES)}.")
    correction = Correction(post_id, "event", event.lower(), present)
    if not equals:
        return correction
    if not present:
        raise InvalidInput(f"An event is removed as a whole: leave {'=' + firm!r} out.")
    if not 0 < len(firm) <= _LONGEST_NAME or not firm.isprintable():
        raise InvalidInput(f"After '=', name a company in 1 to {_LONGEST_NAME} characters.")
    if company_id := companies.resolve_company(connection, firm):
        firm = companies.by_ids(connection, [company_id])[company_id].name
    return correction._replace(company=company_id, company_name=firm)


def company_correction(
    connection: Connection, post_id: int, typed: str, present: bool
) -> Correction:
    company_id = companies.resolve_company(connection, typed)
    if company_id is None:
        raise NotFound(f"{typed!r} is not in the base. `techtrends companies import` can add it.")
    return Correction(post_id, "company", company_id, present)


def doubtful_cases(connection: Connection, kinds: list[Kind], limit: int) -> list[Finding]:
    """Those nearest to a coin toss first, whether the label was given or just missed."""
    cases = [case for kind in kinds for case in corrections.least_certain(connection, kind, limit)]
    if "event" in kinds:
        cases += _near_misses(connection)
    return sorted(cases, key=lambda case: abs(case.confidence - 0.5))[:limit]


def _near_misses(connection: Connection) -> list[Finding]:
    linker = Linker(companies.base(connection))
    detector = EventDetector(corrections.trained_weights(connection))
    judged = {correction[:3] for correction in corrections.every(connection)}
    missed = [
        Finding(post_id, "event", case.name, round(confidence, 3), title)
        for post_id, title in documents.newest_titles(connection, _RESCORED_TITLES)
        for case in detector.reader.title_cases(title, linker.link(title)[0])
        if _NEAR_MISS
        <= (confidence := detector.confidence(case))
        < max(title_threshold(case.name), UNNAMED_THRESHOLD)
        and (post_id, "event", case.name) not in judged
    ]
    return [
        case
        for case in missed
        if all(given[:3] != case[:3] for given in corrections.findings_of(connection, case.post_id))
    ]

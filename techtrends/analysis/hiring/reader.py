"""Reads a job from a comment's plain text."""

import re

from techtrends.analysis.hiring.employer import read_employer
from techtrends.analysis.hiring.heading import HeadingPart, heading_end, heading_parts, read_part
from techtrends.analysis.hiring.places import local_currency
from techtrends.analysis.hiring.records import JobFacts
from techtrends.analysis.hiring.roles import MOST_ROLES, roles_in_prose
from techtrends.analysis.hiring.salary import read_salary
from techtrends.analysis.hiring.scanning import clause_after, occurrences
from techtrends.analysis.hiring.terms import read_visa, read_workplace
from techtrends.preprocess.tokens import as_typed

# Characters. It is more than the site lets a comment have.
LONGEST_JOB = 12_000
_PLACE_CUES = ("location", "based in", "located in", "office in", "offices in", "office is in")
_IN_A_TOWN = re.compile(r" in (?:[a-z]+ )?([A-Z][^\n.]{1,40})")
_OPENING = 1000
# Whoever posts the job seekers' form in the wrong thread names no employer and offers nothing.
_SEEKERS_FORM = "willing to relocate:"


def read_job(text: str) -> JobFacts:
    # "İ" is the one letter whose lower case is longer, and the two texts must stay in step.
    text = as_typed(text[:LONGEST_JOB]).replace("İ", "I").replace("\u202f", " ").strip()
    lowered, end = text.lower(), heading_end(text)
    if _SEEKERS_FORM in lowered:
        return JobFacts()
    parts = heading_parts(text[:end])
    company = read_employer(text, parts, has_bars="|" in text[:end])
    if company:
        parts = [_without(company, part) for part in parts]
    roles = [role for part in parts for role in part.roles] or roles_in_prose(text, lowered)
    remote = read_workplace(lowered, end)
    places = [place for part in parts for place in part.places]
    if not places and remote != "remote":
        places = _places_in_prose(text, lowered)
    return JobFacts(
        company,
        tuple(dict.fromkeys(roles))[:MOST_ROLES],
        tuple(dict.fromkeys(places)),
        remote,
        read_salary(lowered, end, local_currency(places)),
        read_visa(lowered, end),
    )


def _without(company: str, part: HeadingPart) -> HeadingPart:
    """The New York Times names no place, and Stack Overflow no role."""
    if (part.places or part.roles) and company in part.text:
        return read_part(part.text.replace(company, "", 1))
    return part


def _places_in_prose(text: str, lowered: str) -> list[str]:
    for _, end in occurrences(lowered, *_PLACE_CUES):
        if places := read_part(clause_after(text, end, 80)).places:
            return list(places)
    # A country after "in" is as often a market as a workplace.
    for found in _IN_A_TOWN.finditer(text, 0, _OPENING):
        if towns := [place for place in read_part(found[1]).places if "," in place]:
            return towns
    return []

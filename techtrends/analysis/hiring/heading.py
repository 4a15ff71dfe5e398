"""Cuts the top of a job into its parts, and tells what each is about."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from techtrends.analysis.hiring.gazetteer import gazetteer
from techtrends.analysis.hiring.places import places_in
from techtrends.analysis.hiring.roles import names_a_role, roles_in_part

_LONGEST_HEADING, _SHORT_LINE, _MOST_LINES = 500, 90, 4
_LONGEST_PART = 160
_LINE = re.compile(r"[^\n]+")
LINK = re.compile(r"https?://[^\s|)\]]*|www\.[^\s|)\]]+")
_DIVIDER = re.compile(
    r"[|\n•·\[\]—]|\s(?:[-–~*/]+|::)\s|--+|–\s|(?<=\w)- |: |; |\s{3}|(?<=[a-z)]{3})[.!] (?=[A-Z])"
)
_WORD = re.compile(r"[^\W\d_]+")
# The words of a part that says only how, when or roughly where one works.
TERMS_OF_WORK = frozenset(
    """remote remotely onsite on site hybrid full part time fulltime parttime ft pt contract
    contractor contractors contracts permanent perm intern interns internship internships freelance
    visa visas sponsorship h b k ok okay only or and in the no not yes possible preferred friendly
    first fully based office offices person local relocation area greater downtown near central
    north south east west northern southern city anywhere global location locations multiple various
    several many roles role positions position openings open jobs job hiring we re are is salary
    equity usd eur gbp company title type description about us who hi hello hey hn all everyone
    timezone timezones zone zones cet est pst utc gmt soma welcome available from of at for to a
    yc s w seeking work freelancer""".split()  # noqa: SIM905
)


class HeadingPart(NamedTuple):
    text: str
    places: tuple[str, ...]
    roles: tuple[str, ...]
    # Whether it has any word but places and terms of work.
    has_name: bool


def heading_end(text: str) -> int:
    """The heading is the first line, and the lines after it that are short or have bars."""
    end = 0
    for line in islice(_LINE.finditer(text), _MOST_LINES):
        if end and "|" not in line[0]:
            is_set_apart = "|" in text[:end] and line.start() > end + 1
            if is_set_apart or len(line[0]) > _SHORT_LINE:
                break
        end = line.end()
        if len(line[0]) > _LONGEST_PART and "|" not in line[0]:
            break
    return min(end, _LONGEST_HEADING)


def heading_parts(heading: str) -> list[HeadingPart]:
    bare = LINK.sub("  ", heading)
    pieces = re.split(r"[|\n]", bare) if "|" in bare else _DIVIDER.split(bare)
    return [read_part(piece[:_LONGEST_PART]) for piece in map(str.strip, pieces) if piece]


@lru_cache(maxsize=8192)
def read_part(text: str) -> HeadingPart:
    places, rest = places_in(text, gazetteer()), text
    for place in reversed(places):
        rest = rest[: place.start] + rest[place.end :]
    has_name = not TERMS_OF_WORK.issuperset(_WORD.findall(rest.lower()))
    roles = roles_in_part(text) if has_name and names_a_role(text) else ()
    return HeadingPart(text, tuple(place.label for place in places), tuple(roles), has_name)

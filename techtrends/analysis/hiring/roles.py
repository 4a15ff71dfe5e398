"""The roles that a job offers."""

import re

from techtrends.analysis.hiring.scanning import clause_after, occurrences, pattern

_NOUNS = """engineer developer dev programmer designer scientist manager architect analyst lead
researcher director administrator admin sysadmin specialist consultant hacker marketer writer
recruiter executive advocate evangelist officer tester technician strategist representative
coordinator associate owner generalist leader founder cofounder cto ceo coo cpo vp sre swe sde
sdet pm mle dba eng devrel physician editor expert statistician bioinformatician postdoc coder"""
ROLE_NOUNS = frozenset(noun + ending for noun in _NOUNS.split() for ending in ("", "s"))
_GRADES = frozenset({"head", "senior", "sr", "staff", "principal", "junior"})
# These name a role in a heading, but not in a sentence.
ROLE_FIELDS = _GRADES | frozenset(
    """engineering devops backend frontend fullstack back-end front-end full-stack stack
    qa""".split()  # noqa: SIM905
)
MOST_ROLES = 12
_LONGEST = 80
_WORD = re.compile(r"[a-z]+(?:-end|-stack)?")
_SEPARATOR = re.compile(r"(,? and |, | & | \+ | or |; | ?/ ?)(?![^()]*\))")
_LEAD_IN = re.compile(
    r"^(?:.*\b(?:hiring|looking for|seeking|seeks|needs?|(?:role|position)s?(?=:| \())\W+)?"
    r"(?:(?:an?|for|the|across|multiple|several|various|two|three|four|five|\d|full.time|and)\s+)*",
    re.IGNORECASE,
)
_TAIL = re.compile(
    r" (?:to(?! (?:mid|senior|sr|staff|principal))|who|with|that|in(?! residence| test)|at|wanted"
    r"|needed|(?:multiple )?(?:positions?|roles?)|full.?time)\b.*| @.*| ?\(\s*\)",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^an? ")
_LISTED = re.compile(r"\n[ *•+>-]*(?:\d[.)] )?([A-Zi][^\n:|(]{5,60}?) ?(?:[\n:|(]|[-–—] |http|$)")
_SOUGHT = pattern(
    r""":?~(?:(?:for|an?|our|some|several|multiple|two|three|four|five|more|few
    |talented|experienced|great|strong)~)*
    ((?:(?!(?:to|who|with|the|in|at|for|we|you|a|of)~)[\w/+\#.-]+~){0,4}?
    (?:engineer|developer|programmer|designer|scientist|manager|architect|analyst|hacker)s?)\b"""
)


def names_a_role(part: str) -> bool:
    words = _WORD.findall(part.lower())
    return not (ROLE_NOUNS.isdisjoint(words) and ROLE_FIELDS.isdisjoint(words))


def roles_in_part(part: str) -> list[str]:
    """A role ends only after its noun, so "iOS and Android Engineers, Designer" has two."""
    pieces = _SEPARATOR.split(_balanced(_LEAD_IN.sub("", part, count=1)))
    roles = [pieces[0]]
    for separator, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        if _has_noun(roles[-1]) and _opens_a_role(piece):
            roles.append(_ARTICLE.sub("", piece))
        else:
            roles[-1] += separator + piece
    trimmed = (_balanced(_TAIL.sub("", role)).strip(" .,:;!?*-[]") for role in roles)
    return [
        " ".join(role.split())
        for role in trimmed
        if len(role) <= _LONGEST and names_a_role(role) and role.lower() not in _GRADES
    ]


def roles_in_prose(text: str, lowered: str) -> list[str]:
    """Titles on lines of their own, or else whom the employer says it is looking for."""
    listed = [
        title
        for title in _LISTED.findall(text.replace("\n", "\n\n"))
        if _is_title(title.replace(",", " , ").split())
    ]
    if listed:
        return [role for title in listed[:MOST_ROLES] for role in roles_in_part(title)]
    for _, end in occurrences(lowered, "looking for", "hiring", "seeking"):
        if found := _SOUGHT.match(clause_after(lowered, end, 90)):
            return [text[end + found.start(1) : end + found.end(1)]]
    return []


def _is_title(words: list[str]) -> bool:
    head = words[: words.index(",")] if "," in words else words
    if head[-1].lower() not in ROLE_NOUNS:
        return False
    return len(words) <= 3 or 2 * sum(word.islower() for word in words) < len(words)


def _has_noun(text: str) -> bool:
    words = _WORD.findall(text.lower())
    return not ROLE_NOUNS.isdisjoint(words[1:] or words)


def _opens_a_role(piece: str) -> bool:
    """After a title, "Developer Productivity" is its team."""
    return _has_noun(piece) or not ROLE_FIELDS.isdisjoint(_WORD.findall(piece.lower()))


def _balanced(text: str) -> str:
    """Without a bracket whose fellow was cut off."""
    if text.count("(") > text.count(")"):
        return text.rpartition("(")[0]
    return text.partition(")")[0] if text.count(")") > text.count("(") else text

"""Whether a job is remote, and whether its employer sponsors a visa."""

from functools import lru_cache

from techtrends.analysis.hiring.records import Workplace
from techtrends.analysis.hiring.scanning import clause_after, clause_before, occurrences, pattern

_NO = r"(?:\b(?:no|not|non|never|cannot|unable|without|neither|nor|cant|dont|wont)\b|n't\b)"
# A denial of the means or the will: "we don't have the staff to", "we are too small to".
_UNABLE = rf"""\btoo~\w+~to|{_NO}
    (?:~(?!but\b|and\b|so\b|we\b|need|requir|hesit|afraid|oppos|averse|have~to|only|problem)[\w-]+){{1,5}}
    ~to(?=~(?:offer|provide|sponsor|support|allow|take|apply|hire))"""
# Words that a denial reaches across: "we are not currently able to offer remote work".
_DENIED = pattern(
    rf"""(?:{_NO}(?:~[\w-]+~or)?|{_UNABLE})
    (?:[~/-]+(?:an?|any|the|to|for|be|do|are|is|of|in|at|this|that|time|or|and|yet|able
    |currently|presently|open|looking|hiring|set|up|offer\w*|provid\w+|support\w*|consider\w*
    |accept\w*|allow\w*|accommodat\w+|sponsor\w*|hire|take|help|assist|with|position|eligible
    |full|fully|time|100%|work\w*|new|us|relocation|interns?|recruiters|agencies|remote|h-?1-?b
    |visas?|employment|immigration|candidates|applicants|peoples?|who|interested|doing|a~good~fit
    |have(?!~to)|permit|include|usually|ready|additional|employer|international|apply|take~on|getting
    |authori[sz]ation|help~you|(?:who|that)~(?:need|require)|requir\w+|need\w*))*[~/(\[-]*$"""
)
_REFUSED = pattern(
    r"""\w*(?:[~-](?:work\w*|positions?|roles?|options?|candidates|applicants|sponsor\w*|support
    |visas?|transfers?|is|are|currently|unfortunately|will|can|or|and|relocation|applications
    |for~this~\w+|something~we))*
    (?:(?:[~*]*[:?=-]|[~-](?:ok|friendly|possible)\?):?[~*]*(?:(?:unfortunately|sadly|sorry),?~)?
    (?:no|not|none|nope)\b(?![~-][a-z]|~?\d)
    |(?:/[\w-]+)?~no~?(?:$|[,()]) | ~(?:need~not~apply|a~no.go) | :?~?[❌✗✘🚫]
    |[~:*]*\(?(?:not(?=\W*$|~(?:an~opt|a~poss|ok|at~this|for~this|yet|(?:be~)?\w+(?:ble|ed|ly)\b)
      (?<!required)(?<!limited))
    |isn't|aren't|unavailable|cannot|can't~(?:do|offer|provide)|n/a\b))"""
)
_PARTLY_BEFORE = pattern(
    r"""(?:\b(?:part|partly|partial|partially|semi|half|some|occasional(?:ly)?|hybrid|limited)
    |\b(?:[1-4]|one|two|three)~?(?:days?|x|d)(?:~?(?:a|per|/)~?w\w+)?(?:~(?:of|work\w*))*
    |\b[1-7]\d~?%)[~(-]*$"""
)
_PARTLY_AFTER = pattern(
    r"""\w*[~(,:-]*(?:hybrid(?!,|~or)|(?:up~to~)?(?:\d-)?(?:[1-4]|one|two|three)\+?~?(?:days?|x|d)\b
    (?!.{0,8}(?:month|quarter|year))|(?:on~)?(?:mon|fri)days)"""
)
_FOR_NOW_BEFORE = pattern(r"\b(?:temporar\w+|temp|initially|covid\S*)(?:~fully)?[~-]*$")
_FOR_NOW_AFTER = pattern(
    r"""\w*[~(]*(?:ok~|work\w*~)?(?:during|until|till?\b|through|for~now|due~to|while|to~start
    |at~the~moment|(?:for|in)~(?:the~)?(?:covid|pandemic|time~being)|covid|temporar|initially)"""
)
_OFFERED_BEFORE = pattern(
    r"""(?:\b(?:fully?|entirely|completely|all|or|and|work|working|is|are|be|we're|open~to|consider
    |considering|for|hiring|allow|location:?|team,)|100%|[/(\[]|^[~*•-]*)[~-]*$"""
)
_OFFERED_AFTER = pattern(
    r"""(?:ly)?[~-]*(?:ok|okay|friendly|first|only|possible|welcome|positions?|roles?|jobs?|work\w*
    |options?|opportunit|candidates|applicants|company|team\b|is~(?:ok|fine|poss|an~opt)|available
    |considered|employees|culture|:~?yes)"""
)
_OTHER_SENSE = pattern(
    r"""(?:ly)?[~-]*(?:sens|control|monitor|access|patient|desktop|server|device|area|location|support
    |operat|pilot|manag|code|exec|procedure|diagnos|interview|communit|system|site|villag|learning)"""
)
_HYBRID_WORK = pattern(
    r"""~?(?:$|[,.()/:]|-~|(?:work|role|position|model|schedule|office|remote|in\b|on.?site|set.?up
    |team|or\b|and\b|with|from|at\b|\d|basis|environment|policy|culture))"""
)
_HYBRID_THING = pattern(r"[~-](?:cloud|app|mobile|search|engineer|developer|electric)")
_ON_SITE = ("onsite", "on-site", "on site", "in-person", "in person", "in-office", "in office")
_VISIT = pattern(
    r"""interview|screen|process|visit|meet|gym|lunch|meal|massage|yoga|chef|parking|retreat|event
    |gather|off-?site|travel|client|customer|childcare|fitness|\bcall\b|round|->|coding|challenge"""
)
_SPONSORS = pattern(
    r"""sponsor|transfer|support|assist|help|relocat|provid|offer|welcome|available|\bok\b|possible
    |happy|arrange|consider|\byes\b|friendly"""
)
_ALREADY_HELD = pattern(r"\b(?:must|need~to|should|require[sd]?|already|valid|existing|holders?)\b")
_SPONSORED_PERSON = pattern(
    r"visa|h-?1-?b|immigra|work~(?:permit|auth)|green~card|relocat|citizen|authori[sz]|candidates"
)
_THE_FIRM = pattern(
    r"\b(?:backed|investors?|including|like|mastercard|from|amex|card|payments?|bank\w*)\b"
)


def read_workplace(text: str, heading_end: int) -> Workplace | None:
    """The freest arrangement that a text in lower case offers. Its heading has the last word."""
    return _in_heading(text[:heading_end]) or _in_prose(text)


def _in_heading(heading: str) -> Workplace | None:
    return _freest({kind for part in heading.split("|") for kind in _in_part(part)})


@lru_cache(maxsize=4096)
def _in_part(part: str) -> frozenset[Workplace | None]:
    said = {
        _remote(clause_before(part, start), clause_after(part, end))
        for start, end in occurrences(part, "remote", "telecommut")
    }
    for start, end in occurrences(part, "hybrid"):
        if not _HYBRID_THING.match(part, end) and not _DENIED.search(clause_before(part, start)):
            said.add("hybrid")
    for start, end in occurrences(part, *_ON_SITE, "onsight", "local only"):
        before = clause_before(part, start)
        if not _DENIED.search(before):
            said.add(_on_site(before, clause_after(part, end)))
    if "wfh" in part or "work from home" in part:
        said.add("hybrid" if said or "flex" in part or "day" in part else "remote")
    if not said and part.strip().startswith(("anywhere", "distributed team", "work from any")):
        said.add("remote")
    return frozenset(said)


def _in_prose(text: str) -> Workplace | None:
    said: set[Workplace | None] = set()
    for start, end in occurrences(text, "remote", "telecommut"):
        before, after = clause_before(text, start), clause_after(text, end)
        kind = _remote(before, after)
        if kind != "remote" or _OFFERED_AFTER.match(after) or _OFFERED_BEFORE.search(before):
            said.add(kind)
    # A plain refusal outweighs a passing mention.
    if "onsite" in said:
        said.discard("remote")
    if any(_HYBRID_WORK.match(clause_after(text, end)) for _, end in occurrences(text, "hybrid")):
        said.add("hybrid")
    for start, end in occurrences(text, *_ON_SITE):
        before, after = clause_before(text, start), clause_after(text, end)
        if not _VISIT.search(before + after) and not _DENIED.search(before):
            said.add(_on_site(before, after))
    return _freest(said)


def _remote(before: str, after: str) -> Workplace | None:
    if _OTHER_SENSE.match(after):
        return None
    if _DENIED.search(before) or _REFUSED.match(after):
        return "onsite"
    if _is_partly(before, after):
        return "hybrid"
    if _FOR_NOW_BEFORE.search(before) or _FOR_NOW_AFTER.match(after):
        return "onsite"
    return "remote"


def _on_site(before: str, after: str) -> Workplace:
    return "hybrid" if _is_partly(before, after) else "onsite"


def _is_partly(before: str, after: str) -> bool:
    return bool(_PARTLY_BEFORE.search(before) or _PARTLY_AFTER.match(after))


def _freest(said: set[Workplace | None]) -> Workplace | None:
    kinds: tuple[Workplace, ...] = ("remote", "hybrid", "onsite")
    return next((kind for kind in kinds if kind in said), None)


def read_visa(text: str, heading_end: int) -> bool | None:
    """The first clear statement in a text in lower case."""
    for start, end in sorted(occurrences(text, "visa", "sponsor", "h1b", "h-1b", "h1-b")):
        if text[start - 1 : start].isalpha() or text.startswith(("visag", "visab"), start):
            continue
        before, after = clause_before(text, start, 80), clause_after(text, end)
        clause = before + text[start:end] + after
        is_denied = _DENIED.search(before) or _REFUSED.match(after)
        if text.startswith("sponsor", start):
            is_bare = not after.removeprefix("ship").strip(" .)") or after.startswith("ship")
            is_of_people = _SPONSORED_PERSON.search(clause)
            if is_denied and (is_of_people or not after.startswith("ed")):
                return False
            if is_of_people or (is_bare and (start < heading_end or "we " in before[-12:])):
                return True
        elif is_denied:
            return False
        elif "sponsor" in after:
            continue
        elif _ALREADY_HELD.search(clause) and not _SPONSORS.search(clause):
            return False
        elif _THE_FIRM.search(clause) and text.startswith("visa", start):
            continue
        elif _SPONSORS.search(clause) or (start and start < heading_end) or len(clause) < 30:
            return True if start else None
    return None

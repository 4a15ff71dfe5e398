"""Names that belong to a page's furniture or to an address rather than to what it says."""

import re

from techtrends.analysis.companies.evidence import owns_site
from techtrends.analysis.companies.words import Line
from techtrends.model import Company

_REACH = 70
_FEWEST_PROSE_WORDS = 7
_LEADS_IN = re.compile(
    r"""
    (?: \b(?: share[ds]?|follow(?:ing)?|subscribe|tweet|connect|discuss|comment|star|fork|edit
            | (?:find|join|like|support|contact|message|reach|dm|add)\ (?:us|me|him|her|them)
            | (?:view|watch|listen|download|available|open|read|get\ it|(?:sign|log)\ ?(?:in|up))
            | continue | creating\ an\ account )
        (?:\ [\w@'’]+){0,4}?\ (?:on|via|with|to|through|at)\ (?:the\ |our\ |my\ )?
        (?:[\w.]+(?:\ [\w.]+)?(?:,\ |,?\ and\ |,?\ or\ |\ ?/\ ?)){0,5}
      | \b(?:photo(?:graph)?|image|illustration|picture|credit|screenshot|source)s?
        (?:\ by|\ via|\ credits?|:)[^.]{0,60}
      | (?:©|\bpermission\ of|\bcopyright\ (?:\(c\)|\d{4})).{0,20}
      | \b(?:powered\ by|recaptcha\ and\ the|opens\ in\ (?:a\ )?new\ window\)?)\s
    )\Z
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LEADS_OUT = re.compile(
    r"\)\ [-–—]|\ -\ [\w.-]+/|\ Privacy\ Policy|\ Ray\ ID|\ \(opens\ in|\.?\ All\ rights",
    re.IGNORECASE,
)
_HOSTING_SECTORS = frozenset({"media", "social"})
_HOSTS = frozenset({"github", "gitlab", "hugging-face", "stack-overflow", "yahoo"})
_CREDITED = frozenset({"getty", "unsplash", "shutterstock"})


def is_prose(line: Line) -> bool:
    """Menus, captions and rows of share buttons have few words in lower case and no full stop."""
    plain = sum(map(str.islower, line.written))
    return plain >= _FEWEST_PROSE_WORDS or (plain > 0 and line.text.rstrip('"”) \r')[-1] in ".!?")


def is_furniture(line: Line, first: int, last: int) -> bool:
    """Such as "Share on Facebook", "Sign in with Google", a photo credit, a dateline."""
    start, end = line.span(first, last)
    if line.words[first] in _CREDITED and line.word(first - 1) in ("/", "via", "on", "|", "("):
        return True
    if line.word(first - 1) == "(" and line.word(last) == ":":  # (NYSE: IBM)
        return True
    if is_tag_or_address(line, first, last) or _LEADS_OUT.match(line.text, end):
        return True
    return _LEADS_IN.search(line.text, max(0, start - _REACH), start) is not None


def is_host(company: Company | None, site: str | None) -> bool:
    """A newspaper or a platform names itself on each of its pages, whatever they are about."""
    if company is None or not owns_site(company, site):
        return False
    return company.sector in _HOSTING_SECTORS or company.id in _HOSTS


def is_tag_or_address(line: Line, first: int, last: int) -> bool:
    return _is_publisher_tag(line, first, last) or _is_in_address(line, first, last)


def _is_publisher_tag(line: Line, first: int, last: int) -> bool:
    """The end of "A talk on compilers - YouTube"."""
    if first < 3:
        return False
    before, after = line.words[first - 1], line.words[last:]
    if before == "[":
        return after == ["]"]
    return not after and before in ("|", "-", "–", "—", "·") and not line.touches_next(first - 1)


def _is_in_address(line: Line, first: int, last: int) -> bool:
    """Part of a URL, a handle, an identifier or a sum: github.com/x, @stripe, youtube-dl, $3M."""
    before = line.word(first - 1) if line.touches_next(first - 1) else ""
    after = line.word(last) if line.touches_next(last - 1) and line.touches_next(last) else ""
    if before in ("@", "#", "$", "€", "£", "\\", "=") or (
        before == "." and line.touches_next(first - 2)
    ):
        return True
    if line.written[first].islower():
        return before in ("/", "-", ".") or after in ("/", "-", ".")
    return after == "." and line.word(last + 1) in ("py", "rs", "el", "nvim")

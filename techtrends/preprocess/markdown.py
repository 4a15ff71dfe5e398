"""Markdown's marks, taken out of any cut of a text. A parser needs the whole, and is far slower."""

import re
from html import unescape

_LINE_START = re.compile(r"(?:\s*+(?:>|[*+•-]\s|#{1,6}(?!\S)|\d{1,2}\.\s|\[[ x]\]\s|\[!\w+\]))*")
_RULE = re.compile(r"\s*(?:```.*|~~~.*|[-=*_|:\s]*)")
_TARGET = r"\((?:[^()]|\([^()]*\))*+(?:\)|$)"
_INLINE = re.compile(
    rf"""
    (?=[\\`!\[\]<*_~&])
    (?:
        \\(?P<escaped>[^\w\s]|_)
      | `++(?P<code>[^`]*+)`*
      | (?P<entity>&\#?\w+;)
      | <(?P<address>https?://[^\s>]+)>
      | </?(?:a|b|i|p|br|em|img|div|span|sub|sup|kbd|strong)(?:\s[^<>]*=[^<>]*|\s?/)?>
      | !\[[^\[\]]*+\](?:{_TARGET})? | \[\^\w+\]:?
      | \[(?=(?:[^\[\]]|\[[^\[\]]*\])*+\]\() | \]{_TARGET}
        # Emphasis touches a word on one side only, unlike a * b, 2*3 and snake_case.
      | (?<![\w*])(?:\*++|_++|~~)(?=[^\s.]) | (?<=\S)(?:\*++|_++|~~)(?!\w) | (?<!\d)\*\*+
    )
    """,
    re.VERBOSE,
)


def plain_line(line: str) -> str:
    """What a reader would see of one line."""
    line = _LINE_START.sub("", line, count=1)
    if _RULE.fullmatch(line):
        return ""
    if line.lstrip().startswith("|"):
        line = " · ".join(filter(str.strip, line.split("|")))
    return " ".join(_INLINE.sub(_shown, line).split())


def _shown(mark: re.Match[str]) -> str:
    return mark["escaped"] or mark["code"] or mark["address"] or unescape(mark["entity"] or "")

"""The one sentence splitter."""

import re
from collections.abc import Iterator

# Their full stop ends no sentence, and nor does that of an initial.
ABBREVIATIONS = ("inc", "corp", "co", "ltd", "dept", "vs", "mt", "mr", "mrs", "ms", "dr", "st")
_NOT_ABBREVIATED = "".join(rf"(?<!(?<![\w'’]){word}\.)" for word in (*ABBREVIATIONS, "[a-z]"))
_END = re.compile(rf"""[.!?…\n](?:(?<=\n)|["'”’)]*(?=\s){_NOT_ABBREVIATED})|\Z""", re.IGNORECASE)


def sentences(text: str) -> Iterator[tuple[str, int]]:
    """Each sentence without the space around it, and its offset. A line break always ends one."""
    start = 0
    for end in _END.finditer(text):
        part = text[start : end.end()].lstrip()
        if part:
            yield part.rstrip(), end.end() - len(part)
        start = end.end()

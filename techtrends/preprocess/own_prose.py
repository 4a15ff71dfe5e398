"""What a comment's writer wrote, as opposed to quoted or pasted, and where it stands."""

import re
from collections.abc import Iterator

# Some archives lost their paragraph breaks: "It works.But not for long.> A quotation".
_LOST_BREAK = re.compile(
    r"(?=[-*•>A-Z\[h\d])(?:"  # Only a short cut.
    r"""(?:(?<=[a-z\d)\]%"”][.!?:…])|(?<=[A-Z.]{2}[.!?])|(?<=[.!?]["”)]))"""
    r"(?=[A-Z][a-z]|[AI][ ,'’]|[A-Z]{2,},? [a-z]|[-*•] )"
    r"|(?<=[.!?])(?=(?:\[\d+\]:? ?)?https?://)"
    r"|(?<=[a-z)][.!?:])(?=\d\d?[.)] [A-Z])"
    r"|(?<=[^\s=<>-])(?=>+ ?[^\W\d])|(?<=[.!?:] )(?=>))"
)
_CODE = ("  ", "\t")
_QUOTATION = (">", "|", "»")


def own_paragraphs(text: str) -> Iterator[tuple[str, int]]:
    """Each one that is neither a quotation nor code, and its offset."""
    is_fenced, offset = False, 0
    for line in text.split("\n"):
        is_fenced ^= line.count("```") % 2 == 1
        if not (is_fenced or line.startswith(_CODE) or "```" in line):
            start = offset
            for piece in _LOST_BREAK.split(line):
                if (paragraph := piece.strip()) and not paragraph.startswith(_QUOTATION):
                    yield paragraph, start + piece.index(paragraph)
                start += len(piece)
        offset += len(line) + 1

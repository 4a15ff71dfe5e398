"""The sentences that a comment's writer wrote, as opposed to quoted or pasted."""

import re
from collections.abc import Iterator

from techtrends.preprocess.sentences import sentences

# Some archives lost their paragraph breaks: "It works.But not for long.> A quotation".
_LOST_BREAK = re.compile(
    r"""(?:(?<=[a-z\d)%"”][.!?:…])|(?<=[A-Z.]{2}[.!?])|(?<=[.!?]["”)]))"""
    r"(?=[A-Z][a-z]|[AI][ '’]|[A-Z]{2,} [a-z]|[-*•] )"
    r"|(?<=[^\s=<>-])(?=>+ ?[^\W\d])|(?<=[.!?:] )(?=>)"
)
_CODE = ("  ", "\t")
_QUOTATION = (">", "|", "»")


def own_paragraphs(text: str) -> Iterator[str]:
    is_fenced = False
    for line in text.split("\n"):
        is_fenced ^= line.count("```") % 2 == 1
        if not (is_fenced or line.startswith(_CODE)):
            paragraphs = map(str.strip, _LOST_BREAK.split(line))
            yield from (each for each in paragraphs if each and not each.startswith(_QUOTATION))


def own_sentences(text: str) -> Iterator[tuple[str, str]]:
    """Each with the one that follows it. Those that begin inside quotation marks are left out."""
    found = []
    for paragraph in own_paragraphs(text):
        marks, counted = 0, 0
        for sentence, offset in sentences(paragraph):
            marks += quotation_marks(paragraph[counted:offset])
            counted = offset
            if marks % 2 == 0:
                found.append(sentence)
    return zip(found, [*found[1:], ""], strict=False)


def quotation_marks(text: str) -> int:
    return sum(map(text.count, '"“”'))

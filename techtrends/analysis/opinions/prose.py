"""The sentences of a comment that can be quoted as its writer's own."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from techtrends.preprocess.own_prose import own_paragraphs
from techtrends.preprocess.sentences import sentences


class OwnSentence(NamedTuple):
    text: str
    # What comes next in its paragraph, with the space before it, or else the next paragraph.
    sequel: str
    ends_paragraph: bool


def own_sentences(text: str, is_wanted: Callable[[str], object]) -> Iterator[OwnSentence]:
    """Those that are wanted, unless they begin inside quotation marks."""
    paragraphs = [paragraph for paragraph, _ in own_paragraphs(text)]
    for paragraph, following in zip_longest(paragraphs, paragraphs[1:], fillvalue=""):
        if not is_wanted(paragraph):
            continue
        found, marks = list(sentences(paragraph)), 0
        for (sentence, start), after in zip_longest(found, found[1:]):
            if marks % 2 == 0 and is_wanted(sentence):
                end = start + len(sentence)
                sequel = paragraph[end : after[1] + len(after[0])] if after else following
                yield OwnSentence(sentence, sequel, ends_paragraph=not after)
            marks += quotation_marks(sentence)


def quotation_marks(text: str) -> int:
    return sum(map(text.count, '"“”'))

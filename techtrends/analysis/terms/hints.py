"""Better queries to offer beside the results of the one that was typed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from techtrends.analysis.terms.correction import correct
from techtrends.analysis.terms.lexicon import Lexicon
from techtrends.analysis.topics.tagger import Topics
from techtrends.preprocess.tokens import fold, tokens

_PIECE = re.compile(r"""-?(?:\w+:)?["“”„][^"“”„]*["“”„]|[^\s(),;"“”„]+""")
_LETTERS = re.compile(r"""(?<![^\s(,;"“”„])[^\W\d_]+(?![^\s"“”„?!])""")
_MOST_WORDS_CHECKED = 12


@dataclass
class TopicPointer:
    id: str
    name: str
    word: str
    # The query with the topic in the word's place.
    query: str


def _wanted_pieces(query: str) -> Iterator[re.Match[str]]:
    """The words and quoted phrases, without fields and exclusions."""
    for piece in _PIECE.finditer(query):
        if ":" not in piece[0] and not piece[0].startswith("-") and piece[0] not in ("OR", "AND"):
            yield piece


def topic_pointer(query: str, topics: Topics) -> TopicPointer | None:
    """For the first bare word that names a topic in only one of its senses."""
    words = tuple(tokens(query))
    meant = {name.topic.id for name in topics.names_in(words)}
    for piece in _wanted_pieces(query):
        topic = topics.ambiguous(piece[0])
        if topic and topic.id in meant:
            pointed = f"{query[: piece.start()]}topic:{topic.id}{query[piece.end() :]}"
            return TopicPointer(topic.id, topic.name, piece[0], pointed)
    return None


def corrected(query: str, lexicon: Lexicon, is_in_text: Callable[[str], bool]) -> str | None:
    """The query with its misspelt words mended, or None if it has none.

    A word that is in no title is still right if `is_in_text` finds it in pages.
    """
    words = (
        word
        for piece in _wanted_pieces(query)
        for word in _LETTERS.finditer(piece.string, piece.start(), piece.end())
    )
    mended = query
    for word in reversed(list(islice(words, _MOST_WORDS_CHECKED))):
        better = correct(fold(word[0]), lexicon)
        if better and not is_in_text(fold(word[0])):
            mended = mended[: word.start()] + better + mended[word.end() :]
    return None if mended == query else mended

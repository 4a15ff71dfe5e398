"""What a person means by the text in a search box: queries whose words name topics."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from techtrends.analysis.topics.tagger import TopicName, Topics
from techtrends.index.addresses import link_in
from techtrends.index.query import (
    QUOTES,
    And,
    Field,
    Node,
    Or,
    Phrase,
    Word,
    is_link,
    parse,
    replaced,
    required_parts,
    terms,
    wanted,
)
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import STOP_WORDS

_BETWEEN_QUERIES = re.compile(r"(?<!\d),|,(?!\d{3})|(?<=\s)(?:vs\.?|versus)(?=\s)", re.IGNORECASE)
# In capitals these are operators.
_BEFORE_THE_LAST = re.compile(r"(?<!\S)(?:and|or|&)(?=\s)")
_LONGEST_NAME = 3
# Names hold some stop words, as in "Internet of things"; the others make a sentence.
_OF_SENTENCES = STOP_WORDS - {"a", "an", "the", "of", "on", "in", "at", "for", "and", "with"}


@dataclass
class TopicWord:
    """A word, or several, that was read as a topic."""

    id: str
    name: str
    word: str


@dataclass
class TopicPointer(TopicWord):
    # The query with the topic in the word's place.
    query: str


@dataclass
class InterpretedQuery:
    typed: str
    query: str
    topics: list[TopicWord]
    # The way back: with those words in quotes, where they are never read as topics.
    literal: str
    # Without any, as in `topic:go -site:x.com`, there is nothing to match by meaning or rank by.
    has_words: bool = field(init=False)

    def __post_init__(self) -> None:
        self.has_words = has_words(parse(self.query))


def has_words(node: Node) -> bool:
    return not all(isinstance(term, Field) for term in wanted(node))


def split(text: str, topics: Topics) -> list[str]:
    """`rust vs go, zig and C` is four queries; a link, or a sentence with a comma, is one."""
    if link_in(text):
        return [text.strip()]
    pieces = _cut(text.rstrip(", "), _BETWEEN_QUERIES, topics)
    if len(pieces) > 1:
        pieces[-1:] = _cut(pieces[-1], _BEFORE_THE_LAST, topics)
    pieces = [piece.strip() for piece in pieces if piece.strip()]
    is_list = pieces and not any(is_sentence(piece, parse(piece)) for piece in pieces)
    return pieces if is_list else [text.strip()]


def _cut(text: str, separator: re.Pattern[str], topics: Topics) -> list[str]:
    """Never inside quotes, parentheses, a link or a name such as VS Code."""
    quoted = [term for term in terms(parse(text)) if text[term.end - 1] in QUOTES or is_link(term)]
    pieces, start = [], 0
    for found in separator.finditer(text):
        piece = text[start : found.start()]
        is_quoted = any(term.start < found.start() < term.end - 1 for term in quoted)
        pair = tokens(" ".join([found[0], *text[found.end() :].split(None, 1)[:1]]))[:2]
        is_name = found[0].isalpha() and topics.resolve(" ".join(pair))
        if not (is_quoted or is_name) and piece.count("(") <= piece.count(")"):
            pieces.append(piece)
            start = found.end()
    return [*pieces, text[start:]]


def is_sentence(text: str, node: Node) -> bool:
    words = _side_by_side(node)
    # US and IT are no stop words.
    plain = [w for w in words if isinstance(w, Word) and not _is_acronym(text[w.start : w.end])]
    return len(words) > _LONGEST_NAME or (
        len(words) > 1 and any(" ".join(word.tokens) in _OF_SENTENCES for word in plain)
    )


def _is_acronym(word: str) -> bool:
    return len(word) > 1 and word.isupper()


def _side_by_side(node: Node) -> list[Word | Phrase]:
    words = [part for part in required_parts(node) if isinstance(part, Word | Phrase)]
    return [word for word in words if not (isinstance(word, Phrase) and word.in_title)]


def interpret(texts: Sequence[str], topics: Topics, by_meaning: bool) -> list[InterpretedQuery]:
    """By meaning only a sense is chosen: similarity is measured from the words that remain."""
    typed = dict.fromkeys(piece for text in texts for piece in split(text, topics))
    queries = [_with_topics(piece, topics, only_senses=by_meaning) for piece in typed]
    # Whoever compares k8s with kubernetes is comparing the words.
    times = Counter(each.query for each in queries)
    return [
        each if times[each.query] == 1 else InterpretedQuery(each.typed, each.typed, [], each.typed)
        for each in queries
    ]


def topic_pointer(text: str, topics: Topics) -> TopicPointer | None:
    """For the first word that names a topic in only one of its senses."""
    for start, end, name in _names(text, parse(text), topics):
        if name.is_ambiguous:
            pointed = replaced(text, [(start, end, f"topic:{name.topic.id}")])
            return TopicPointer(name.topic.id, name.topic.name, text[start:end], pointed)
    return None


def _with_topics(text: str, topics: Topics, only_senses: bool) -> InterpretedQuery:
    found = [
        (start, end, name.topic)
        for start, end, name in _names(text, parse(text), topics)
        if name.is_ambiguous or not only_senses
    ]
    return InterpretedQuery(
        text,
        replaced(text, [(start, end, f"topic:{topic.id}") for start, end, topic in found]),
        [TopicWord(topic.id, topic.name, text[start:end]) for start, end, topic in found],
        replaced(text, [(start, end, f'"{text[start:end]}"') for start, end, _ in found]),
    )


def _names(text: str, node: Node, topics: Topics) -> Iterator[tuple[int, int, TopicName]]:
    """Where wanted, unquoted words name a topic. A word in a sentence is a word."""
    if is_sentence(text, node):
        return
    yield from _names_among(text, _side_by_side(node), topics)
    for part in node.parts if isinstance(node, And | Or) else ():
        if isinstance(node, Or) or isinstance(part, Or):
            yield from _names(text, part, topics)


def _names_among(
    text: str, words: list[Word | Phrase], topics: Topics
) -> Iterator[tuple[int, int, TopicName]]:
    """The longest name comes first, and its neighbours may speak against its sense."""
    named = topics.names_in(tuple(token for word in words for token in word.tokens))
    context = " ".join(text[word.start : word.end] for word in words)
    taken: set[int] = set()
    for length in range(len(words), 0, -1):
        for first in range(len(words) - length + 1):
            run, places = words[first : first + length], range(first, first + length)
            start, end = run[0].start, run[-1].end
            # Nothing else may stand between the words, nor a quote at either end.
            is_bare = len(text[start:end].split()) == length and not any(
                quote in text[max(start - 1, 0) : end + 1] for quote in QUOTES
            )
            spelt = tuple(token for word in run for token in word.tokens)
            names = [name for name in named if name.words == spelt]
            if not (is_bare and names and taken.isdisjoint(places)):
                continue
            taken.update(places)
            name = min(names, key=lambda each: each.topic.id != topics.resolve(text[start:end]))
            is_meant = not name.is_ambiguous or length == len(words) or name.is_meant(context, None)
            if is_meant and name.spelling not in name.topic.parts:
                yield start, end, name

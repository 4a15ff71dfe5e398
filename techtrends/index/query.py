"""The query language: words, "phrases", OR, -exclusions, parentheses and field:value.

OR binds tighter than the space between words. Stray punctuation is text, never an error.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from techtrends.errors import BadParameter
from techtrends.index.fields import FIELDS
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import STOP_WORDS

LONGEST_QUERY = 4000
DEEPEST_NESTING = 50
QUOTES = '"“”„'


@dataclass(frozen=True, kw_only=True)
class Placed:
    """Where a term stands in the text: with its quotes, and without its minus."""

    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Word(Placed):
    """What was typed between spaces; GPT-4 is one word of two tokens."""

    tokens: tuple[str, ...]


@dataclass(frozen=True)
class Phrase(Placed):
    tokens: tuple[str, ...]
    in_title: bool = False


@dataclass(frozen=True)
class Field(Placed):
    name: str
    value: str


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class And:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Node", ...]


Term = Word | Phrase | Field
Node = Term | Not | And | Or
NOTHING = Or(())
EVERYTHING = And(())

_PIECE = re.compile(
    rf"""
    (?P<minus>(?<![^\s(])-(?=[\w({QUOTES}]|\.\w))?
    (?:
        (?P<open>\() | (?P<close>\))
      | (?P<field>{"|".join(FIELDS)}):
        (?:[{QUOTES}](?P<quoted>[^{QUOTES}]+)[{QUOTES}] | (?P<value>[^\s(){QUOTES}]+))
      | [{QUOTES}](?P<phrase>[^{QUOTES}]*)[{QUOTES}]
      | [{QUOTES}]?(?P<word>[^\s(),;{QUOTES}]+(?:(?<=\d),\d[^\s(),;{QUOTES}]*)*)
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)


class _Group:
    """The terms read so far inside one pair of parentheses."""

    def __init__(self, negated: bool = False) -> None:
        self.negated = negated
        self.alternatives: list[list[Node]] = []
        self.operator: str | None = None
        self.depth = 0

    def add(self, node: Node) -> None:
        if self.operator == "OR":
            self.alternatives[-1].append(node)
        else:
            self.alternatives.append([node])
        self.operator = None

    def close(self) -> Node | None:
        parts = [_joined(Or, choice) for choice in self.alternatives]
        if not parts:
            return None
        node = _joined(And, parts)
        return _negated(node) if self.negated else node


def _joined(kind: type[And] | type[Or], parts: list[Node]) -> Node:
    flat = [inner for part in parts for inner in (part.parts if isinstance(part, kind) else [part])]
    return flat[0] if len(flat) == 1 else kind(tuple(flat))


def _negated(node: Node) -> Node:
    return node.part if isinstance(node, Not) else Not(node)


def _leaf(piece: re.Match[str]) -> Node | None:
    start, end = piece.start() + bool(piece["minus"]), piece.end()
    if piece["field"]:
        value = piece["quoted"] or piece["value"].rstrip(",;")
        return Field(piece["field"].lower(), value.strip(), start=start, end=end)
    if piece["word"]:
        term: Word | Phrase = Word(tuple(tokens(piece["word"])), start=piece.start("word"), end=end)
    else:
        term = Phrase(tuple(tokens(piece["phrase"])), start=start, end=end)
    return term if term.tokens else None


def parse(text: str) -> Node:
    if len(text) > LONGEST_QUERY:
        raise BadParameter("query", f"longer than {LONGEST_QUERY:,} characters.")
    groups = [_Group()]
    for piece in _PIECE.finditer(text.encode(errors="replace").decode()):
        group = groups[-1]
        if piece["open"]:
            groups.append(_Group(negated=bool(piece["minus"])))
        elif piece["close"]:
            if len(groups) > 1:
                _close_innermost(groups)
        elif piece[0] in ("OR", "AND") and group.alternatives:
            group.operator = piece[0]
        elif leaf := _leaf(piece):
            group.add(Not(leaf) if piece["minus"] else leaf)
    while len(groups) > 1:
        _close_innermost(groups)
    return groups[0].close() or NOTHING


def _close_innermost(groups: list[_Group]) -> None:
    inner = groups.pop()
    # Parentheses around a single term add no depth.
    depth = inner.depth + (sum(map(len, inner.alternatives)) > 1)
    if depth > DEEPEST_NESTING:
        raise BadParameter("query", f"nested more than {DEEPEST_NESTING} deep.")
    if node := inner.close():
        groups[-1].add(node)
        groups[-1].depth = max(groups[-1].depth, depth)


def terms(node: Node, excluded_too: bool = True) -> Iterator[Term]:
    """In the order of the text."""
    if isinstance(node, And | Or):
        for part in node.parts:
            yield from terms(part, excluded_too)
    elif not isinstance(node, Not):
        yield node
    elif excluded_too:
        yield from terms(node.part)


def wanted(node: Node) -> Iterator[Term]:
    return terms(node, excluded_too=False)


def wanted_tokens(node: Node) -> list[str]:
    return [token for term in wanted(node) if not isinstance(term, Field) for token in term.tokens]


def subject_words(text: str) -> list[str]:
    """What a query is about: its wanted words and its fields' values, without stop words."""
    found = (tokens(t.value) if isinstance(t, Field) else t.tokens for t in wanted(parse(text)))
    return list(dict.fromkeys(word for words in found for word in words if word not in STOP_WORDS))


def size(node: Node) -> int:
    """How many tokens and fields must be looked up."""
    return sum(1 if isinstance(term, Field) else len(term.tokens) for term in terms(node))


def with_values(node: Node, value_of: Callable[[Field], str]) -> Node:
    """The same tree, with another value in each field."""
    match node:
        case Field(name):
            return Field(name, value_of(node), start=node.start, end=node.end)
        case Not(part):
            return Not(with_values(part, value_of))
        case And(parts) | Or(parts):
            return type(node)(tuple(with_values(part, value_of) for part in parts))
    return node


def replaced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """With other text from each start to its end."""
    for start, end, other in sorted(changes, reverse=True):
        text = text[:start] + other + text[end:]
    return text

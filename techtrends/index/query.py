"""The query language: words, "phrases", OR, -exclusions, parentheses, field:value and links.

OR binds tighter than the space between words. Stray punctuation is text, never an error.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from techtrends.errors import BadParameter
from techtrends.index import operators
from techtrends.index.addresses import link_in
from techtrends.index.fields import FIELDS
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import STOP_WORDS

LONGEST_QUERY = 4000
DEEPEST_NESTING = 50
QUOTES = '"“”„'
_BEFORE_A_PLAIN_NOT = STOP_WORDS - {"and", "or", "but", "not"}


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
    """One of `FIELDS`, a day that posts lie after or before, or a link."""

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

# An address may hold commas, and parentheses in pairs.
_ADDRESS = rf"(?:[^\s()<>{QUOTES}]|\([^\s()]*\))+(?<![,;])"
_PIECE = re.compile(
    rf"""
    (?P<minus>(?<![^\s(])-(?=[\w({QUOTES}]|\.\w))?
    (?:
        (?P<open>\() | (?P<close>\))
      | (?P<when>{"|".join(operators.DATE_NAMES)}):
        [{QUOTES}]?(?P<day>{operators.DATE})[{QUOTES}]?(?![^\s(),;])
      | (?:url:|link:|<|(?=https?://))(?P<link>(?<=:){_ADDRESS}|https?://{_ADDRESS})>?
      | (?P<field>{"|".join(operators.NAMES)}):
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
        self.negates_next = False
        self.depth = 0

    def add(self, node: Node) -> None:
        node = _negated(node) if self.negates_next else node
        if self.operator == "OR":
            self.alternatives[-1].append(node)
        else:
            self.alternatives.append([node])
        self.operator, self.negates_next = None, False

    def close(self) -> Node | None:
        parts = [_joined(Or, choice) for choice in self.alternatives]
        if not parts:
            return None
        node = _joined(And, parts)
        return _negated(node) if self.negated else node


def required_parts(node: Node) -> tuple[Node, ...]:
    """Those that a match must meet, each of them."""
    return node.parts if isinstance(node, And) else (node,)


def _joined(kind: type[And] | type[Or], parts: list[Node]) -> Node:
    flat = [inner for part in parts for inner in (part.parts if isinstance(part, kind) else [part])]
    return flat[0] if len(flat) == 1 else kind(tuple(flat))


def _negated(node: Node) -> Node:
    return node.part if isinstance(node, Not) else Not(node)


def _leaf(piece: re.Match[str]) -> Node | None:
    start, end = piece.start() + bool(piece["minus"]), piece.end()
    if when := (piece["when"] or "").lower():
        if day := operators.turning_day(when, piece["day"]):
            return Field(operators.DATE_NAMES[when], day, start=start, end=end)
        return Word(tuple(tokens(piece[0])), start=start, end=end)
    if link := piece["link"] or (link_in(piece["word"] or "") and piece["word"]):
        return Field(operators.URL, link, start=start, end=end)
    term: Word | Phrase
    if piece["field"]:
        name = operators.NAMES[piece["field"].lower()]
        value = piece["quoted"] or piece["value"].rstrip(",;")
        if name != operators.TITLE:
            return Field(name, value.strip(), start=start, end=end)
        start = piece.end("field") + 1
        term = Phrase(tuple(tokens(value)), in_title=True, start=start, end=end)
    elif piece["word"]:
        term = Word(tuple(tokens(piece["word"])), start=piece.start("word"), end=end)
    else:
        term = Phrase(tuple(tokens(piece["phrase"])), start=start, end=end)
    return term if term.tokens else None


# Interpreting and resolving a query each ask for its tree several times.
@lru_cache(32)
def parse(text: str) -> Node:
    if len(text) > LONGEST_QUERY:
        raise BadParameter("query", f"longer than {LONGEST_QUERY:,} characters.")
    if link_in(text) and text.isprintable() and text[0].isalnum():
        return Field(operators.URL, text.strip(), end=len(text))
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
        elif piece[0] == "NOT" and _is_operator(piece):
            group.negates_next = not group.negates_next
        elif leaf := _leaf(piece):
            group.add(Not(leaf) if piece["minus"] else leaf)
    while len(groups) > 1:
        _close_innermost(groups)
    return groups[0].close() or NOTHING


def _is_operator(negation: re.Match[str]) -> bool:
    """In "why you should NOT use it" and "DO NOT TRACK" it is a word."""
    before, after = negation.string[: negation.start()].split(), negation.string[negation.end() :]
    return bool(after.strip(" )")) and not (before and before[-1].lower() in _BEFORE_A_PLAIN_NOT)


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


def is_link(node: Node) -> bool:
    return isinstance(node, Field) and node.name == operators.URL


def subject_words(text: str) -> list[str]:
    """What a query is about: its wanted words and its fields' values, without stop words."""
    subjects = (t for t in wanted(parse(text)) if not isinstance(t, Field) or t.name in FIELDS)
    found = (tokens(t.value) if isinstance(t, Field) else t.tokens for t in subjects)
    return list(dict.fromkeys(word for words in found for word in words if word not in STOP_WORDS))


def size(node: Node) -> int:
    """How many tokens and fields must be looked up."""
    return sum(1 if isinstance(term, Field) else len(term.tokens) for term in terms(node))


def with_fields(node: Node, other: Callable[[Field], Node]) -> Node:
    """The same tree, with something else in each field's place."""
    match node:
        case Field():
            return other(node)
        case Not(part):
            return Not(with_fields(part, other))
        case And(parts) | Or(parts):
            return type(node)(tuple(with_fields(part, other) for part in parts))
    return node


def replaced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """With other text from each start to its end."""
    for start, end, other in sorted(changes, reverse=True):
        text = text[:start] + other + text[end:]
    return text

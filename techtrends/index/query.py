"""The query language: words, "phrases", OR, -exclusions, parentheses and field:value.

OR binds tighter than the space between words. Stray punctuation is text, never an error.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from techtrends.errors import InvalidInput
from techtrends.preprocess.tokens import tokens

LONGEST_QUERY = 4000
DEEPEST_NESTING = 50
FIELDS = ("site", "source", "channel", "topic", "company", "event")


@dataclass(frozen=True)
class Word:
    """What was typed between spaces; GPT-4 is one word of two tokens."""

    tokens: tuple[str, ...]


@dataclass(frozen=True)
class Phrase:
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class Field:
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


Node = Word | Phrase | Field | Not | And | Or
NOTHING = Or(())
EVERYTHING = And(())

_QUOTES = '"“”„'
_PIECE = re.compile(
    rf"""
    (?P<minus>(?<![^\s(])-(?=[\w({_QUOTES}]|\.\w))?
    (?:
        (?P<open>\() | (?P<close>\))
      | (?P<field>{"|".join(FIELDS)}):
        (?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]+)[{_QUOTES}] | (?P<value>[^\s(){_QUOTES}]+))
      | [{_QUOTES}](?P<phrase>[^{_QUOTES}]*)[{_QUOTES}]
      | [{_QUOTES}]?(?P<word>[^\s(),;{_QUOTES}]+(?:(?<=\d),\d[^\s(),;{_QUOTES}]*)*)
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
    if piece["field"]:
        value = piece["quoted"] or piece["value"].rstrip(",;")
        return Field(piece["field"].lower(), value.strip())
    kind = Word if piece["word"] else Phrase
    found = tuple(tokens(piece["word"] or piece["phrase"]))
    return kind(found) if found else None


def parse(text: str) -> Node:
    if len(text) > LONGEST_QUERY:
        raise InvalidInput(f"Bad parameter 'query': longer than {LONGEST_QUERY:,} characters.")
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
        raise InvalidInput(f"Bad parameter 'query': nested more than {DEEPEST_NESTING} deep.")
    if node := inner.close():
        groups[-1].add(node)
        groups[-1].depth = max(groups[-1].depth, depth)


def wanted(node: Node) -> Iterator[Word | Phrase | Field]:
    """The terms that are asked for, as opposed to excluded."""
    if isinstance(node, And | Or):
        for part in node.parts:
            yield from wanted(part)
    elif not isinstance(node, Not):
        yield node


def size(node: Node) -> int:
    """How many tokens and fields must be looked up, the excluded ones too."""
    if isinstance(node, And | Or):
        return sum(map(size, node.parts))
    if isinstance(node, Not):
        return size(node.part)
    return 1 if isinstance(node, Field) else len(node.tokens)


def wanted_tokens(node: Node) -> list[str]:
    return [token for term in wanted(node) if not isinstance(term, Field) for token in term.tokens]

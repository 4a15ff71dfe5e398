"""Turning a parsed query into tantivy queries."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from tantivy import FieldType, Occur, Query

from techtrends.index import inverted, operators
from techtrends.index.inverted import SCHEMA
from techtrends.index.query import And, Field, Node, Not, Or, Phrase, Term, Word, wanted
from techtrends.index.query_dates import days_of
from techtrends.preprocess.tokens import is_unspaced

# One pass of a longer query can take seconds, and a pass can't be paused.
LONG_QUERY = 100


def all_of(queries: Iterable[Query | None], none_of: Iterable[Query] = ()) -> Query:
    """None stands for no condition."""
    required = [query for query in queries if query is not None] or [Query.all_query()]
    clauses = [(Occur.Must, q) for q in required] + [(Occur.MustNot, q) for q in none_of]
    return required[0] if len(clauses) == 1 else Query.boolean_query(clauses)


def any_of(queries: Sequence[Query]) -> Query:
    if len(queries) <= 1:
        return queries[0] if queries else Query.empty_query()
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def among(ids: np.ndarray) -> Query:
    return Query.term_set_query(SCHEMA, "id", ids.tolist()) if len(ids) else Query.empty_query()


def between(field: str, low: int | None, high: int | None) -> Query | None:
    if low is None and high is None:
        return None
    return Query.range_query(SCHEMA, field, FieldType.Integer, low, high)


def tagged(tag: str, field: str = inverted.TITLE_TAGS) -> Query:
    return Query.term_query(SCHEMA, field, tag, "basic")


def scored(matching: Query, scoring: Query) -> Query:
    """The posts of `matching`, with the scores of `scoring`."""
    silent = Query.const_score_query(matching, 1e-6)
    return Query.boolean_query([(Occur.Must, silent), (Occur.Should, scoring)])


def holds_together(word: Word) -> bool:
    """GPT-4, USB-C and 東京 mean nothing in pieces; "memory-safe" does."""
    return len(word.tokens) > 1 and any(
        len(token) == 1 or is_unspaced(token) or not token.isalpha() for token in word.tokens
    )


def _companies(node: Node) -> tuple[str, ...]:
    parts = node.parts if isinstance(node, Or) else (node,)
    ids = tuple(part.value for part in parts if isinstance(part, Field) and part.name == "company")
    return ids if len(ids) == len(parts) else ()


def bind_events(node: Node, companies: tuple[str, ...] = ()) -> Node:
    """Beside `company:x`, `event:fraud` means fraud that is about X."""
    match node:
        case And(parts):
            named = tuple(company for part in parts for company in _companies(part))
            return And(tuple(bind_events(part, named or companies) for part in parts))
        case Or(parts):
            return Or(tuple(bind_events(part, companies) for part in parts))
        case Not(part):
            return Not(bind_events(part, companies))
        case Field("event", name) if companies:
            return Or(tuple(Field("event", f"{name}@{company}") for company in companies))
    return node


class Logic(ABC):
    """AND, OR and NOT, which mean the same on every shelf."""

    @abstractmethod
    def term(self, term: Term) -> Query: ...

    def exact(self, node: Node) -> Query:
        """Every word as typed."""
        match node:
            case Not(part):
                return all_of([], [self.exact(part)])
            case Or(parts):
                return any_of([self.exact(part) for part in parts])
            case And(parts):
                return all_of(
                    (self.exact(part) for part in parts if not isinstance(part, Not)),
                    (self.exact(part.part) for part in parts if isinstance(part, Not)),
                )
        return self.term(node)


@dataclass(frozen=True)
class Compiler(Logic):
    titles_only: bool

    def term(self, term: Term) -> Query:
        match term:
            case Phrase(tokens, in_title=True):
                return Compiler(titles_only=True).exact(Phrase(tokens))
            case Field(operators.URL, post_ids):
                return among(np.array(post_ids.split(), int))
            case Field(operators.AFTER | operators.BEFORE):
                return all_of([between("day", *days_of(term))])
            case Word(tokens) | Phrase(tokens):
                return self._as_typed(tokens)
            case Field(name, value):
                fields = [inverted.TITLE_TAGS] + [inverted.TEXT_TAGS] * (not self.titles_only)
                return any_of([tagged(f"{name}:{value}", field) for field in fields])

    def binding(self, node: Node) -> Query | None:
        """What holds in every mode: phrases, exclusions and fields. None if there are none."""
        if isinstance(node, Word):
            return None
        if not isinstance(node, And | Or):
            return self.exact(node)
        found = [query for part in node.parts if (query := self.binding(part)) is not None]
        if isinstance(node, Or):
            return any_of(found) if len(found) == len(node.parts) else None
        return all_of(found) if found else None

    def any_word(self, node: Node) -> Query:
        """Any of the wanted words and phrases, as typed."""
        return any_of([self.exact(term) for term in wanted(node) if not isinstance(term, Field)])

    def _as_typed(self, tokens: tuple[str, ...]) -> Query:
        fields = [inverted.TITLE] + [inverted.TEXT] * (not self.titles_only)
        if len(tokens) == 1:
            return any_of([Query.term_query(SCHEMA, field, tokens[0], "freq") for field in fields])
        return any_of([Query.phrase_query(SCHEMA, field, list(tokens)) for field in fields])

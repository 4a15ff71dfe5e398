"""Turning a parsed query into tantivy queries."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from tantivy import FieldType, Occur, Query

from techtrends.index import inverted, operators
from techtrends.index.inverted import SCHEMA
from techtrends.index.query import And, Field, Node, Not, Or, Phrase, Term, Word, wanted
from techtrends.index.query_dates import days_of
from techtrends.preprocess.tokens import is_unspaced
from techtrends.preprocess.words import base_forms

# What the title adds to a match anywhere in the post, shared out among the query's words: a short
# query names a subject, as titles do, while a long one describes what the text should say.
_TITLE_BONUS = 1.0
_PHRASE_BONUS = 0.5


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


@dataclass(frozen=True)
class Compiler:
    titles_only: bool
    # Take words as typed, with no base forms and no stop words dropped.
    raw: bool = False

    def exact(self, node: Node) -> Query:
        """Every word as typed."""
        match node:
            case Phrase(tokens, in_title=True):
                return Compiler(titles_only=True).exact(Phrase(tokens))
            case Field(operators.URL, post_ids):
                return among(np.array(post_ids.split(), int))
            case Field(operators.AFTER | operators.BEFORE):
                return all_of([between("day", *days_of(node))])
            case Word(tokens) | Phrase(tokens):
                return self._as_typed(tokens)
            case Field(name, value):
                fields = [inverted.TITLE_TAGS] + [inverted.TEXT_TAGS] * (not self.titles_only)
                return any_of([tagged(f"{name}:{value}", field) for field in fields])
            case Not(part):
                return all_of([], [self.exact(part)])
            case Or(parts):
                return any_of([self.exact(part) for part in parts])
            case And(parts):
                return all_of(
                    (self.exact(part) for part in parts if not isinstance(part, Not)),
                    (self.exact(part.part) for part in parts if isinstance(part, Not)),
                )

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

    def loose(self, node: Node) -> Query:
        """What binds, and any of the words' base forms."""
        if isinstance(node, Word):
            return any_of([query for query, _ in self._clauses(node)] or [self.exact(node)])
        if isinstance(node, Or):
            return any_of([self.loose(part) for part in node.parts])
        if not isinstance(node, And):
            return self.exact(node)
        worded = [part for part in node.parts if any(self._clauses(t) for t in wanted(part))]
        if not worded:
            return self.exact(node)
        return all_of([self.binding(node), any_of([self.loose(part) for part in worded])])

    def scoring(self, node: Node) -> Query:
        """BM25 over the words' base forms, with the title weighted."""
        terms = Counter(wanted(node))
        bonus = _TITLE_BONUS / max(terms.total(), 1)
        clauses = [
            Query.boost_query(query, weight * times)
            for term, times in terms.items()
            for query, weight in self._clauses(term, bonus)
        ]
        return any_of(clauses or [self.exact(term) for term in terms])

    def weighted(self, weights: Mapping[str, float]) -> Query:
        """BM25 over base forms that each have a weight of their own."""
        return any_of(
            [
                Query.boost_query(query, boost * weight)
                for word, weight in weights.items()
                for query, boost in self._base_form(word, _TITLE_BONUS / len(weights))
            ]
        )

    def _clauses(self, term: Term, title_bonus: float = 0) -> list[tuple[Query, float]]:
        if isinstance(term, Field):
            return []
        if self.raw or (isinstance(term, Word) and holds_together(term)):
            return [(self._as_typed(term.tokens), 1)]
        clauses = [
            clause
            for word in base_forms(term.tokens)
            for clause in self._base_form(word, title_bonus)
        ]
        if len(term.tokens) > 1:
            clauses.append((self._as_typed(term.tokens), _PHRASE_BONUS))
        return clauses

    def _base_form(self, word: str, title_bonus: float) -> list[tuple[Query, float]]:
        in_title = Query.term_query(SCHEMA, inverted.TITLE_WORDS, word, "freq")
        if self.titles_only:
            return [(in_title, 1)]
        anywhere = Query.term_query(SCHEMA, inverted.WORDS, word, "freq")
        return [(anywhere, 1), (in_title, title_bonus)] if title_bonus else [(anywhere, 1)]

    def _as_typed(self, tokens: tuple[str, ...]) -> Query:
        fields = [inverted.TITLE] + [inverted.TEXT] * (not self.titles_only)
        if len(tokens) == 1:
            return any_of([Query.term_query(SCHEMA, field, tokens[0], "freq") for field in fields])
        return any_of([Query.phrase_query(SCHEMA, field, list(tokens)) for field in fields])

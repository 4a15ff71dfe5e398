"""Turning a parsed query into a tantivy query of comments."""

from collections.abc import Callable
from dataclasses import dataclass

from tantivy import FieldType, Query

from techtrends.errors import BadParameter
from techtrends.index import operators
from techtrends.index.comments import schema
from techtrends.index.comments.schema import SCHEMA, TEXT
from techtrends.index.compile import Logic, any_of
from techtrends.index.fields import COMMENT_FIELDS, JOB_FIELDS
from techtrends.index.fields.of_jobs import SalaryField
from techtrends.index.jobs.schema import JOB_SCHEMA, PAY
from techtrends.index.query import Field, Node, Phrase, Term, terms
from techtrends.index.query_dates import days_of
from techtrends.index.scope import Scope

# Not typed by people: it stands for what is asked of a comment's post. Its value lists thread keys.
THREADS = "threads"
_FIELDS = {*COMMENT_FIELDS, *JOB_FIELDS, THREADS, operators.AFTER, operators.BEFORE}


def check(node: Node, scope: Scope, noun: str) -> None:
    """Refuse what comments don't have, which would otherwise pass for a count of none."""
    for term in terms(node):
        if isinstance(term, Phrase) and term.in_title:
            raise BadParameter("query", f"{noun} have no title; leave out title:, or use in=title.")
        if isinstance(term, Field) and term.name not in _FIELDS:
            raise BadParameter("query", f"{term.name}: applies to posts, and not to {noun}.")
    if scope.min_votes is not None:
        raise BadParameter("min_votes", f"the votes of {noun} are not known.")
    if scope.with_text:
        raise BadParameter("has_text", f"it applies to posts, and not to {noun}.")


def from_sources(names: tuple[str, ...]) -> Query | None:
    return any_of([schema.tagged(f"source:{name}") for name in names]) if names else None


def unscored(query: Query) -> Query:
    return Query.const_score_query(query, 0)


@dataclass(frozen=True)
class CommentCompiler(Logic):
    # What to multiply the BM25 score of a word or phrase by.
    boost: Callable[[tuple[str, ...]], float] | None = None

    def term(self, term: Term) -> Query:
        if isinstance(term, Field):
            return unscored(_field(term))
        if len(term.tokens) == 1:
            query = Query.term_query(SCHEMA, TEXT, term.tokens[0], "freq")
        else:
            query = Query.phrase_query(SCHEMA, TEXT, list(term.tokens))
        return Query.boost_query(query, self.boost(term.tokens)) if self.boost else query


def _field(field: Field) -> Query:
    if field.name == THREADS:
        return schema.among(schema.THREAD, [*map(int, field.value.split())])
    if field.name == SalaryField.name:
        least, most = map(int, field.value.split())
        return Query.range_query(JOB_SCHEMA, PAY, FieldType.Integer, least, most)
    if field.name in COMMENT_FIELDS or field.name in JOB_FIELDS:
        return schema.tagged(f"{field.name}:{field.value}")
    return schema.on_days(*days_of(field))

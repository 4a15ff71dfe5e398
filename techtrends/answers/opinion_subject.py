"""Which part of a query is to be judged, and the names under which sentences may have it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from techtrends.answers.request import Desk
from techtrends.errors import BadParameter
from techtrends.index.interpreter import InterpretedQuery, interpret
from techtrends.index.query import (
    QUOTES,
    Field,
    Node,
    Phrase,
    Term,
    Word,
    parse,
    replaced,
    required_parts,
    wanted,
)
from techtrends.store import companies

_NAMING_FIELDS = ("topic", "company")


class OpinionSubject(NamedTuple):
    # What a reply calls it.
    label: str
    names: list[str]
    is_company: bool


def with_phrase(query: str) -> str:
    """Words side by side name one thing, as "borrow checker" and "Claude Code" do."""
    node = parse(query)
    words = [part for part in required_parts(node) if isinstance(part, Word)]
    if len(words) < 2 or any(map(_is_field, wanted(node))):
        return query
    start, end = words[0].start, words[-1].end
    run = query[start:end]
    is_plain = len(run.split()) == len(words) and not any(quote in run for quote in QUOTES)
    return replaced(query, [(start, end, f'"{run}"')]) if is_plain else query


def interpreted(desk: Desk, query: str) -> InterpretedQuery:
    meant, *others = interpret([query], desk.topics, by_meaning=False)
    if others:
        raise BadParameter("query", "it names several subjects; ask for one at a time.")
    as_phrase = with_phrase(query)
    is_one_name = len(meant.topics) == 1 and f'"{meant.topics[0].word}"' in as_phrase
    if as_phrase == query or is_one_name:
        return meant
    return InterpretedQuery(meant.typed, as_phrase, [], as_phrase)


def subject_of(desk: Desk, query: str, node: Node) -> OpinionSubject:
    """The first topic or company, or else the first word or phrase. The rest only narrows."""
    by_part = ([*filter(_can_name, wanted(part))] for part in required_parts(node))
    choices = [terms for terms in by_part if terms]
    if not choices:
        raise BadParameter("query", "it needs a subject: a word, a phrase, topic: or company:.")
    terms = min(choices, key=lambda terms: not any(map(_is_field, terms)))
    named = [list(_names(desk, query, term)) for term in terms]
    label = " or ".join(names[0] for names in named)
    is_company = all(isinstance(term, Field) and term.name == "company" for term in terms)
    return OpinionSubject(label, [*chain.from_iterable(named)], is_company)


def _is_field(term: Term) -> bool:
    return isinstance(term, Field) and term.name in _NAMING_FIELDS


def _can_name(term: Term) -> bool:
    return isinstance(term, Word | Phrase) or _is_field(term)


def _names(desk: Desk, query: str, term: Term) -> Iterator[str]:
    """The usual one first. Not a topic's parts: PostGIS may be slow where Postgres is not."""
    match term:
        case Field("topic", topic_id):
            topic = desk.topics.by_id[topic_id]
            names = topic.name, *topic.aliases, *topic.ambiguous
            yield from (name for name in names if name not in topic.parts)
        case Field(_, company_id):
            with desk.workspace.db.read() as connection:
                company = companies.by_ids(connection, [company_id]).get(company_id)
            yield from company.names if company else (company_id,)
        case _:
            if written := query[term.start : term.end].strip(f"{QUOTES}.,!?").lstrip():
                yield written
            yield " ".join(term.tokens)

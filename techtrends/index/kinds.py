"""Kinds of post that a way of collecting may take in or leave out as a whole."""

from typing import NamedTuple

from tantivy import Query

from techtrends.index.compile import Compiler, all_of, tagged
from techtrends.index.query import parse

_BY_TITLE = {
    "job advertisements": 'hiring (yc OR "is hiring")',
    "Ask HN posts": '"ask hn"',
    "Show HN posts": '"show hn"',
    "Launch HN posts": '"launch hn"',
}
KINDS = {name: Compiler(titles_only=True).exact(parse(text)) for name, text in _BY_TITLE.items()}
KINDS["text posts"] = tagged("kind:text")


def posts_of(kind: str, source: str) -> Query:
    return all_of([KINDS[kind], tagged(f"source:{source}")])


class KindTurn(NamedTuple):
    """The day on which a kind of post entered a source's data, or left it."""

    day: int
    source: str
    kind: str
    began: bool
    # The kind's share of the source's posts, on the side of that day that has it.
    share: float

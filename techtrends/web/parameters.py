"""The parameters that searches and charts share."""

from dataclasses import replace
from typing import Any

from apiflask import fields, validators

from techtrends.answers.reading import make_scope
from techtrends.answers.search import Listed
from techtrends.index.paging import CURSOR_PATTERN, Cursor
from techtrends.index.query import LONGEST_QUERY
from techtrends.index.scope import Scope
from techtrends.index.search import Reading
from techtrends.index.snapshot import Snapshot
from techtrends.web.api import LARGEST_ID, Window, describe, limit_field

QUERY_LENGTH = validators.Length(1, LONGEST_QUERY)
QUERY_HELP = (
    'Words, "phrases", OR, -word, parentheses, site:, source:, channel:, topic:, company:, event:.'
)
# A spreadsheet is wanted whole, so without `limit` it is one long page.
_CSV_ROWS = 10_000
# Counting by site takes as long as the rest of a search.
_USUAL_FACETS = ("source", "company", "event")
_FACETS = {None: _USUAL_FACETS, True: (*_USUAL_FACETS, "site"), False: ()}


def choice(options: list[str], text: str, default: str | None = None, **more: Any) -> fields.String:
    return fields.String(
        load_default=default, validate=validators.OneOf(options), metadata=describe(text), **more
    )


def cursor_field() -> fields.String:
    return fields.String(
        load_default=None,
        validate=validators.Regexp(CURSOR_PATTERN, error="Take it from a reply's 'next'."),
        metadata=describe("Where to go on; follow 'next' rather than making one."),
    )


class Filters(Window):
    source = fields.List(
        fields.String(validate=validators.Length(max=200)),
        load_default=list,
        validate=validators.Length(max=50),
        metadata=describe("Only these sources; repeat it or separate them with commas."),
    )
    min_votes = fields.Integer(
        load_default=None,
        validate=validators.Range(-LARGEST_ID, LARGEST_ID),
        metadata=describe("Only posts known to have this many votes."),
    )
    has_text = fields.Boolean(
        load_default=False, metadata=describe("Only posts with a body or a page's text.")
    )


class Matching(Filters):
    match = choice(["exact", "meaning"], "Whole words as typed, or base forms and neighbours.")
    within = choice(["title", "all"], "Where to look.", data_key="in")
    min = fields.Float(
        load_default=None,
        validate=validators.Range(-1, 1),
        metadata=describe("Least similarity (the LSI cosine). Implies match=meaning."),
    )
    preprocess = fields.Boolean(
        load_default=True, metadata=describe("false: no base forms and no stop words.")
    )


class Listing(Filters):
    sort = choice(["relevance", "date", "popularity"], "The order of the results.")
    group = choice(["story"], "One result per story.")
    limit = limit_field(default=None)
    cursor = cursor_field()
    facets = fields.Boolean(
        load_default=None,
        metadata=describe(
            "Matches are counted by source, company and event; true adds site, false drops all."
        ),
    )
    format = choice(["json", "csv", "atom"], "Atom defaults to exact matches, by date.", "json")


def scope_of(snapshot: Snapshot, given: dict[str, Any]) -> Scope:
    names = ("first", "last", "source", "min_votes", "has_text")
    return make_scope(snapshot, *(given[name] for name in names))


def reading_of(given: dict[str, Any], exact: bool, titles_only: bool) -> Reading:
    """`exact` and `titles_only` are the endpoint's defaults."""
    reading = Reading.of(given["match"], given["within"], given["min"], exact, titles_only)
    return replace(reading, raw=not given["preprocess"])


def cursor_of(given: dict[str, Any]) -> Cursor | None:
    return Cursor.parse(given["cursor"]) if given["cursor"] else None


def listed_of(given: dict[str, Any]) -> Listed:
    return Listed(
        sort=given["sort"] or ("date" if given["format"] == "atom" else "relevance"),
        by_story=given["group"] == "story",
        limit=given["limit"] or {"json": 20, "atom": 50, "csv": _CSV_ROWS}[given["format"]],
        cursor=cursor_of(given),
        facets=_FACETS[given["facets"]] if given["format"] == "json" else (),
    )

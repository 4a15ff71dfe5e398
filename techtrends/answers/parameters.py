"""The parameters that several questions share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from techtrends.answers.reply import Next
from techtrends.answers.request import R, Request, about
from techtrends.errors import BadParameter
from techtrends.index import operators
from techtrends.index.fields import FIELDS, JOB_FIELDS
from techtrends.index.paging import Cursor
from techtrends.index.query import LONGEST_QUERY, parse
from techtrends.index.query_dates import days_of
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode
from techtrends.index.snapshot import Snapshot
from techtrends.index.snapshots import Snapshots
from techtrends.model import source_name
from techtrends.times import day_of

# SQLite and the index hold ids in 32 bits.
LARGEST_ID = 2**31 - 1
MOST_RESULTS = 200
# For the pages: an example of each field, and what it finds.
FIELD_EXAMPLES = [(field.example, field.meaning) for field in FIELDS.values()] + operators.EXAMPLES
JOB_FIELD_EXAMPLES = [(field.example, field.meaning) for field in JOB_FIELDS.values()]
QUERY_HELP = (
    f'Words, "phrases", OR, -word, parentheses, {", ".join(f"{name}:" for name in FIELDS)},'
    " title:, after:, before:, or a link."
    f" Jobs also have {', '.join(f'{name}:' for name in JOB_FIELDS)}."
)


def _date(value: Any) -> date:
    if isinstance(value, datetime):
        value = (value.astimezone(UTC) if value.tzinfo else value).date()
    try:
        day = value if isinstance(value, date) else date.fromisoformat(value.strip())
    except (ValueError, AttributeError):
        raise ValueError("it is not a date; write it as 2024-01-31") from None
    if not 1970 <= day.year <= 2099:
        raise ValueError("dates lie between 1970 and 2099")
    return day


def _several(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


Day = Annotated[
    date | str, PlainValidator(_date), WithJsonSchema({"type": "string", "format": "date"})
]
Id = Annotated[int, Field(ge=0, le=LARGEST_ID)]
Name = Annotated[str, Field(max_length=200)]
Address = Annotated[str, Field(min_length=1, max_length=4000)]
Query = Annotated[str, Field(min_length=1, max_length=LONGEST_QUERY, examples=["rust"])]
Queries = Annotated[Sequence[Query], Field(min_length=1, max_length=16)]
Interpret = Annotated[bool, about("Read the query as the search box does; see /interpret.")]
Limit = Annotated[int, about("How many results to return.", ge=1, le=MOST_RESULTS)]
# After a list's limits: one value alone is a list of one.
ONE_OR_MORE = BeforeValidator(_several)


def source_names(snapshot: Snapshot, given: Sequence[str]) -> tuple[str, ...]:
    names = {source_name(snapshot.posts.sources, name) for name in ",".join(given).split(",")}
    return tuple(sorted(names - {""}))


def refuse_field(name: str) -> None:
    """A filter that belongs in the query must not pass for an unknown parameter."""
    if field := (FIELDS | JOB_FIELDS).get(name.lower()):
        raise BadParameter(name, f"it is a field; write it in the query, as in {field.example}.")


def within_dates(scope: Scope, queries: Iterable[str]) -> Scope:
    """A query's dates narrow the window too, or the days left out would look like silence."""
    asked = [days_of(parse(query)) for query in queries]
    firsts, lasts = zip((scope.first_day, scope.last_day), *asked, strict=True)
    first = max((day for day in firsts if day is not None), default=None)
    last = min((day for day in lasts if day is not None), default=None)
    if last is not None and (first or 0) > last:
        raise BadParameter("query", "its after: and before: leave no day of the dates asked for.")
    return replace(scope, first_day=first, last_day=last)


@dataclass(frozen=True)
class AboutMergeable(Request[R]):
    """About one story, saga or event, whose id leads to another once it is merged."""

    id: Id

    def moved(self, reply: Any) -> Self | None:
        return None if reply.id == self.id else replace(self, id=reply.id)


@dataclass(frozen=True, kw_only=True)
class Dated(Request[R]):
    from_: Annotated[Day | None, about("First day, in UTC.")] = None
    to: Annotated[Day | None, about("Last day, in UTC, inclusive.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.from_ and self.to and _date(self.from_) > _date(self.to):
            raise BadParameter("from", "it is later than 'to'.")

    def scope(self, snapshot: Snapshot) -> Scope:
        first, last = (day_of(_date(day)) if day else None for day in (self.from_, self.to))
        return Scope(first, last)


@dataclass(frozen=True, kw_only=True)
class FromSources(Dated[R]):
    source: Annotated[
        Sequence[Name],
        about("Only these sources; repeat it or separate them with commas.", max_length=50),
        ONE_OR_MORE,
    ] = ()

    def scope(self, snapshot: Snapshot) -> Scope:
        return replace(super().scope(snapshot), sources=source_names(snapshot, self.source))


@dataclass(frozen=True, kw_only=True)
class Filters(FromSources[R]):
    min_votes: Annotated[
        int | None,
        about("Only posts known to have this many votes.", ge=-LARGEST_ID, le=LARGEST_ID),
    ] = None
    has_text: Annotated[bool, about("Only posts with a body or a page's text.")] = False

    def scope(self, snapshot: Snapshot) -> Scope:
        return replace(super().scope(snapshot), min_votes=self.min_votes, with_text=self.has_text)


@dataclass(frozen=True, kw_only=True)
class Matching(Filters[R]):
    match: Annotated[
        Literal["exact", "meaning"] | None,
        about("Whole words as typed, or base forms and neighbours."),
    ] = None
    in_: Annotated[Literal["title", "all"] | None, about("Where to look.")] = None
    min: Annotated[
        float | None,
        about("Least similarity (the LSI cosine). Implies match=meaning.", ge=-1, le=1),
    ] = None
    preprocess: Annotated[bool, about("false: no base forms and no stop words.")] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min is not None and self.match == "exact":
            raise BadParameter("min", "it implies match=meaning, not match=exact.")

    def mode(self, match: Literal["exact", "meaning"], in_: Literal["title", "all"]) -> MatchMode:
        """How to match, given the question's own defaults."""
        match = self.match or (match if self.min is None else "meaning")
        where: str = self.in_ or in_
        return MatchMode(match, where == "title", self.min, not self.preprocess, where == "jobs")


@dataclass(frozen=True, kw_only=True)
class Paged(Request[R]):
    limit: Annotated[Limit | None, about("How many results to return.")] = None
    cursor: Annotated[
        Annotated[str, AfterValidator(lambda text: str(Cursor.parse(text)))] | None,
        about("Where to go on; take it from a reply's 'next'."),
    ] = None

    @property
    def place(self) -> Cursor | None:
        return Cursor.parse(self.cursor) if self.cursor else None

    def snapshot_in(self, snapshots: Snapshots) -> Snapshot:
        """Paging goes on in the snapshot where it began, for as long as that is kept."""
        begun_in = self.place and snapshots.get(self.place.snapshot)
        return begun_in or super().snapshot_in(snapshots)

    def page_size(self, usual: int = 20) -> int:
        """A spreadsheet is wanted whole, so without `limit` it is one long page."""
        return self.limit or {"json": usual, "atom": 50, "csv": 10_000}[self.format]

    def next(self, cursor: Cursor | None, **pinned: Any) -> Next | None:
        return cursor and Next.of(replace(self, cursor=str(cursor), **pinned))

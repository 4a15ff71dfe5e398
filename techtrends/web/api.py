"""Declaring an endpoint: its parameters, its reply and whether it may be cached."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from difflib import get_close_matches
from functools import wraps
from typing import Any
from urllib.parse import urlencode

import orjson
from apiflask import APIBlueprint, Schema, fields, validators
from flask import Response, current_app, request
from marshmallow import EXCLUDE, ValidationError, pre_load, validates_schema

from techtrends.errors import InvalidInput
from techtrends.index.paging import Cursor
from techtrends.index.snapshot import Snapshot
from techtrends.web.cache import CACHEABLE, SNAPSHOT_KEY
from techtrends.workspace import Workspace

View = Callable[..., Any]
# SQLite and the index hold ids in 32 bits.
LARGEST_ID = 2**31 - 1
MOST_RESULTS = 200
_MOST_NAMES_CHECKED = 50
# These answer however busy the server is. /example takes its turn once it has its page.
_NO_TURN = ("/healthz", "/status", "/metrics", "/activity", "/example")


def workspace() -> Workspace:
    return current_app.extensions["workspace"]


def snapshot() -> Snapshot:
    """The same snapshot for the whole request; an empty one before the first build."""
    current = request.environ[SNAPSHOT_KEY]
    # These are what tell of a lost snapshot, so they must work without one.
    return current if request.blueprint in ("status", "pages") else current.for_questions()


def snapshot_of(cursor: Cursor | None) -> Snapshot:
    """From here on the request uses the snapshot where its paging began, if that is still kept."""
    if begun_in := cursor and current_app.extensions["shelf"].get(cursor.snapshot):
        request.environ[SNAPSHOT_KEY] = begun_in
    return snapshot()


@contextmanager
def turn() -> Iterator[None]:
    """Wait until the server has room for this request's work."""
    with current_app.extensions["admission"].working(request.endpoint, request.environ):
        yield


def json_response(value: Any, status: int = 200) -> Response:
    body = orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
    return Response(body, status, mimetype="application/json")


def page_url(**changed: object) -> str:
    """The address of this request with some parameters replaced."""
    kept = [pair for pair in request.args.items(multi=True) if pair[0] not in changed]
    return f"{request.base_url}?{urlencode([*kept, *changed.items()])}"


def describe(text: str) -> dict[str, str]:
    return {"description": text}


def date_field(name: str, text: str) -> fields.Date:
    return fields.Date(
        data_key=name,
        load_default=None,
        validate=validators.Range(date(1970, 1, 1), date(2099, 12, 31)),
        error_messages={"invalid": "Not a date; write it as 2024-01-31."},
        metadata=describe(text),
    )


def limit_field(default: int | None = 20) -> fields.Integer:
    return fields.Integer(
        load_default=default,
        validate=validators.Range(1, MOST_RESULTS),
        metadata=describe("How many results to return."),
    )


class Parameters(Schema):
    class Meta:
        unknown = EXCLUDE

    @pre_load
    def refuse_misspellings(self, given: Any, **_: Any) -> Any:
        """Other unknown names pass, since clients add their own to get round caches."""
        known = {field.data_key or name for name, field in self.fields.items()}
        for name in list(given)[:_MOST_NAMES_CHECKED]:
            if name not in known and (meant := get_close_matches(name.lower(), known, 1, 0.82)):
                raise ValidationError(f"There is no such parameter; is it '{meant[0]}'?", name)
        return given


class Window(Parameters):
    """`from` and `to`, which arrive in the view as the dates `first` and `last`."""

    first = date_field("from", "First day, in UTC.")
    last = date_field("to", "Last day, in UTC, inclusive.")

    @validates_schema
    def check_order(self, given: dict[str, Any], **_: Any) -> None:
        if given["first"] and given["last"] and given["first"] > given["last"]:
            raise ValidationError("Must not be later than 'to'.", "from")


def endpoint(
    blueprint: APIBlueprint,
    path: str,
    *,
    reply: Any,
    query: type[Schema] | None = None,
    cached: bool = True,
    formats: Sequence[str] = (),
    method: str = "GET",
    body: dict[str, Any] | None = None,
) -> Callable[[View], View]:
    """Register a view, which gets the validated parameters as the dictionary `given`.

    It returns a `reply` (a dataclass, which also gives OpenAPI its schema), or a Response in one
    of the media types `formats`. A cached reply is kept until the data changes, so it must
    depend neither on readers nor on the time of day.
    `body` is a request body's JSON Schema.
    """

    def register(view: View) -> View:
        @wraps(view)
        def respond(**arguments: Any) -> Response:
            if any(isinstance(value, int) and value > LARGEST_ID for value in arguments.values()):
                raise InvalidInput("The id is too large.")
            with nullcontext() if path in _NO_TURN else turn():
                result = view(**arguments)
                response = result if isinstance(result, Response) else json_response(result)
            response.headers.setdefault("Cache-Control", CACHEABLE if cached else "no-store")
            return response

        handler: Any = respond
        handler.reply, handler.formats, handler.body = reply, formats, body
        if query:
            handler = blueprint.input(query, location="query", arg_name="given")(handler)
        blueprint.route(path, methods=[method])(handler)
        return view

    return register

"""Pages report what readers do here, and readers erase it."""

import re
import secrets
import time
from dataclasses import dataclass
from typing import Annotated, Any

import orjson
from flask import Flask, Response, current_app, request

from techtrends.analysis.browsemap import keys
from techtrends.answers.request import Parameter, about
from techtrends.errors import InvalidInput
from techtrends.operate.browsemap.recorder import ACTIONS, Recorder
from techtrends.times import DAY
from techtrends.web.api import json_response, library, serve
from techtrends.web.limits import client_network, limit_rate
from techtrends.web.openapi import Operation

COOKIE = "techtrends_visitor"
_MOST_ROWS = 20
_LARGEST_BODY = 16 * 1024
_COOKIE_DAYS = 365
_CRAWLER = re.compile(r"bot[/;)-]|crawler|spider", re.IGNORECASE)
_ROW_SCHEMA = {
    "type": "object",
    "required": ["entity", "key", "action"],
    "properties": {
        "visitor": {"type": "string", "description": "Left out, the cookie stands for it."},
        "entity": {"type": "string", "examples": [keys.POST, keys.COMPANY, keys.QUERY]},
        "key": {"type": ["string", "integer"], "maxLength": keys.LONGEST_KEY},
        "action": {"enum": ACTIONS},
    },
}
_BODY_SCHEMA = {
    "oneOf": [_ROW_SCHEMA, {"type": "array", "items": _ROW_SCHEMA, "maxItems": _MOST_ROWS}]
}


@dataclass
class Accepted:
    accepted: int


@dataclass
class Erased:
    erased: int


def add_activity(app: Flask, recorder: Recorder) -> None:
    app.extensions["recorder"] = recorder
    whose = Parameter("visitor", None, False, Annotated[str, about("Default: the cookie's.")])
    text = _report.__doc__ or ""
    serve(app, Operation("report", "POST", "/activity", text, Accepted, body=_BODY_SCHEMA), _report)
    text = _erase.__doc__ or ""
    serve(app, Operation("erase", "DELETE", "/activity", text, Erased, parameters=[whose]), _erase)


def may_track() -> bool:
    opted_out = "1" in (request.headers.get("DNT", "")[:1], request.headers.get("Sec-GPC", "")[:1])
    return library().workspace.settings.activity.enabled and not opted_out


def known_visitor(named: str | None = None) -> str | None:
    """The id that a program named, or else the browser's cookie."""
    if named:
        return keys.checked_visitor(named)
    try:
        return keys.checked_visitor(request.cookies.get(COOKIE, ""))
    except InvalidInput:
        return None


def _charge(rows: int) -> None:
    allowed = library().workspace.settings.activity.rows_per_minute
    limit_rate(f"activity {request.method}", allowed, rows)


def _report() -> Response:
    """Record a view, click, search or follow, or a list of them.

    Nothing is recorded under Do Not Track or Global Privacy Control.
    """
    _charge(1)
    if not may_track() or _CRAWLER.search(request.user_agent.string):
        return json_response(Accepted(0))
    recorder, now, cookie = current_app.extensions["recorder"], int(time.time()), known_visitor()
    visitor = cookie or secrets.token_urlsafe(16)
    rows = [recorder.row_of(given, visitor, now) for given in _body()]
    if len(rows) > 1:
        _charge(len(rows) - 1)
    recorder.record(rows, client_network(), now)
    response = json_response(Accepted(len(rows)))
    if not cookie and any(row.visitor == visitor for row in rows):
        response.set_cookie(
            COOKIE,
            visitor,
            max_age=_COOKIE_DAYS * DAY,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    return response


def _erase() -> Response:
    """Erase everything recorded of a visitor, and clear the cookie."""
    _charge(1)
    erased = 0
    if visitor := known_visitor(request.args.get("visitor")):
        erased = current_app.extensions["recorder"].erase(visitor, int(time.time()))
    response = json_response(Erased(erased))
    if visitor in (None, known_visitor()):
        response.delete_cookie(COOKIE)
    return response


def _body() -> list[Any]:
    # sendBeacon labels a string as text/plain, so the media type says nothing.
    request.max_content_length = _LARGEST_BODY
    try:
        body = orjson.loads(request.get_data())
    except orjson.JSONDecodeError as error:
        raise InvalidInput(f"The body is not valid JSON: {error.msg}") from None
    rows = body if isinstance(body, list) else [body]
    if not 1 <= len(rows) <= _MOST_ROWS:
        raise InvalidInput(f"Send 1 to {_MOST_ROWS} rows at once.")
    return rows

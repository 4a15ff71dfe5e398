"""Pages report what readers do here, and readers erase it."""

import re
import secrets
import time
from dataclasses import dataclass
from typing import Any

import orjson
from apiflask import APIBlueprint, fields
from flask import Response, current_app, request
from flask.blueprints import BlueprintSetupState

from techtrends.analysis.browsemap import keys
from techtrends.analysis.browsemap.addresses import address_hash
from techtrends.analysis.browsemap.variants import trial_key, variant_for
from techtrends.errors import InvalidInput
from techtrends.operate.browsemap.recorder import UNFOLLOW, Recorder
from techtrends.store.browsemap.activity import Row
from techtrends.store.browsemap.daily_key import DailyKey
from techtrends.times import DAY
from techtrends.web.activity import COOKIE, known_visitor, may_track
from techtrends.web.api import Parameters, describe, endpoint, json_response, workspace
from techtrends.web.limits import client_network, limit_rate

blueprint = APIBlueprint("activity", __name__)

_MOST_ROWS = 20
_LARGEST_BODY = 16 * 1024
_COOKIE_DAYS = 365
_ACTIONS = (*keys.ACTIONS, UNFOLLOW)
_CRAWLER = re.compile(r"bot[/;)-]|crawler|spider", re.IGNORECASE)
_ROW_SCHEMA = {
    "type": "object",
    "required": ["entity", "key", "action"],
    "properties": {
        "visitor": {"type": "string", "description": "Left out, the cookie stands for it."},
        "entity": {"type": "string", "examples": [keys.POST, keys.COMPANY, keys.QUERY]},
        "key": {"type": ["string", "integer"], "maxLength": keys.LONGEST_KEY},
        "action": {"enum": _ACTIONS},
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


class Whose(Parameters):
    visitor = fields.String(load_default=None, metadata=describe("Default: the cookie's."))


@blueprint.record_once
def _attach_recorder(setup: BlueprintSetupState) -> None:
    setup.app.extensions["recorder"] = Recorder(setup.app.extensions["workspace"].activity_db)


@blueprint.before_request
def _charge_request() -> None:
    _charge(1)


def _charge(rows: int) -> None:
    limit_rate(f"activity {request.method}", workspace().settings.activity.rows_per_minute, rows)


@endpoint(blueprint, "/activity", reply=Accepted, cached=False, method="POST", body=_BODY_SCHEMA)
def report() -> Response:
    """Record a view, click, search or follow, or a list of them.

    Nothing is recorded under Do Not Track or Global Privacy Control.
    """
    if not may_track() or _CRAWLER.search(request.user_agent.string):
        return json_response(Accepted(0))
    now, cookie = int(time.time()), known_visitor()
    visitor = cookie or secrets.token_urlsafe(16)
    rows = [_row(given, visitor, now) for given in _body()]
    if len(rows) > 1:
        _charge(len(rows) - 1)
    day, key = DailyKey(workspace().settings.data).on(now // DAY)
    address = address_hash(client_network(), day, key)
    current_app.extensions["recorder"].record([row._replace(address=address) for row in rows])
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


@endpoint(blueprint, "/activity", reply=Erased, query=Whose, cached=False, method="DELETE")
def erase(given: dict[str, Any]) -> Response:
    """Erase everything recorded of a visitor, and clear the cookie."""
    erased = 0
    if visitor := known_visitor(given["visitor"]):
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


def _row(given: Any, visitor: str, now: int) -> Row:
    if not isinstance(given, dict):
        raise InvalidInput("A row of activity is an object with entity, key and action.")
    if given.get("visitor") not in (None, ""):
        visitor = keys.checked_visitor(_text(given, "visitor"))
    entity = keys.checked_entity(_text(given, "entity"))
    key = keys.checked_key(entity, _text(given, "key"))
    action = keys.checked_action(_text(given, "action"), _ACTIONS)
    if entity == keys.BROWSEMAP:
        browsemap = workspace().settings.browsemaps.get(key)
        if browsemap is None:
            raise InvalidInput(f"key: there is no browsemap {key[:60]!r}")
        key = trial_key(key, browsemap, variant_for(key, browsemap, visitor))
    return Row(visitor, entity, key, action, now)


def _text(given: dict[str, Any], field: str) -> str:
    value = given.get(field)
    if type(value) not in (str, int):
        raise InvalidInput(f"{field} is {'missing' if value is None else 'not text'}")
    return str(value)

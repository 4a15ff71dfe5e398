"""Each question as an endpoint: a URL becomes a request, and its reply a response."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

from flask import Flask, Response, current_app, request

from techtrends.answers.browsemap.also_viewed import BrowsemapRequest
from techtrends.answers.example import ExampleRequest
from techtrends.answers.parameters import Paged, refuse_field
from techtrends.answers.reply import Next, Reply
from techtrends.answers.request import Request
from techtrends.answers.status import StatusRequest
from techtrends.errors import BadParameter, NotFound
from techtrends.library import questions
from techtrends.web.activity import known_visitor, may_track
from techtrends.web.api import library, serve
from techtrends.web.atom import atom_response
from techtrends.web.cache import CACHEABLE
from techtrends.web.feeds import feed_of
from techtrends.web.hang_ups import hang_up_test
from techtrends.web.health import current_status
from techtrends.web.limits import limit_rate
from techtrends.web.openapi import Operation

_MEDIA = {"csv": "text/csv", "atom": "application/atom+xml"}
_MOST_NAMES_CHECKED = 50


@dataclass(frozen=True)
class _Policy:
    """What the server does for a question, beyond asking the library."""

    # Checks the client, and gives the request as it is to be asked for that client.
    for_client: Callable[[Any], Request[Any]] = lambda asked: asked
    ask: Callable[[Any], Reply] = lambda asked: library().ask(asked)
    waits_its_turn: bool = True


def _rate_limited(asked: ExampleRequest) -> ExampleRequest:
    limit_rate("example", library().workspace.settings.server.examples_per_minute)
    return asked


def _with_visitor(asked: BrowsemapRequest) -> BrowsemapRequest:
    return replace(asked, visitor=known_visitor(asked.visitor) if may_track() else None)


_POLICIES: dict[type[Request[Any]], _Policy] = {
    ExampleRequest: _Policy(for_client=_rate_limited),
    BrowsemapRequest: _Policy(for_client=_with_visitor),
    # The status must be heard however busy the server is.
    StatusRequest: _Policy(ask=lambda _: current_status(), waits_its_turn=False),
}


def add_questions(app: Flask) -> None:
    names = {name: {each.name for each in kind.parameters()} for name, kind in questions().items()}
    anywhere = set().union(*names.values())
    for name, question in questions().items():
        parameters = question.parameters()
        formats = next(each.schema["enum"] for each in parameters if each.name == "format")
        media = [_MEDIA[each] for each in formats if each in _MEDIA]
        text, reply = question.__doc__ or name, question.reply_type()
        operation = Operation(name, "GET", question.path, text, reply, media, parameters)
        serve(app, operation, partial(_respond, question, names[name], anywhere))


def _respond(
    question: type[Request[Any]], own: set[str], anywhere: set[str], /, **in_path: str
) -> Response:
    _refuse_strays(own - in_path.keys(), anywhere)
    given = request.args.to_dict(flat=False) | {name: [text] for name, text in in_path.items()}
    policy = _POLICIES.get(question, _Policy())
    try:
        asked = policy.for_client(question.parse(given))
    except BadParameter as error:
        raise (NotFound(str(error)) if error.name in in_path else error) from None
    admission, has_hung_up = current_app.extensions["admission"], hang_up_test(request.environ)
    with admission.working(asked.path, has_hung_up) if policy.waits_its_turn else nullcontext():
        reply = policy.ask(asked)
        if moved := asked.moved(reply):
            return Response(status=301, headers={"Location": _address(moved, request.script_root)})
        response = _response(asked, reply)
    if not asked.is_live:
        response.headers["Cache-Control"] = CACHEABLE
    return response


def _refuse_strays(own: Collection[str], anywhere: Collection[str]) -> None:
    """Other unknown names pass, since clients add their own to get round caches."""
    strays = [name for name in request.args if name not in own]
    for name in strays:
        if name in anywhere:
            raise BadParameter(name, f"{request.path} takes only {', '.join(sorted(own))}.")
    for name in strays[:_MOST_NAMES_CHECKED]:
        if "query" in own:
            refuse_field(name)
        if meant := get_close_matches(name.lower(), own, 1, 0.82):
            raise BadParameter(name, f"there is no such parameter; is it '{meant[0]}'?")


def _response(asked: Any, reply: Any) -> Response:
    if asked.format == "json":
        return Response(reply.to_json(_next_url), mimetype="application/json")
    is_page = isinstance(asked, Paged)
    following = _next_url(reply.next) if is_page and reply.next else None
    if asked.format == "atom":
        return atom_response(feed_of(asked, reply), following, library().published())
    name = reply.file_name or request.endpoint
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    if is_page:
        headers["X-Total-Count"] = str(reply.total)
    if following:
        headers["Link"] = f'<{following}>; rel="next"'
    return Response(reply.to_csv(), mimetype="text/csv", headers=headers)


def _next_url(following: Next) -> str:
    return _address(following.request, request.url_root.rstrip("/"))


def _address(asked: Request[Any], root: str) -> str:
    given = {name: str(v).lower() if isinstance(v, bool) else v for name, v in asked.given()}
    named = [name for name in given if f"{{{name}}}" in asked.path]
    path = asked.path.format(**{name: quote(str(given.pop(name)), "") for name in named})
    return f"{root}{path}?{urlencode(given, doseq=True)}".removesuffix("?")

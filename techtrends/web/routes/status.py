import threading
import time
from dataclasses import dataclass

from apiflask import APIBlueprint
from flask import Response, current_app

from techtrends.answers import status as answers
from techtrends.answers.status import Status
from techtrends.store import changes
from techtrends.web.api import endpoint, workspace
from techtrends.web.metrics import exposition

blueprint = APIBlueprint("status", __name__)

# Counting a large store takes a moment, and every page asks.
_STATUS_SECONDS = 5
_one_at_a_time = threading.Lock()


@dataclass
class Health:
    ok: bool


def current_status() -> Status:
    shelf = current_app.extensions["shelf"]
    with _one_at_a_time:
        index = shelf.current()
        edition, expires, known = current_app.extensions.get("status", (None, 0, None))
        if edition != index.edition or time.monotonic() > expires:
            started = time.monotonic()
            damaged = shelf.has_newer_than(index)
            known = answers.status(workspace(), index, damaged, int(time.time()))
            ended = time.monotonic()
            lifetime = min(_STATUS_SECONDS, 20 * (ended - started))
            current_app.extensions["status"] = (index.edition, ended + lifetime, known)
    return known


@endpoint(blueprint, "/status", reply=Status, cached=False)
def status() -> Status:
    """What is published, the health of each source, and any problems."""
    return current_status()


@endpoint(blueprint, "/healthz", reply=Health, cached=False)
def healthz() -> Health:
    """Whether the server can answer questions: it can read its database and its index."""
    current_app.extensions["shelf"].current().for_questions()
    workspace().check()
    with workspace().db.read() as connection:
        changes.revision(connection)
    return Health(ok=True)


@endpoint(blueprint, "/metrics", reply=None, formats=["text/plain"], cached=False)
def metrics() -> Response:
    """The status and request counts, for Prometheus."""
    text = exposition(current_status(), current_app.extensions["request_counts"])
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")

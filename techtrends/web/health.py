"""What monitors ask for."""

import threading
import time
from dataclasses import dataclass

from flask import Flask, Response, current_app

from techtrends.answers.status import Status
from techtrends.web.api import json_response, library, serve
from techtrends.web.metrics import exposition
from techtrends.web.openapi import Operation

# Counting a large store takes a moment, and every page asks.
_STATUS_SECONDS = 5
_one_at_a_time = threading.Lock()


@dataclass
class Health:
    ok: bool


def add_health(app: Flask) -> None:
    text = "Whether the server can answer questions: it can read its database and its index."
    serve(app, Operation("healthz", "GET", "/healthz", text, Health), _healthz)
    text = "The status and request counts, for Prometheus."
    serve(app, Operation("metrics", "GET", "/metrics", text, None, ["text/plain"]), _metrics)


def current_status() -> Status:
    with _one_at_a_time:
        edition = library().snapshots.current().edition
        held, expires, known = current_app.extensions.get("status", (None, 0, None))
        if held != edition or time.monotonic() > expires:
            started = time.monotonic()
            known = library().status()
            ended = time.monotonic()
            lifetime = min(_STATUS_SECONDS, 20 * (ended - started))
            current_app.extensions["status"] = (edition, ended + lifetime, known)
    return known


def _healthz() -> Response:
    library().check()
    return json_response(Health(ok=True))


def _metrics() -> Response:
    text = exposition(current_status(), current_app.extensions["request_counts"])
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")

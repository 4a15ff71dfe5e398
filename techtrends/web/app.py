"""The WSGI application."""

import functools
from pathlib import Path
from typing import Any

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from techtrends.admission.memory import Trimmer
from techtrends.admission.threads import prepare_for_threads
from techtrends.admission.turns import Admission
from techtrends.answers.freshness import Freshness
from techtrends.library import TechTrends
from techtrends.operate.browsemap.recorder import Recorder
from techtrends.web import openapi, ui
from techtrends.web.activity import add_activity
from techtrends.web.api import json_response
from techtrends.web.cache import CachingMiddleware
from techtrends.web.cache_stores import LocalCache, Memcached
from techtrends.web.failures import FORESEEN, AlwaysAnswering, add_safety_headers, error_response
from techtrends.web.health import add_health
from techtrends.web.origins import OriginGuard
from techtrends.web.questions import add_questions
from techtrends.web.request_counts import RequestCounts
from techtrends.workspace import Workspace

LARGEST_BODY = 64 * 1024


def create_app(workspace: Workspace | None = None) -> Flask:
    workspace = workspace or Workspace.open()
    settings, library = workspace.settings, TechTrends(workspace)
    app = Flask("techtrends", root_path=str(Path(__file__).parents[1]))
    # AlwaysAnswering deals with exceptions.
    app.config.update(PROPAGATE_EXCEPTIONS=True, MAX_CONTENT_LENGTH=LARGEST_BODY)
    cache = Memcached(settings.cache.memcached) if settings.cache.memcached else LocalCache()
    # Each idle connection would keep up to 32 MB of the pages that it read. The database is
    # opened here, so that one from a newer release stops the start and not each request.
    admission = Admission(Trimmer(drop_caches=workspace.db.close))
    app.extensions.update(library=library, cache=cache, admission=admission)

    add_questions(app)
    add_activity(app, Recorder(workspace))
    add_health(app)
    app.register_blueprint(ui.blueprint)
    described = functools.cache(lambda: openapi.document(app.extensions["operations"]))
    app.add_url_rule("/openapi.json", "openapi", lambda: json_response(described()))
    for kind in FORESEEN:
        app.register_error_handler(kind, error_response)
    app.after_request(add_safety_headers)

    wsgi: Any = CachingMiddleware(app.wsgi_app, cache, Freshness(workspace, library.snapshots))
    wsgi = AlwaysAnswering(OriginGuard(wsgi, settings.server.hosts))
    wsgi = app.extensions["request_counts"] = RequestCounts(wsgi, settings.data / "requests.bin")
    if proxies := settings.server.trusted_proxies:
        wsgi = ProxyFix(wsgi, x_for=proxies, x_proto=1)
    app.wsgi_app = wsgi  # type: ignore[method-assign]
    return app


def warm_up(app: Flask) -> None:
    """Before serving, load what first requests would otherwise wait for, or race to load."""
    prepare_for_threads()
    client = app.test_client()
    for path in ("/search?query=warming+up", "/trends?query=warm", "/openapi.json", "/"):
        client.head(path)

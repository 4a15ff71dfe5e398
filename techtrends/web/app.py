"""The WSGI application."""

import logging
import pkgutil
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Response
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from techtrends.errors import InvalidInput, NotFound, TechTrendsError
from techtrends.index.shelf import Shelf
from techtrends.web import routes
from techtrends.web.api import json_response
from techtrends.web.cache import CachingMiddleware
from techtrends.web.cache_stores import LocalCache, Memcached
from techtrends.web.openapi import add_replies
from techtrends.web.request_counts import RequestCounts
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

LARGEST_BODY = 64 * 1024
_STATUS = {InvalidInput: 400, NotFound: 404}


def create_app(workspace: Workspace | None = None) -> APIFlask:
    workspace = workspace or Workspace.open()
    settings = workspace.settings
    app = APIFlask(
        "techtrends",
        title="TechTrends",
        version=version("techtrends"),
        docs_path=None,
        root_path=str(Path(__file__).parents[1]),
    )
    app.config.update(
        OPENAPI_VERSION="3.1.0",
        VALIDATION_ERROR_STATUS_CODE=400,
        AUTO_VALIDATION_ERROR_RESPONSE=False,
        AUTO_404_RESPONSE=False,
        AUTO_SERVERS=False,
        MAX_CONTENT_LENGTH=LARGEST_BODY,
    )
    cache = Memcached(settings.cache.memcached) if settings.cache.memcached else LocalCache()
    shelf = Shelf(workspace.snapshots)
    # Opened now, so that a database from a newer release stops the start and not each request.
    app.extensions.update(workspace=workspace, db=workspace.db, cache=cache, shelf=shelf)

    for module in pkgutil.iter_modules(routes.__path__):
        app.register_blueprint(import_module(f"{routes.__name__}.{module.name}").blueprint)
    app.spec_processor(partial(add_replies, app))
    for kind in (HTTPError, HTTPException, Exception):
        app.register_error_handler(kind, _error_response)
    app.after_request(_add_safety_headers)

    wsgi: Any = CachingMiddleware(app.wsgi_app, cache, shelf.current)
    wsgi = app.extensions["request_counts"] = RequestCounts(wsgi, settings.data / "requests.bin")
    if proxies := settings.server.trusted_proxies:
        wsgi = ProxyFix(wsgi, x_for=proxies, x_proto=1)
    app.wsgi_app = wsgi  # type: ignore[method-assign]
    return app


def warm_up(app: APIFlask) -> None:
    """Load what the first search and chart would otherwise make a reader wait for."""
    client = app.test_client()
    for path in ("/search?query=warming+up", "/trends?query=warm", "/"):
        client.head(path)


def _add_safety_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Content-Security-Policy", "default-src 'none'")
    return response


def _problems(detail: Any, name: str = "") -> list[str]:
    if isinstance(detail, dict):
        return [
            problem
            for key, value in detail.items()
            for problem in _problems(value, key if isinstance(key, str) else name)
        ]
    return [f"Bad parameter '{name}': {' '.join(map(str, detail))}"]


def _error_response(error: Exception) -> Response:
    headers: list[tuple[str, str]] = []
    if isinstance(error, HTTPError):
        status, message = error.status_code, " ".join(_problems(error.detail)) or error.message
    elif isinstance(error, HTTPException):
        status, message = error.code or 500, error.description
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    elif isinstance(error, TechTrendsError):
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 503)
        message = str(error)
    else:
        log.error("A request failed", exc_info=error)
        status, message = 500, "The server failed; its log has the cause."
    response = json_response({"message": str(message).encode(errors="replace").decode()}, status)
    response.headers.extend([*headers, ("Cache-Control", "no-store")])
    return response

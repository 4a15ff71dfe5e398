"""The WSGI application."""

import pkgutil
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from apiflask import APIFlask
from werkzeug.middleware.proxy_fix import ProxyFix

from techtrends.index.snapshots import Snapshots
from techtrends.pipeline.link_reader import LinkReader
from techtrends.web import routes, ui
from techtrends.web.admission import Admission
from techtrends.web.cache import CachingMiddleware
from techtrends.web.cache_stores import LocalCache, Memcached
from techtrends.web.failures import FORESEEN, AlwaysAnswering, add_safety_headers, error_response
from techtrends.web.freshness import Freshness
from techtrends.web.memory import Trimmer, share_one_heap
from techtrends.web.openapi import add_replies
from techtrends.web.origins import OriginGuard
from techtrends.web.request_counts import RequestCounts
from techtrends.workspace import Workspace

LARGEST_BODY = 64 * 1024
# What the library imports inside functions, to keep commands quick. Threads that import one
# package at the same time can each get it half made.
_IMPORTED_LATE = ("nltk", "onnxruntime", "tokenizers")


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
        # AlwaysAnswering deals with them.
        PROPAGATE_EXCEPTIONS=True,
        MAX_CONTENT_LENGTH=LARGEST_BODY,
    )
    cache = Memcached(settings.cache.memcached) if settings.cache.memcached else LocalCache()
    shelf = Snapshots(workspace.snapshots)
    # Opened now, so that a database from a newer release stops the start and not each request.
    app.extensions.update(workspace=workspace, db=workspace.db, cache=cache, shelf=shelf)
    # Each idle connection would keep up to 32 MB of the pages that it read.
    admission = Admission(Trimmer(drop_caches=workspace.db.close))
    app.extensions.update(admission=admission, link_reader=LinkReader(settings))

    for module in pkgutil.iter_modules(routes.__path__):
        app.register_blueprint(import_module(f"{routes.__name__}.{module.name}").blueprint)
    app.register_blueprint(ui.blueprint)
    app.spec_processor(partial(add_replies, app))
    for kind in FORESEEN:
        app.register_error_handler(kind, error_response)
    app.after_request(add_safety_headers)

    wsgi: Any = CachingMiddleware(app.wsgi_app, cache, shelf.current, Freshness(workspace))
    wsgi = AlwaysAnswering(OriginGuard(wsgi, settings.server.hosts), shelf)
    wsgi = app.extensions["request_counts"] = RequestCounts(wsgi, settings.data / "requests.bin")
    if proxies := settings.server.trusted_proxies:
        wsgi = ProxyFix(wsgi, x_for=proxies, x_proto=1)
    app.wsgi_app = wsgi  # type: ignore[method-assign]
    return app


def warm_up(app: APIFlask) -> None:
    """Before serving, load what first requests would otherwise wait for, or race to load."""
    share_one_heap()
    for name in _IMPORTED_LATE:
        # The embedding runtime is not installed on every platform.
        with suppress(ModuleNotFoundError):
            import_module(name)
    client = app.test_client()
    for path in ("/search?query=warming+up", "/trends?query=warm", "/openapi.json", "/"):
        client.head(path)

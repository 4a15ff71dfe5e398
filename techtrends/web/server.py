"""The built-in server."""

import logging
import signal
import sys
from typing import Any

import waitress

from techtrends.admission.turns import THREADS
from techtrends.errors import Unavailable
from techtrends.web.app import LARGEST_BODY, create_app, warm_up
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

_CONNECTIONS = 200


def serve(workspace: Workspace, port: int) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    app = create_app(workspace)
    warm_up(app)
    server = create_server(app, port)
    log.info("Serving on http://127.0.0.1:%s/", server.effective_port)
    server.run()


def create_server(app: Any, port: int) -> Any:
    try:
        return waitress.create_server(
            app,
            host="127.0.0.1",
            port=port,
            threads=THREADS,
            connection_limit=_CONNECTIONS,
            # Reading on while a request is served is how a client's hanging up is noticed.
            channel_request_lookahead=1,
            ident="TechTrends",
            max_request_body_size=16 * LARGEST_BODY,
            # The app decides which proxies to believe, for this server and uWSGI alike.
            clear_untrusted_proxy_headers=False,
        )
    except OSError as error:
        raise Unavailable(f"Port {port} can't be used ({error.strerror}); try --port.") from error

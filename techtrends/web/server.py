"""The built-in server."""

import logging
import signal
import sys
import threading

import waitress

from techtrends.errors import Unavailable
from techtrends.web.app import LARGEST_BODY, create_app, warm_up
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

_THREADS = 8


def serve(workspace: Workspace, port: int) -> None:
    app = create_app(workspace)
    try:
        server = waitress.create_server(
            app,
            host="127.0.0.1",
            port=port,
            threads=_THREADS,
            ident="TechTrends",
            max_request_body_size=16 * LARGEST_BODY,
            # The app decides which proxies to believe, for this server and uWSGI alike.
            clear_untrusted_proxy_headers=False,
        )
    except OSError as error:
        raise Unavailable(f"Port {port} can't be used ({error.strerror}); try --port.") from error
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    log.info("Serving on http://127.0.0.1:%s/", server.effective_port)
    threading.Thread(target=warm_up, args=[app], daemon=True).start()
    server.run()

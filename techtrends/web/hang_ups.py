"""Noticing that a client has gone."""

import select
import sys
from collections.abc import Callable
from typing import Any


def hang_up_test(environ: dict[str, Any]) -> Callable[[], bool]:
    if "uwsgi.version" in environ:
        # nginx closes this connection when its client goes, which uwsgi.is_connected misses.
        connection = select.poll()
        connection.register(sys.modules["uwsgi"].connection_fd(), select.POLLHUP)
        return lambda: bool(connection.poll(0))
    return environ.get("waitress.client_disconnected", lambda: False)

"""Turning any failure into a reply that names its cause."""

import logging
import threading
from collections.abc import Iterable
from typing import Any

from apiflask import HTTPError
from flask import Response
from werkzeug.exceptions import HTTPException, InternalServerError

from techtrends.errors import Expired, InvalidInput, NotFound, TechTrendsError, Unavailable
from techtrends.index.snapshot import Snapshot
from techtrends.index.snapshots import Snapshots
from techtrends.web.api import json_response
from techtrends.web.cache import SNAPSHOT_KEY

log = logging.getLogger(__name__)

FORESEEN = (HTTPError, HTTPException, TechTrendsError)
_STATUS = {InvalidInput: 400, NotFound: 404, Expired: 410}
_INDEX_FAILED = "The index could not be read; /status says whether it is damaged. Try again."
_SERVER_FAILED = "The server failed; its log has the cause."


class AlwaysAnswering:
    """For what Flask does not answer: the middleware's refusals, and the unforeseen.

    That includes a panic of tantivy, which is no Exception and would leave the client waiting.
    """

    def __init__(self, app: Any, shelf: Snapshots) -> None:
        self._app, self._shelf = app, shelf
        self._inspecting = threading.Lock()

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        try:
            return self._app(environ, start_response)
        except (KeyboardInterrupt, SystemExit):
            raise
        except FORESEEN as error:
            response = error_response(error)
        except BaseException as error:
            log.error("A request failed", exc_info=error)
            if self._is_damaged(environ.get(SNAPSHOT_KEY)) or not isinstance(error, Exception):
                response = error_response(Unavailable(_INDEX_FAILED))
            else:
                response = error_response(InternalServerError(_SERVER_FAILED))
        return add_safety_headers(response)(environ, start_response)

    def _is_damaged(self, snapshot: Snapshot | None) -> bool:
        """Finding out reads all its files, so only one request at a time does."""
        if not (snapshot and snapshot.is_published):
            return False
        if self._inspecting.acquire(blocking=False):
            try:
                self._shelf.suspect(snapshot)
            finally:
                self._inspecting.release()
        return self._shelf.get(snapshot.name) is None


def add_safety_headers(response: Response) -> Response:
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


def error_response(error: Exception) -> Response:
    headers: list[tuple[str, str]] = []
    if isinstance(error, HTTPError):
        status, message = error.status_code, " ".join(_problems(error.detail)) or error.message
    elif isinstance(error, HTTPException):
        status, message = error.code or 500, error.description
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    else:
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 503)
        message = str(error)
    response = json_response({"message": str(message).encode(errors="replace").decode()}, status)
    response.headers.extend([*headers, ("Cache-Control", "no-store")])
    return response

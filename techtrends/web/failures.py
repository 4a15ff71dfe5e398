"""Turning any failure into a reply that names its cause."""

import logging
from collections.abc import Iterable
from typing import Any

from apiflask import HTTPError
from flask import Response
from werkzeug.exceptions import HTTPException

from techtrends.errors import Expired, InvalidInput, NotFound, TechTrendsError
from techtrends.web.api import json_response

log = logging.getLogger(__name__)

_STATUS = {InvalidInput: 400, NotFound: 404, Expired: 410}


class AlwaysAnswering:
    """For what Flask never sees: failures of the middleware, and those that are no Exception."""

    def __init__(self, app: Any) -> None:
        self._app = app

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        try:
            return self._app(environ, start_response)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:
            return add_safety_headers(error_response(error))(environ, start_response)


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


def error_response(error: BaseException) -> Response:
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

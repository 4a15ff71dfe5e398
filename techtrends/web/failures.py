"""Turning any failure into a reply that names its cause."""

import logging
from collections.abc import Iterable
from typing import Any

from flask import Response
from werkzeug.exceptions import HTTPException, InternalServerError

from techtrends import errors
from techtrends.web.api import json_response

log = logging.getLogger(__name__)

FORESEEN = (HTTPException, errors.TechTrendsError)
# The first that fits.
_STATUS = {
    errors.Unprocessable: 422,
    errors.InvalidInput: 400,
    errors.NotFound: 404,
    errors.Expired: 410,
    errors.Busy: 429,
    errors.TechTrendsError: 503,
}
_RETRY_SECONDS = 5


class AlwaysAnswering:
    """For what Flask does not answer: the middleware's refusals, and the unforeseen."""

    def __init__(self, app: Any) -> None:
        self._app = app

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        try:
            return self._app(environ, start_response)
        except FORESEEN as error:
            response = error_response(error)
        except Exception:
            log.exception("A request failed")
            failed = InternalServerError("The server failed; its log has the cause.")
            response = error_response(failed)
        return add_safety_headers(response)(environ, start_response)


def add_safety_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Content-Security-Policy", "default-src 'none'")
    return response


def error_response(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    else:
        status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
        message, headers = str(error), [("Retry-After", str(_RETRY_SECONDS))] * (status == 429)
    response = json_response({"message": str(message).encode(errors="replace").decode()}, status)
    response.headers.extend([*headers, ("Cache-Control", "no-store")])
    return response

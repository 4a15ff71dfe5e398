"""What the routes share: the library, and a list of what they serve for OpenAPI."""

import re
from collections.abc import Callable
from typing import Any

import orjson
from flask import Flask, Response, current_app

from techtrends.library import TechTrends
from techtrends.web.openapi import Operation


def library() -> TechTrends:
    return current_app.extensions["library"]


def json_response(value: Any, status: int = 200) -> Response:
    return Response(orjson.dumps(value), status, mimetype="application/json")


def serve(app: Flask, operation: Operation, view: Callable[..., Response]) -> None:
    def respond(**in_path: str) -> Response:
        response = view(**in_path)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    # A source's own id may hold slashes, and so may a company's address.
    kind = "path" if operation.path.startswith(("/documents/", "/companies/")) else "string"
    rule = re.sub(r"\{(\w+)\}", rf"<{kind}:\1>", operation.path)
    app.add_url_rule(rule, operation.name, respond, methods=[operation.method])
    app.extensions.setdefault("operations", []).append(operation)

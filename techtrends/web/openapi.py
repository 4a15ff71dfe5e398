"""Completing the OpenAPI document with the replies that endpoints declare."""

import re
from dataclasses import dataclass
from typing import Any

from flask import Flask
from pydantic import TypeAdapter


@dataclass
class Error:
    message: str


def add_replies(app: Flask, spec: dict[str, Any]) -> dict[str, Any]:
    operations = []
    for rule in app.url_map.iter_rules():
        view: Any = app.view_functions[rule.endpoint]
        path = spec["paths"].get(re.sub(r"<(?:[^>]+:)?(\w+)>", r"{\1}", rule.rule), {})
        if hasattr(view, "reply"):
            for method in path.keys() & map(str.lower, rule.methods or ()):
                path[method]["operationId"] = rule.endpoint.replace(".", "_")
                operations.append((path[method], view))
    replies = {Error} | {view.reply for _, view in operations}
    references, definitions = TypeAdapter.json_schemas(
        [(reply, "serialization", TypeAdapter(reply)) for reply in replies],
        ref_template="#/components/schemas/{model}",
    )
    spec.setdefault("components", {}).setdefault("schemas", {}).update(definitions["$defs"])

    def content(reply: Any) -> dict[str, Any]:
        if reply is None:
            return {}
        return {"application/json": {"schema": references[reply, "serialization"]}}

    for operation, view in operations:
        others = {media: {"schema": {"type": "string"}} for media in view.formats}
        if view.body:
            media = {"application/json": {"schema": view.body}}
            operation["requestBody"] = {"required": True, "content": media}
        operation["responses"] = {
            "2XX": {"description": "Success.", "content": content(view.reply) | others},
            "3XX": {"description": "Not modified, or moved."},
            "default": {"description": "An error, with its cause.", "content": content(Error)},
        }
    return spec

"""The OpenAPI document, made from the requests' fields and the replies' types."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter

from techtrends.answers.request import Parameter


@dataclass
class Error:
    message: str


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    path: str
    # A summary, and any description after an empty line.
    help: str
    # The type of its JSON, if it gives any, and the other media types that it can give.
    reply: type | None
    media: Sequence[str] = ()
    parameters: Sequence[Parameter] = ()
    # JSON Schema of the request's body.
    body: dict[str, Any] = field(default_factory=dict)

    @property
    def tag(self) -> str:
        return self.path.split("/")[1].capitalize()


def document(operations: Sequence[Operation]) -> dict[str, Any]:
    replies = [Error, *dict.fromkeys(each.reply for each in operations if each.reply)]
    references, definitions = TypeAdapter.json_schemas(
        [(reply, "serialization", TypeAdapter(reply)) for reply in replies],
        ref_template="#/components/schemas/{model}",
    )
    content = {
        reply: {"application/json": {"schema": references[reply, "serialization"]}}
        for reply in replies
    }
    paths: dict[str, dict[str, Any]] = {}
    for operation in operations:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _describe(
            operation, content.get(operation.reply or type(None), {}), content[Error]
        )
    return {
        "openapi": "3.1.0",
        "info": {"title": "TechTrends", "version": version("techtrends")},
        "tags": [{"name": tag} for tag in dict.fromkeys(each.tag for each in operations)],
        "paths": paths,
        "components": {"schemas": definitions["$defs"]},
    }


def _describe(operation: Operation, reply: dict[str, Any], error: dict[str, Any]) -> dict[str, Any]:
    summary, _, description = inspect.cleandoc(operation.help).partition("\n\n")
    others = {media: {"schema": {"type": "string"}} for media in operation.media}
    described = {
        "operationId": operation.name,
        "tags": [operation.tag],
        "summary": summary,
        "description": description,
        "parameters": [_parameter(each, operation.path) for each in operation.parameters],
        "responses": {
            "2XX": {"description": "Success.", "content": reply | others},
            "3XX": {"description": "Not modified, or moved."},
            "default": {"description": "An error, with its cause.", "content": error},
        },
    }
    if operation.body:
        media = {"application/json": {"schema": operation.body}}
        described["requestBody"] = {"required": True, "content": media}
    return described


def _parameter(parameter: Parameter, path: str) -> dict[str, Any]:
    schema = dict(parameter.schema)
    return {
        "name": parameter.name,
        "in": "path" if f"{{{parameter.name}}}" in path else "query",
        "required": parameter.is_required,
        "description": schema.pop("description"),
        "schema": schema,
    }

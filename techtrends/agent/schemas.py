"""JSON Schemas without the words that tell a model nothing, since it reads them in every turn."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from techtrends.answers.parameters import LARGEST_ID, QUERY_HELP
from techtrends.answers.request import Parameter

# A call that breaks one of these is told so.
_UNSAID = ("examples", "minLength", "maxLength", "maxItems", "title")
_OF_THE_API = {
    QUERY_HELP: "In the query language; see `search`.",
    "; repeat it or separate them with commas": "",
    "; see /interpret": ": names become topics",
}


def input_schema(parameters: Mapping[str, Parameter]) -> dict[str, Any]:
    required = [name for name, each in parameters.items() if each.is_required]
    return {
        "type": "object",
        "properties": {name: _short(each.schema) for name, each in parameters.items()},
        "additionalProperties": False,
    } | ({"required": required} if required else {})


def _short(schema: dict[str, Any]) -> dict[str, Any]:
    kept: dict[str, Any] = {
        key: _short(value) if key == "items" else value
        for key, value in schema.items()
        if key not in _UNSAID and value not in (LARGEST_ID, -LARGEST_ID)
    }
    for wordy, plain in _OF_THE_API.items() if "description" in kept else ():
        kept["description"] = kept["description"].replace(wordy, plain)
    return kept


class _Terse(GenerateJsonSchema):
    """A field that is at its default is left out of a reply, and so is never null."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> dict[str, Any]:
        inner = schema["schema"]
        return self.generate_inner(inner["schema"] if inner["type"] == "nullable" else inner)

    def model_schema(self, schema: Any) -> dict[str, Any]:
        return {key: value for key, value in super().model_schema(schema).items() if key != "title"}


def output_schema(reply: type[BaseModel]) -> dict[str, Any]:
    return reply.model_json_schema(mode="serialization", schema_generator=_Terse)

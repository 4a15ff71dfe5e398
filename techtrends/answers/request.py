"""What a question is made of.

A request is a dataclass whose fields are its parameters. The library's methods, the API, its
OpenAPI document and the commands are all made from those fields, so each is declared once.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from functools import cache, cached_property
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    Literal,
    Self,
    TypeVar,
    get_type_hints,
)

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from techtrends.analysis.topics.tagger import Topics
from techtrends.answers.reply import Reply
from techtrends.errors import BadParameter
from techtrends.index.snapshot import Snapshot
from techtrends.index.snapshots import Snapshots
from techtrends.workspace import Workspace

R = TypeVar("R", bound=Reply, covariant=True)


@dataclass(frozen=True)
class Desk:
    """What one question is answered from."""

    workspace: Workspace
    snapshots: Snapshots
    # An empty stand-in while the index is lost, for what can be answered without it.
    current: Snapshot

    @property
    def snapshot(self) -> Snapshot:
        return self.current.for_questions()

    @cached_property
    def topics(self) -> Topics:
        """Read once, so that an edit of the list can't change it halfway through an answer."""
        return self.workspace.topics


def about(text: str, **limits: Any) -> Any:
    """A parameter's help, with any of pydantic's limits, to be put in `Annotated`."""
    return Field(description=text, **limits)


def _plain(value: Any) -> Any:
    """From a data frame, where an id in a row of floats has become 42.0."""
    if isinstance(value, np.datetime64):
        return value.astype("datetime64[D]").item()
    return int(value) if isinstance(value, float) and value.is_integer() else value


@dataclass(frozen=True)
class Parameter:
    attribute: str
    default: Any
    is_positional: bool
    # Its type, annotated with its limits and help.
    kind: Any

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.kind)

    @property
    def name(self) -> str:
        """As the API spells it: `from_` and `in_` stand for Python's keywords."""
        return self.attribute.removesuffix("_")

    @property
    def is_required(self) -> bool:
        return self.default is MISSING

    @property
    def help(self) -> str:
        return FieldInfo.from_annotation(self.kind).description or ""

    @cached_property
    def schema(self) -> dict[str, Any]:
        """JSON Schema of a value that is given; None is a parameter left out."""
        schema = self.adapter.json_schema()
        kinds = [kind for kind in schema.pop("anyOf", []) if kind != {"type": "null"}]
        schema |= kinds[0] if kinds else {}
        schema["description"] = self.help
        if examples := FieldInfo.from_annotation(self.kind).examples:
            schema["examples"] = examples
        if "const" in schema:
            schema["enum"] = [schema.pop("const")]
        return schema | ({} if self.default in (MISSING, None, ()) else {"default": self.default})

    @property
    def is_list(self) -> bool:
        return self.schema["type"] == "array"

    def checked(self, value: Any) -> Any:
        """None is a parameter left out."""
        if value is None:
            if self.is_required:
                raise BadParameter(self.name, "it is missing.")
            return self.default
        try:
            return self.adapter.validate_python(_plain(value))
        except ValidationError as error:
            cause = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise BadParameter(self.name, f"{cause.replace('Input', 'it', 1)}.") from None


@dataclass(frozen=True, kw_only=True)
class Request(ABC, Generic[R]):
    """Its docstring is the question's help. Values are checked and converted as it is made."""

    # Where the API serves it. A name in braces is a parameter.
    path: ClassVar[str]
    # Whether the reply depends on the reader or the clock, so that it may not be kept.
    is_live: ClassVar[bool] = False

    format: Annotated[Literal["json", "csv"], about("CSV is the reply's main table.")] = "json"

    def __post_init__(self) -> None:
        for parameter in self.parameters():
            if (value := getattr(self, parameter.attribute)) is not parameter.default:
                object.__setattr__(self, parameter.attribute, parameter.checked(value))

    @abstractmethod
    def answer(self, desk: Desk) -> R: ...

    def snapshot_in(self, snapshots: Snapshots) -> Snapshot:
        """The snapshot to answer from."""
        return snapshots.current()

    def moved(self, reply: Any) -> "Request[R] | None":
        """The request that the reply really answers, where what was asked for has moved."""
        return None

    def given(self) -> Iterator[tuple[str, Any]]:
        """The names and values of the parameters that are not at their defaults."""
        for parameter in self.parameters():
            if (value := getattr(self, parameter.attribute)) != parameter.default:
                yield parameter.name, value

    @classmethod
    def parse(cls, texts: Mapping[str, Sequence[Any]]) -> Self:
        """From all that was given under each of the API's names, in a URL or a command."""
        values: dict[str, Any] = {}
        for parameter in cls.parameters():
            given = texts.get(parameter.name) or ()
            if len(set(given)) > 1 and not parameter.is_list:
                raise BadParameter(parameter.name, "it takes one value, not several.")
            values[parameter.attribute] = (
                (given if parameter.is_list else given[0]) if given else None
            )
        return cls(**values)

    @classmethod
    @cache
    def parameters(cls) -> tuple[Parameter, ...]:
        """Its own first, then those that it shares with other questions."""
        kinds, own = get_type_hints(cls, include_extras=True), cls.__annotations__
        found = (
            Parameter(each.name, each.default, not each.kw_only, kinds[each.name])
            for each in fields(cls)
        )
        return tuple(
            sorted(found, key=lambda each: (each.name == "format", each.attribute not in own))
        )

    @classmethod
    def reply_type(cls) -> type[Reply]:
        return get_type_hints(cls.answer)["return"]

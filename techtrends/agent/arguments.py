"""Reading a call's arguments as models write them. A guess that has one meaning is taken."""

import json
import re
from calendar import monthrange
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from techtrends.agent.quoting import unquoted
from techtrends.answers.parameters import refuse_field
from techtrends.answers.request import Parameter
from techtrends.errors import BadParameter

_YEAR_OR_MONTH = re.compile(r"([12]\d{3})(?:-(0[1-9]|1[0-2]))?")
# Models fill in the parameters that they don't need.
_LEFT_OUT: tuple[Any, ...] = (None, "", [])


def read_arguments(
    tool: str, parameters: Mapping[str, Parameter], arguments: Mapping[str, Any]
) -> dict[str, Any]:
    """`parameters` are by the tool's names, and the result is by the API's."""
    given: dict[str, Any] = {}
    for spelling, value in arguments.items():
        # The library has `from_` and `in_`.
        name = spelling.removesuffix("_")
        if name not in parameters:
            if any(each.name == "query" for each in parameters.values()):
                refuse_field(name)
            raise _unknown(tool, parameters, spelling)
        if value in _LEFT_OUT:
            continue
        parameter = parameters[name]
        meant = _meant(parameter, value)
        if given.setdefault(parameter.name, meant) != meant:
            raise BadParameter(name, f"give it or '{name}_', not both.")
    return given


def _unknown(tool: str, parameters: Mapping[str, Parameter], name: str) -> BadParameter:
    close = get_close_matches(name.lower(), parameters, 1)
    guess = f" Is it '{close[0]}'?" if close else ""
    takes = ", ".join(parameters) or "no arguments"
    return BadParameter(name, f"there is no such.{guess} {tool} takes {takes}.")


def _meant(parameter: Parameter, value: Any) -> Any:
    if parameter.name in ("from", "to") and (span := _YEAR_OR_MONTH.fullmatch(str(value))):
        year = int(span[1])
        if parameter.name == "from":
            return f"{year}-{span[2] or '01'}-01"
        month = int(span[2] or 12)
        return f"{year}-{month:02}-{monthrange(year, month)[1]}"
    # Some clients send a list as its JSON, which would pass for one query of all the words.
    if parameter.is_list and isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, list):
        return [unquoted(each) if isinstance(each, str) else each for each in value]
    return unquoted(value) if isinstance(value, str) else value

"""A tool: one of the library's requests, and a view of its reply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, get_type_hints

from techtrends.agent.arguments import read_arguments
from techtrends.agent.briefs import ToolReply
from techtrends.agent.periods import MOST_PERIODS, fitting
from techtrends.agent.schemas import input_schema, output_schema
from techtrends.answers.extent import ExtentRequest
from techtrends.answers.job_selection import AboutJobs
from techtrends.answers.request import Parameter, Request
from techtrends.errors import BadParameter
from techtrends.library import TechTrends

# As the default of `interval`.
FITTED = object()
_FITTED_HELP = f"Calendar periods in UTC; by default the finest that makes {MOST_PERIODS} at most."


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    # Its annotations name the request and the reply.
    view: Callable[[TechTrends, Any], ToolReply]
    # By the API's names: defaults that suit a model's context, and what a caller can't set.
    defaults: Mapping[str, Any] = field(default_factory=dict)
    fixed: Mapping[str, Any] = field(default_factory=dict)
    renamed: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def request(self) -> type[Request[Any]]:
        return get_type_hints(self.view)["asked"]

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """By the names that a caller gives."""
        return {
            self.renamed.get(each.name, each.name): each
            for each in self.request.parameters()
            if each.name not in ("format", *self.fixed)
        }

    def input_schema(self) -> dict[str, Any]:
        schema = input_schema(self.parameters)
        for name, default in self.defaults.items():
            if default is FITTED:
                schema["properties"][name].pop("default", None)
                schema["properties"][name]["description"] = _FITTED_HELP
            else:
                schema["properties"][name]["default"] = default
        return schema

    def output_schema(self) -> dict[str, Any]:
        return output_schema(get_type_hints(self.view)["return"])

    def call(self, tt: TechTrends, arguments: Mapping[str, Any]) -> ToolReply:
        given = read_arguments(self.name, self.parameters, arguments)
        try:
            return self.view(tt, self._asked(tt, {**self.defaults, **given, **self.fixed}))
        except BadParameter as error:
            raise BadParameter(self.renamed.get(error.name, error.name), error.cause) from None

    def _asked(self, tt: TechTrends, given: dict[str, Any]) -> Request[Any]:
        is_fitted = given.get("interval") is FITTED and given.pop("interval")
        declared = self.request.parameters()
        values: dict[str, Any] = {each.attribute: given.get(each.name) for each in declared}
        asked: Any = self.request(**values)
        if not is_fitted:
            return asked
        of_jobs = isinstance(asked, AboutJobs) or asked.in_ == "jobs"
        extent = tt.ask(ExtentRequest.of(asked, in_="jobs" if of_jobs else asked.in_))
        choices = self.parameters["interval"].schema["enum"]
        # Jobs come once a month.
        choices = choices[choices.index("month") :] if of_jobs else choices
        return replace(asked, interval=fitting(extent, choices))

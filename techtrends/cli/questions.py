"""Each question of the library as a command, with its parameters as options."""

import inspect
import re
from functools import partial
from itertools import pairwise
from typing import Any

import click

from techtrends.answers.interpret import InterpretRequest
from techtrends.answers.parameters import Filters
from techtrends.answers.request import Parameter, Request
from techtrends.answers.resolving import NOT_BUILT
from techtrends.cli.views import print_remarks, show
from techtrends.errors import BadParameter, InvalidInput, Unavailable
from techtrends.library import TechTrends, questions
from techtrends.workspace import Workspace

_METAVARS = {"integer": "N", "number": "X", "boolean": "[true|false]", "date": "DATE"}
_COMPARISON = re.compile(r"(?i)vs\.?|versus|.*,")


class QuestionCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A switch may be followed by true or false, and takes no other word for its value."""
        switches = {each.opts[0] for each in self.params if each.metavar == _METAVARS["boolean"]}
        spelt = [
            f"{word}=true" if word in switches and after.lower() not in ("true", "false") else word
            for word, after in pairwise(args)
        ]
        return super().parse_args(ctx, spelt + args[-1:])


def commands() -> dict[str, type[Request[Any]]]:
    return {name.replace("_", "-"): question for name, question in questions().items()}


def command_for(name: str) -> click.Command:
    question = commands()[name]
    parameters = [each for each in question.parameters() if each.name != "format"]
    leading = [each for each in parameters if each.is_positional]
    return QuestionCommand(
        name,
        help=inspect.getdoc(question),
        epilog="\n\n".join(f"{each.name.upper()}: {each.help}" for each in leading),
        callback=partial(ask, name),
        params=[
            *(click.Argument(["words"], nargs=-1, metavar=_metavar(each)) for each in leading),
            *map(option_of, parameters),
            click.Option(["--json", "as_json"], is_flag=True, help="Print the API's JSON."),
            click.Option(["--csv", "as_csv"], is_flag=True, help="Print the API's CSV."),
        ],
    )


def ask(name: str, /, as_json: bool, as_csv: bool, **options: Any) -> None:
    if as_json and as_csv:
        raise click.UsageError("Choose one of --json and --csv.")
    request = request_of(commands()[name], format="csv" if as_csv else None, **options)
    with TechTrends(Workspace.open()) as library:
        if isinstance(request, Filters) and not library.published():
            raise Unavailable(NOT_BUILT)
        reply = library.ask(request)
    if as_json:
        click.echo(reply.to_json(indent=True))
    elif as_csv:
        click.echo(reply.to_csv().encode(), nl=False)
    else:
        show(reply)
    if not as_json:
        print_remarks(reply)
    if not getattr(reply, "ok", True):
        raise SystemExit(1)


def request_of(question: type[Request[Any]], words: tuple[str, ...] = (), **options: Any) -> Any:
    given = {}
    # The shell has cut up what is to be read as the search box's text.
    is_comparison = "true" in options.get("interpret", ()) and any(
        map(_COMPARISON.fullmatch, words)
    )
    is_one_text = is_comparison or question is InterpretRequest
    for parameter in question.parameters():
        values = options.get(parameter.attribute) or ()
        values = (values,) if isinstance(values, str) else values
        if parameter.is_positional and words:
            values += words if parameter.is_list and not is_one_text else (" ".join(words),)
        if values:
            given[parameter.name] = values
    try:
        return question.parse(given)
    except BadParameter as error:
        is_argument = any(p.name == error.name and p.is_positional for p in question.parameters())
        hint = error.name.upper() if is_argument else flag_of(error.name)
        raise click.BadParameter(error.cause, param_hint=f"'{hint}'") from None
    except InvalidInput as error:
        raise click.UsageError(str(error)) from None


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _metavar(parameter: Parameter) -> str:
    name = parameter.name.upper() + "..." * parameter.is_list
    return name if parameter.is_required else f"[{name}]"


def option_of(parameter: Parameter) -> click.Option:
    """The request checks the values, so that every edge refuses the same ones."""
    schema = parameter.schema
    kind = schema.get("items", schema)
    choices = f"[{'|'.join(kind['enum'])}]" if "enum" in kind else None
    default = f"  [default: {str(schema['default']).lower()}]" if "default" in schema else ""
    alone: dict[str, Any] = {"is_flag": False, "flag_value": "true"}
    return click.Option(
        [flag_of(parameter.name), parameter.attribute],
        multiple=True,
        metavar=choices or _METAVARS.get(kind.get("format", kind["type"]), "TEXT"),
        help=parameter.help + default,
        hidden=parameter.is_positional,
        **(alone if kind["type"] == "boolean" else {}),
    )


def _look_and_ask(**options: Any) -> None:
    """Unlike the API, the command takes the time to read the databases through."""
    Workspace.open().look_for_damage()
    ask("status", **options)


status = command_for("status")
status.callback = _look_and_ask
status.help = f"{status.help} Exits with 1 if there is a problem."


def _ask_either(listing: bool, as_json: bool, as_csv: bool, **options: Any) -> None:
    if listing and any(options.values()):
        raise click.UsageError("--list takes nothing else but --json or --csv.")
    ask("topic-list" if listing else "topics", as_json, as_csv, **options)


topics = command_for("topics")
topics.params.append(click.Option(["--list", "listing"], is_flag=True, help="As `topic-list`."))
topics.callback = _ask_either

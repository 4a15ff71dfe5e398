"""`techtrends label`."""

from typing import Any

import click

from techtrends.analysis.events.records import DEFINITIONS
from techtrends.cli.terminal import log, print_json, printable
from techtrends.errors import TechTrendsError
from techtrends.operate.labelling import Finding, Kind, Labeller
from techtrends.workspace import Workspace

_NEXT_STEP = "The next `techtrends update` publishes corrections; `techtrends train` learns them."
_KINDS: tuple[Kind, ...] = ("event", "company")
_ANSWERS = {
    "event": "[y]es, [n]o, yes but about another [c]ompany, [s]kip, [q]uit",
    "company": "[y]es, [n]o, another [c]ompany, [s]kip, [q]uit",
}


@click.command()
@click.argument("post", required=False)
@click.option("--event", multiple=True, metavar="EVENT[=COMPANY]", help="POST reports this event.")
@click.option("--not-event", multiple=True, metavar="EVENT", help="POST does not report this.")
@click.option("--company", multiple=True, help="POST mentions this company.")
@click.option("--not-company", multiple=True, help="POST does not mention this company.")
@click.option("--reset", is_flag=True, help="Withdraw POST's corrections.")
@click.option("--only", type=click.Choice(["event", "company"]), help="Ask about one kind.")
@click.option("--limit", type=click.IntRange(1, 10_000), default=20, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the cases or labels; ask nothing.")
def label(
    post: str | None, reset: bool, only: Kind | None, limit: int, as_json: bool, **said: Any
) -> None:
    """Correct events and companies.

    Without POST, asks about the least certain cases. With POST (the API's id, or SOURCE:ID),
    applies the options and shows its labels.
    """
    if post is None and (reset or any(said.values())):
        raise click.UsageError("Name the POST to correct.")
    labeller = Labeller(Workspace.open())
    if post is None:
        cases = labeller.doubtful([only] if only else list(_KINDS), limit)
    else:
        told = [(kind, typed, True) for kind in _KINDS for typed in said[kind]]
        told += [(kind, typed, False) for kind in _KINDS for typed in said[f"not_{kind}"]]
        cases = labeller.correct(post, told, reset)
        if told or reset:
            log.info(_NEXT_STEP)
    if as_json:
        print_json([{**found._asdict(), "title": title} for found, title in cases])
    elif post is not None:
        click.echo("\n".join(_describe(found) for found, _ in cases) or "No labels.")
    elif cases:
        _ask_about(labeller, cases)
    else:
        log.info("Nothing is waiting for a label. `techtrends update` labels new posts.")


def _ask_about(labeller: Labeller, cases: list[tuple[Finding, str]]) -> None:
    for number, (case, title) in enumerate(cases, 1):
        click.secho(printable(f"{number}/{len(cases)} post {case.post_id}: {title}"), bold=True)
        click.echo(f"  {_describe(case, title)}")
        if case.kind == "event":
            click.secho(f"  {DEFINITIONS[case.name]}", dim=True)
        choices = click.Choice(list("yncsq"), case_sensitive=False)
        try:
            answer = click.prompt(f"  {_ANSWERS[case.kind]}", "s", type=choices, show_choices=False)
            if answer == "q":
                break
            if answer == "c":
                _ask_company(labeller, case)
            elif answer != "s":
                labeller.judge(case, holds=answer == "y")
        except click.Abort:
            break
        click.echo()
    log.info(_NEXT_STEP)


def _ask_company(labeller: Labeller, case: Finding) -> None:
    while True:
        try:
            return labeller.judge(case, holds=False, other_firm=click.prompt("  Company"))
        except TechTrendsError as error:
            click.echo(f"  {printable(str(error))}", err=True)


def _describe(finding: Finding, title: str | None = None) -> str:
    about = f" about {finding.about}" if finding.about else ""
    evidence = "" if finding.evidence == title else f': "{finding.evidence}"'
    return printable(f"{finding.kind} {finding.name}{about} ({finding.confidence:.2f}){evidence}")

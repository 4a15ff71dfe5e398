"""`techtrends label`."""

from typing import Any

import click

from techtrends.analysis.events.records import DEFINITIONS
from techtrends.cli.terminal import log, print_json, printable
from techtrends.errors import InvalidInput, TechTrendsError
from techtrends.operate import labelling
from techtrends.pipeline.company_base import install_base
from techtrends.store import corrections, documents, references
from techtrends.store.corrections import Correction, Finding, Kind
from techtrends.store.database import Database
from techtrends.workspace import Workspace

_NEXT_STEP = "The next `techtrends update` publishes corrections; `techtrends train` learns them."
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
    db = Workspace.open().db
    install_base(db)
    if post is not None:
        findings = _correct(db, post, reset, said)
    else:
        with db.read() as connection:
            kinds: list[Kind] = [only] if only else ["event", "company"]
            findings = labelling.doubtful_cases(connection, kinds, limit)
    with db.read() as connection:
        listed = documents.listings(connection, [finding.post_id for finding in findings])
    titles = {listing.id: listing.title for listing in listed}
    findings = [finding for finding in findings if finding.post_id in titles]
    if as_json:
        print_json([{**found._asdict(), "title": titles[found.post_id]} for found in findings])
    elif post is not None:
        click.echo("\n".join(map(_describe, findings)) or "No labels.")
    elif findings:
        _ask_about(db, findings, titles)
    else:
        log.info("Nothing is waiting for a label. `techtrends update` labels new posts.")


def _correct(db: Database, post: str, reset: bool, said: dict[str, list[str]]) -> list[Finding]:
    """All of the options are stored, or none."""
    with db.write() as connection:
        post_id = references.post_id(connection, post)
        wanted = {
            make(connection, post_id, typed, present)
            for option, make, present in (
                ("event", labelling.event_correction, True),
                ("not_event", labelling.event_correction, False),
                ("company", labelling.company_correction, True),
                ("not_company", labelling.company_correction, False),
            )
            for typed in said[option]
        }
        names = [correction.name for correction in wanted]
        if len({correction[:3] for correction in wanted}) < len(wanted):
            raise InvalidInput(f"The options disagree about {max(names, key=names.count)}.")
        if reset:
            log.info("Withdrew %d corrections.", corrections.withdraw(connection, post_id))
        corrections.save(connection, wanted)
        if wanted or reset:
            log.info(_NEXT_STEP)
        return corrections.findings_of(connection, post_id)


def _ask_about(db: Database, cases: list[Finding], titles: dict[int, str]) -> None:
    """Each answer is stored at once, so stopping loses nothing."""
    for number, case in enumerate(cases, 1):
        title = titles[case.post_id]
        click.secho(printable(f"{number}/{len(cases)} post {case.post_id}: {title}"), bold=True)
        click.echo(f"  {_describe(case, title)}")
        if case.kind == "event":
            click.secho(f"  {DEFINITIONS[case.name]}", dim=True)
        choices = click.Choice(list("yncsq"), case_sensitive=False)
        try:
            answer = click.prompt(f"  {_ANSWERS[case.kind]}", "s", type=choices, show_choices=False)
            if answer == "q":
                break
            if answer != "s":
                _store_answer(db, case, answer)
        except click.Abort:
            break
        click.echo()
    log.info(_NEXT_STEP)


def _store_answer(db: Database, case: Finding, answer: str) -> None:
    said = [Correction(case.post_id, case.kind, case.name, present=answer == "y")]
    if answer == "c":
        # The firm of an event replaces the model's; another company stands beside the denial.
        said.append(_ask_company(db, case))
    with db.write() as connection:
        corrections.save(connection, said)


def _ask_company(db: Database, case: Finding) -> Correction:
    while True:
        typed = click.prompt("  Company")
        try:
            with db.read() as connection:
                if case.kind == "company":
                    return labelling.company_correction(connection, case.post_id, typed, True)
                typed = f"{case.name}={typed}"
                return labelling.event_correction(connection, case.post_id, typed, True)
        except TechTrendsError as error:
            click.echo(f"  {printable(str(error))}", err=True)


def _describe(finding: Finding, title: str | None = None) -> str:
    about = f" about {finding.about}" if finding.about else ""
    evidence = "" if finding.evidence == title else f': "{finding.evidence}"'
    return printable(f"{finding.kind} {finding.name}{about} ({finding.confidence:.2f}){evidence}")

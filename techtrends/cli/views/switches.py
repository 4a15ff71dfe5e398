"""Flows between technologies, and their sentences, as text."""

import click

from techtrends.answers.switch_sentences import SwitchSentence, SwitchSentences
from techtrends.answers.switches import Switches
from techtrends.cli.terminal import printable

_OF_A_SUBJECT = {"forward": "more arrive", "reverse": "more leave", "unclear": "no clear direction"}
_OF_A_FLOW = {
    "forward": "clearly fewer",
    "reverse": "clearly more",
    "unclear": "no clear direction",
}


def flows(reply: Switches) -> None:
    for subject in reply.subjects:
        counts = f"{subject.arrived:,} arrived, {subject.left:,} left"
        click.echo(printable(f"{subject.name}: {counts} ({_OF_A_SUBJECT[subject.direction]})"))
    for flow in reply.results:
        click.secho(
            printable(f"{flow.count:5,}  {flow.old_name} → {flow.new_name}"), bold=True, nl=False
        )
        click.echo(f"  ({flow.reverse:,} the other way: {_OF_A_FLOW[flow.direction]})")
        for example in flow.examples:
            _sentence(example, indent=7)
    click.echo(f"{len(reply.results)} of {reply.total:,} flows")
    click.secho(reply.note, dim=True)


def sentences(reply: SwitchSentences) -> None:
    for result in reply.results:
        _sentence(result, indent=0)
    click.echo(f"{len(reply.results)} of {reply.total:,} people and stories")


def _sentence(quoted: SwitchSentence, indent: int) -> None:
    who = "A post's title" if quoted.kind == "post" else quoted.author
    origin = " · ".join(filter(None, (who, quoted.time[:10], quoted.discussion)))
    click.echo(" " * indent + printable(quoted.sentence))
    click.secho(" " * (indent + 2) + printable(origin), dim=True)

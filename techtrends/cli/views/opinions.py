"""Praise and complaints as text."""

import click

from techtrends.answers.opinions import OpinionGroup, Opinions
from techtrends.cli.terminal import printable


def opinions(reply: Opinions) -> None:
    for side, groups in (("Praise", reply.praise), ("Complaints", reply.complaints)):
        click.secho(side if groups else f"{side}: none that is clear", bold=True)
        for group in groups:
            _group(group)
        click.echo()
    click.echo(printable(f"Read {reply.read:,} of {reply.total:,} comments on {reply.subject}"))


def _group(group: OpinionGroup) -> None:
    people = "1 person" if group.people == 1 else f"{group.people:,} people"
    click.secho(f"  {group.name}: {people}", bold=True)
    for quotation in group.quotations:
        comment = quotation.comment
        facts = comment.author, comment.time[:10], comment.discussion
        click.echo(f"    {printable(quotation.text)}")
        click.secho(f"      {printable(' · '.join(filter(None, facts)))}", dim=True)

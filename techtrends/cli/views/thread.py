"""A thread as indented text."""

from textwrap import indent

import click

from techtrends.answers.thread import ThreadPage
from techtrends.cli.terminal import printable

_DEEPEST = 20


def thread(reply: ThreadPage) -> None:
    for comment in reply.results:
        heading = f"{comment.source}:{comment.source_id}  {comment.time}  {comment.author or ''}"
        text = "[gone]" if comment.text is None else comment.text
        lines = map(printable, [heading.rstrip(), *text.split("\n")])
        click.echo(indent("\n".join(lines), "  " * min(comment.depth, _DEEPEST)) + "\n")
    click.echo(f"{len(reply.results):,} of {reply.total:,} comments")

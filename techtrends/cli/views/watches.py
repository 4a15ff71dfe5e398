"""Watches, their logs and their previews as text."""

import click

from techtrends.answers.comment_results import CommentResult
from techtrends.answers.results import Result
from techtrends.answers.watch_command import WatchCommand
from techtrends.cli.terminal import printable
from techtrends.plurals import counted
from techtrends.watches.listing import ListedWatch, WatchList, WatchLog
from techtrends.watches.preview import DAYS, PreviewedMessage, WatchPreview

_RESULTS_SHOWN = 5


def command(reply: WatchCommand) -> None:
    """On one line, since a shell would run the first half of a wrapped one."""
    click.echo(reply.command)


def watches(reply: WatchList) -> None:
    for watch in reply.results:
        click.secho(printable(f"{watch.name}: {watch.query}"), bold=True)
        for line in filter(None, [_rule(watch), _health(watch), watch.problem]):
            click.echo(printable(f"  {line}"))
    if not reply.results:
        click.echo("There are no watches; `techtrends watch add` makes one.", err=True)


def log(reply: WatchLog) -> None:
    for line in reply.results:
        facts = [line.receiver, f"{line.kind} of {line.items:,}", line.id]
        facts += [f"{line.attempts} attempts"] * (line.attempts > 1)
        facts += [f"next attempt {line.next_attempt}"] * bool(line.next_attempt)
        facts += [f"last failure: {line.error}"] * bool(line.error)
        click.echo(printable(f"{line.created}  {line.state:<7}  {'; '.join(facts)}"))
    if not reply.results:
        click.echo("It has had nothing to tell lately.", err=True)


def preview(reply: WatchPreview) -> None:
    for message in reversed(reply.messages):
        click.secho(f"{message.time[:16].replace('T', ' ')}  {_subject(message)}", bold=True)
        for result in message.results[:_RESULTS_SHOWN]:
            _result(result)
        if (more := message.total - len(message.results[:_RESULTS_SHOWN])) > 0:
            click.echo(f"  and {more:,} more")
        click.echo()
    shown = f" The newest {len(reply.messages)} are shown." * (
        0 < len(reply.messages) < reply.total
    )
    click.echo(
        f"{counted(reply.total, 'message')} in the {DAYS} days to {reply.end[:10]}, or"
        f" {reply.per_day:g} a day, from {counted(reply.matches, 'matching item')}.{shown}"
    )


def _rule(watch: ListedWatch) -> str:
    parts = [f"{'spikes in' if watch.on == 'spike' else 'in'} {' and '.join(watch.places)}"]
    parts += [f"from {watch.min_votes:,} votes"] if watch.min_votes else []
    parts += [f"every {watch.every}"] if watch.every else []
    return "; ".join([*parts, f"to {', '.join(watch.receivers)}", f"added {watch.added}"])


def _health(watch: ListedWatch) -> str:
    parts = [watch.state, f"last sent {watch.last_sent or 'never'}"]
    parts += [f"{watch.waiting:,} waiting"] if watch.waiting else []
    parts += [f"{watch.gathered:,} gathered for {watch.next_digest}"] if watch.every else []
    return "; ".join(parts)


def _subject(message: PreviewedMessage) -> str:
    if message.usual is not None:
        return f"A spike, on a day that usually has {message.usual:g} matches"
    count = counted(message.total, "result")
    return count if message.kind == "match" else f"A {message.kind} of {count}"


def _result(result: Result | CommentResult) -> None:
    if isinstance(result, Result):
        votes = "" if result.votes is None else f" ({counted(result.votes, 'vote')})"
        heading, link = result.title + votes, result.discussion or result.url
    else:
        heading, link = result.heading, result.discussion
    click.echo(printable(f"  {heading}"))
    for line in filter(None, [result.snippet != result.title and result.snippet, link]):
        click.echo(printable(f"    {line}"))

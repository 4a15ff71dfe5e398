"""Charts and terms as text."""

import shutil

import click

from techtrends.answers.topic_list import ListedTopics
from techtrends.answers.topics import TermList
from techtrends.answers.trends import Series, TrendsReply
from techtrends.cli.terminal import printable

_EIGHTHS = " ▏▎▍▌▋▊▉"
_TEXT_COLUMNS = 56


def trends(reply: TrendsReply) -> None:
    # One scale for all series, so that their bars compare.
    highest = max((p.share or 0 for series in reply.series for p in series.points), default=0)
    width = max(10, shutil.get_terminal_size().columns - _TEXT_COLUMNS)
    for series in reply.series:
        _print_series(series, width / (highest or 1))
    if reply.min is not None:
        click.echo(f"Counted: posts with a similarity of at least {reply.min}.")
    for change in reply.break_causes:
        click.echo(printable(f"Break on {change.date}: {change.source}, {change.cause}."))
    for gap in reply.gaps:
        fill = f" Fill it with `{gap.backfill}`." if gap.backfill else ""
        click.echo(printable(f"Gap in {gap.source}: {gap.start} to {gap.end}.{fill}"))


def _print_series(series: Series, scale: float) -> None:
    name = f"{series.query} on {series.source}" if series.source else series.query
    click.secho(f"{printable(name)}: per 1,000 posts", bold=True)
    for point in series.points:
        if point.share is None:
            click.secho(
                f"{point.start}  {'no posts' if point.coverage else 'not collected'}", dim=True
            )
            continue
        whole, eighths = divmod(round(point.share * scale * 8), 8)
        notes = ["partial"] * point.partial
        notes += [f"{point.coverage:.0%} collected"] * (point.coverage < 0.95)
        click.echo(
            f"{point.start} {point.share * 1000:6.1f} {point.count:>7,} of {point.total:<9,}"
            f"{'█' * whole}{_EIGHTHS[eighths]} {', '.join(notes)}".rstrip()
        )
    for spike in series.spikes:
        click.echo(f"Spike in {spike.start}: {printable(spike.post.title)}")
    growth = series.growth
    if growth and growth.change is not None:
        known = growth.low is not None and growth.high is not None
        interval = f" (95%: {growth.low:+.0%} to {growth.high:+.0%})" if known else ""
        click.echo(
            f"Growth: {growth.change:+.0%}{interval}, from {growth.before.start}.."
            f"{growth.before.end} to {growth.after.start}..{growth.after.end}."
        )
    click.echo()


def topics(reply: ListedTopics) -> None:
    for topic in reply.results:
        click.echo(printable(f"{topic.query:30} {', '.join((topic.name, *topic.aliases))}"))


def terms(found: TermList) -> None:
    heading = f"{found.kind.capitalize()} terms, {found.from_} to {found.to}"
    click.echo(f"{heading} ({found.total:,} posts)")
    if baseline := found.baseline:
        click.echo(f"Compared with {baseline['from']} to {baseline['to']}")
    if found.note:
        click.echo(printable(found.note))
    for term in found.results:
        rise = f"{term.expected:7.1f} expected  {term.pattern:9}  " if term.pattern else ""
        also = f"  (also {', '.join(term.variants)})" if term.variants else ""
        click.echo(printable(f"{term.count:7,} posts  {rise}{term.term}{also}"))

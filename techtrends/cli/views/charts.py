"""Charts and terms as text."""

import shutil

import click

from techtrends.answers.collections import noun_of
from techtrends.answers.series import Series
from techtrends.answers.topic_list import ListedTopics
from techtrends.answers.topics import TermList
from techtrends.answers.trends import TrendsReply
from techtrends.answers.wording import cause_of, growth_in_words
from techtrends.cli.terminal import printable

_EIGHTHS = " ▏▎▍▌▋▊▉"
_TEXT_COLUMNS = 56


def trends(reply: TrendsReply) -> None:
    # One scale for all series, so that their bars compare.
    highest = max((p.share or 0 for series in reply.series for p in series.points), default=0)
    width = max(10, shutil.get_terminal_size().columns - _TEXT_COLUMNS)
    for series in reply.series:
        _print_series(series, noun_of(reply.in_), width / (highest or 1))
    if reply.min is not None:
        click.echo(f"Counted: posts with a similarity of at least {reply.min}.")
    for change in reply.break_causes:
        only = f" for '{change.query}'" if change.query else ""
        click.echo(printable(f"Break on {change.date}{only}: {change.source}, {change.cause}."))
    for gap in reply.gaps:
        fill = f" Fill it with `{gap.backfill}`." if gap.backfill else ""
        click.echo(printable(f"Gap in {gap.source}: {gap.start} to {gap.end}.{fill}"))


def _print_series(series: Series, noun: str, scale: float) -> None:
    name = f"{series.query} on {series.source}" if series.source else series.query
    click.secho(f"{printable(name)}: per 1,000 {noun}", bold=True)
    for point in series.points:
        if point.share is None:
            click.secho(
                f"{point.start}  {f'no {noun}' if point.coverage else 'not collected'}", dim=True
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
        click.echo(f"Spike in {spike.start}: {printable(cause_of(spike))}")
    for peak in series.long_threads:
        click.echo(f"Peak of few threads in {peak.start}: {printable(cause_of(peak))}")
    if series.in_comments:
        click.echo(f"{series.in_comments:,} comments match too; add --in comments.")
    if series.growth:
        click.echo(f"Growth: {growth_in_words(series.growth, noun)}")
    click.echo()


def topics(reply: ListedTopics) -> None:
    for topic in reply.results:
        names = dict.fromkeys((topic.name, *topic.aliases, *topic.ambiguous))
        click.echo(printable(f"{topic.query:30} {', '.join(names)}"))


def terms(found: TermList) -> None:
    noun = noun_of(found.in_)
    heading = f"{found.kind.capitalize()} terms, {found.from_} to {found.to}"
    click.echo(f"{heading} ({found.total:,} {noun})")
    if baseline := found.baseline:
        click.echo(f"Compared with {baseline['from']} to {baseline['to']}")
    if found.note:
        click.echo(printable(found.note))
    for term in found.results:
        rise = f"{term.expected:7.1f} expected  {term.pattern:9}  " if term.pattern else ""
        also = f"  (also {', '.join(term.variants)})" if term.variants else ""
        click.echo(printable(f"{term.count:7,} {noun}  {rise}{term.term}{also}"))

import shutil
from typing import Any

import click

from techtrends.analysis.trends.buckets import INTERVALS, Interval
from techtrends.answers import trends as answers
from techtrends.answers.trends import Series
from techtrends.cli.asking import print_hints, published, query_options, reading_of, scope_of
from techtrends.cli.terminal import print_json, printable
from techtrends.workspace import Workspace

_EIGHTHS = " ▏▎▍▌▋▊▉"
_TEXT_COLUMNS = 56


@click.command()
@click.argument("queries", nargs=-1, required=True)
@click.option("--interval", type=click.Choice(INTERVALS), default="month", show_default=True)
@click.option("--split", type=click.Choice(["source"]), help="One series per source.")
@query_options
def trends(queries: tuple[str, ...], interval: Interval, split: str | None, **options: Any) -> None:
    """Chart each query's share of all posts."""
    workspace = Workspace.open()
    snapshot = published(workspace)
    reading, scope = reading_of(options, for_chart=True), scope_of(snapshot, options)
    reply = answers.trends(workspace, snapshot, queries, interval, reading, scope, bool(split))
    if options["as_json"]:
        print_json(reply)
        return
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
    print_hints(reply.notices, [series.topic for series in reply.series])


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

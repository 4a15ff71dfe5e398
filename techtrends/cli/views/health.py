"""The status and the browsemaps as text."""

from typing import Any

import click
from rich.filesize import decimal

from techtrends.answers.browsemap.overview import BrowsemapList
from techtrends.answers.status import Status, Stretch
from techtrends.cli.terminal import printable
from techtrends.settings.root import data_folder


def status(found: Status) -> None:
    for name, value in [("Data", str(data_folder())), *_lines(found)]:
        click.echo(printable(f"{name:<12} {value}"))


def _lines(found: Status) -> list[tuple[str, str]]:
    stored = "can't be counted" if found.posts is None else f"{found.posts:,} stored"
    lines = [("Posts", stored + " (made up for the demo)" * found.demo)]
    if published := found.snapshot:
        waiting = "; changes are waiting for the next update" * published.is_behind
        lines.append(("Published", f"{published.posts:,} at {published.published}{waiting}"))
    lines += [("", _held(held.source, held.posts, held.collected)) for held in found.holdings]
    if found.comments:
        backlog = f"; {found.comment_backlog:,} wait for the index" if found.comment_backlog else ""
        lines.append(("Comments", f"{found.comments:,} stored{backlog}"))
    lines += [("", _held(of.source, of.comments, of.collected)) for of in found.comment_holdings]
    lines += [("Jobs", _held(of.source, of.jobs, of.collected)) for of in found.job_holdings]
    for source in found.sources:
        facts = [source.state]
        if source.enabled:
            facts += [f"last success {source.last_success or 'never'}"]
            facts += [f"{source.backlog:,} pages to fetch"]
        if source.history:
            facts.append(f"{source.history.done:.0%} of history since {source.history.target}")
        if comments := source.comment_history:
            to_come = f" ({decimal(comments.needs_bytes)} to come)" * (comments.needs_bytes > 0)
            facts.append(f"{comments.done:.0%} of comments since {comments.target}{to_come}")
        if source.last_error:
            facts.append(f"last error {source.last_error_time}: {source.last_error}")
        lines.append((source.name, "; ".join(facts)))
    if embeddings := found.embeddings:
        counted = f"{embeddings.posts:,} done, {embeddings.backlog:,} to go"
        state = counted if embeddings.enabled else "off"
        lines.append(("Embeddings", embeddings.problem or state))
    if disk := found.disk:
        growth = disk.growth_bytes_per_day
        growing = f", growing by {decimal(int(growth))} a day" if growth and growth > 0 else ""
        used, free = decimal(disk.used_bytes), decimal(disk.free_bytes)
        lines.append(("Disk", f"{used} used{growing}; {free} free"))
    if (watches := found.watches) and watches.total:
        state = f"{watches.failing:,} failing; messages waiting: {watches.waiting:,}"
        lines.append(("Watches", f"{watches.total:,}, of which {state}"))
    if found.activity:
        lines += _activity_lines(found.activity)
    lines += [("Note", found.notice)] if found.notice else []
    return lines + [("Problem", problem) for problem in found.problems]


def _held(source: str, count: int, collected: list[Stretch]) -> str:
    span = f", {collected[0].start} to {collected[-1].end}" if collected else ""
    gaps = f", in {len(collected)} stretches" * (len(collected) > 1)
    return f"{source}: {count:,}{span}{gaps}"


def _activity_lines(activity: dict[str, Any]) -> list[tuple[str, str]]:
    empty: dict[str, list[str]] = {}
    for browsemap in activity["maps"] if activity["rows"] else []:
        if browsemap["missing"]:
            empty.setdefault(browsemap["missing"], []).append(browsemap["name"])
    return [
        ("Activity", f"{activity['rows']:,} rows" if activity["enabled"] else "off"),
        *(("", f'No "also viewed" for {", ".join(names)}. {why}') for why, names in empty.items()),
    ]


def browsemaps(reply: BrowsemapList) -> None:
    click.echo(f"Activity is {'on' if reply.enabled else 'off'}: {reply.rows:,} rows.")
    for found in reply.maps:
        built = (
            f"{found['lists']:,} lists, built {found['built']}" if found["built"] else "not built"
        )
        click.echo(f"{found['name']}: {built}{' (held)' if found['held'] else ''}")
        for variant in found["variants"]:
            click.echo(f"  {variant['name']} ({variant['percent']}%): {_rate(variant)}")
    for problem in reply.problems:
        click.echo(problem)


def _rate(variant: dict[str, Any]) -> str:
    if variant["click_through"] is None:
        return "too few visitors to report"
    return (
        "click-through {rate:.1%} (95% interval {low:.1%} to {high:.1%}),"
        " {clicks:,} of {views:,} views by {visitors:,} visitors"
    ).format(**variant["click_through"])

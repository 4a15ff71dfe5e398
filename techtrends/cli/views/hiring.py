"""Jobs and their figures as text."""

from collections.abc import Iterable

import click

from techtrends.answers.hiring import Hiring
from techtrends.answers.job_results import JobList, YearlySalary
from techtrends.answers.salaries import Salaries, SalaryRow
from techtrends.cli.terminal import printable

_VISAS = {True: "visa", False: "no visa", None: ""}


def jobs(reply: JobList) -> None:
    for result in reply.results:
        job = result.job
        facts = result.month, _pay(job.salary), _VISAS[job.visa], ", ".join(job.topics)
        click.secho(printable(result.heading), bold=True)
        lines = " · ".join(filter(None, facts)), result.snippet, result.discussion
        for line in filter(None, lines):
            click.echo(f"  {printable(line)}")
    click.echo(f"{len(reply.results)} of {reply.total:,} jobs")


def hiring(reply: Hiring) -> None:
    for period in reply.results:
        if period.coverage:
            remote = f", {period.remote / period.jobs:4.0%} remote" if period.jobs else ""
            lacking = f"  {period.coverage:.0%} collected" * (period.coverage < 1)
            marks = "  partial" if period.partial else lacking
            click.echo(f"{period.start} {period.jobs:6,} jobs{remote}{marks}")
        else:
            click.secho(f"{period.start}  not collected", dim=True)
    if recent := reply.recent:
        click.secho(f"\n{recent.start} to {recent.end}: {recent.jobs:,} jobs", bold=True)
    _line("Asked for", (f"{each.name} {each.share:.0%}" for each in reply.technologies))
    _line("Together", (f"{' + '.join(each.names)} {each.count:,}" for each in reply.together))
    _line("Employers", (f"{each.name} {each.count:,}" for each in reply.employers))
    for label, moved in (("Rising", reply.rising), ("Falling", reply.falling)):
        since = f"{label} since {reply.earlier.start}..{reply.earlier.end}" if reply.earlier else ""
        _line(
            since, (f"{each.name} {each.earlier_share:.1%} to {each.share:.1%}" for each in moved)
        )
    click.secho(reply.note, dim=True)


def _line(label: str, items: Iterable[str]) -> None:
    if listed := ", ".join(items):
        click.echo(printable(f"{label}: {listed}"))


def salaries(reply: Salaries) -> None:
    if reply.overall and reply.currency:
        click.secho(f"Yearly salaries in {reply.currency}: the three quartiles", bold=True)
        for row in reply.results:
            _quartiles(str(row.start), row)
        _quartiles("In all", reply.overall)
    _line("Currencies", (f"{each.currency} {each.count:,}" for each in reply.currencies))
    click.secho(reply.note, dim=True)


def _quartiles(label: str, row: SalaryRow) -> None:
    figures = f"{row.q1:9,} {row.median:9,} {row.q3:9,}" if row.median else "too few".center(29)
    partial = "  partial" * row.partial
    click.echo(f"{label:10} {figures}  {row.count:,} of {row.jobs:,} jobs state one{partial}")


def _pay(salary: YearlySalary | None) -> str:
    if not salary:
        return ""
    amounts = " to ".join(f"{end:,}" for end in dict.fromkeys((salary.min, salary.max)) if end)
    bound = "up to " if not salary.min else "from " if not salary.max else ""
    return f"{bound}{amounts} {salary.currency or ''}".strip()

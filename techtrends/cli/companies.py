"""`techtrends companies`."""

from collections.abc import Iterator
from pathlib import Path

import click

from techtrends.cli.importing import BadRowReport, load_each
from techtrends.cli.questions import command_for
from techtrends.cli.terminal import log
from techtrends.formats.companies import read_companies
from techtrends.formats.records import BadRow
from techtrends.model import Company
from techtrends.pipeline.company_base import clear_imported, import_companies
from techtrends.workspace import Workspace

_NEXT_STEP = "The next `techtrends update` or `build` links stored posts to the base as it is now."


class _FindsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_named = args and args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if is_named else ["find", *args])


@click.group(cls=_FindsByDefault)
def companies() -> None:
    """Find companies, which is the default, or change the base that posts are linked to."""


companies.add_command(command_for("companies"), "find")


@companies.command("import")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def import_(files: tuple[Path, ...]) -> None:
    """Add the SEC's company_tickers.json, or your own CSV or JSON Lines.

    The columns are name and, if you like, aliases, former_names, domain, sector, ticker and id.
    Bad rows are reported, the good ones are stored, and the exit status is then 1.
    """
    db = Workspace.open().db

    def load(path: Path, report: BadRowReport) -> str:
        counts = import_companies(db, _good_rows(path, report))
        parts = [f"{counts[kind]:,} {kind}" for kind in ("new", "updated", "unchanged")]
        return f"{', '.join(parts)}, {report.count:,} bad"

    load_each(files, load, _NEXT_STEP)


def _good_rows(path: Path, report: BadRowReport) -> Iterator[Company]:
    for row in read_companies(path):
        if isinstance(row, BadRow):
            report(row)
        else:
            yield row


@companies.command()
@click.confirmation_option(prompt="Remove every imported company?")
def clear() -> None:
    """Remove all that was imported, leaving the shipped base."""
    log.info("Removed %s imported entries.", f"{clear_imported(Workspace.open().db):,}")
    log.info(_NEXT_STEP)

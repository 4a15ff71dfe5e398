"""The `techtrends` command. Each subcommand is imported only when it is used."""

import errno
import os
from importlib import import_module
from typing import Any

import click

from techtrends.cli.terminal import set_up_logging
from techtrends.errors import TechTrendsError
from techtrends.pipeline.pool import collect_garbage_rarely

# Each command that is more than a question, and the module that defines it as `name` or `name_`.
SECTIONS = {
    "Run": {"up": "up", "serve": "serve", "demo": "serve", "mcp": "serve", "watch": "watch"},
    "Get data in and out": {
        "crawl": "crawl",
        "backfill": "crawl",
        "feeds": "feeds",
        "import": "importing",
        "import-activity": "importing",
        "export": "export",
    },
    "Publish": {
        "build": "build",
        "update": "build",
        "embed": "build",
        "deliver": "build",
        "extract": "build",
        "worker": "worker",
    },
    "Look after the data": {
        "status": "questions",
        "label": "label",
        "train": "train",
        "remove": "remove",
        "backup": "backup",
        "restore": "backup",
        "accept-loss": "backup",
    },
}
COMMANDS = {name: module for section in SECTIONS.values() for name, module in section.items()}
COMMANDS |= {"topics": "questions", "companies": "companies"}
# Room for the whole first sentence of any command's help.
_SENTENCE = 200


def _questions() -> Any:
    return import_module(f"{__name__}.questions")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(dict.fromkeys([*_questions().commands(), *COMMANDS]))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return _questions().command_for(name) if name in _questions().commands() else None
        module = import_module(f"{__name__}.{COMMANDS[name]}")
        attribute = name.replace("-", "_")
        return getattr(module, f"{attribute}_", None) or getattr(module, attribute)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        listed = {name for section in SECTIONS.values() for name in section}
        questions = [name for name in self.list_commands(ctx) if name not in listed]
        for title, names in [*SECTIONS.items(), ("Ask", questions)]:
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(title):
                formatter.write_dl(
                    [(name, each.get_short_help_str(_SENTENCE)) for name, each in commands if each]
                )

    def invoke(self, ctx: click.Context) -> Any:
        # Processes share out the cores, and threads inside the maths libraries would spin against
        # them. numpy reads this when a command's module imports it, which is before `main` runs.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        collect_garbage_rarely()
        try:
            return super().invoke(ctx)
        except TechTrendsError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-q", "--quiet", is_flag=True, help="Say nothing unless something fails.")
@click.version_option(package_name="techtrends")
def main(quiet: bool) -> None:
    """Search and trends for Hacker News, Reddit and tech blogs.

    Begin with `techtrends up`, or look around with `techtrends demo`. Data and techtrends.toml
    live in the folder that TECHTRENDS_DATA names, and `techtrends status` prints it.
    """
    set_up_logging(quiet)
    # What is written may hold passwords and readers' history.
    os.umask(0o077)

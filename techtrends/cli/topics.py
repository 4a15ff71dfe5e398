"""`techtrends topics`, whose `--list` asks another question."""

from typing import Any

import click

from techtrends.cli.questions import ask, command_for


def _ask_either(listing: bool, as_json: bool, as_csv: bool, **options: Any) -> None:
    if listing and any(options.values()):
        raise click.UsageError("--list takes nothing else but --json or --csv.")
    ask("topic-list" if listing else "topics", as_json, as_csv, **options)


topics = command_for("topics")
topics.params.append(click.Option(["--list", "listing"], is_flag=True, help="As `topic-list`."))
topics.callback = _ask_either

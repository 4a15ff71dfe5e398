import re

import click

from techtrends.cli import main


def test_the_help_begins_with_up_and_gives_each_command_a_whole_sentence(cli):
    text = cli("--help").stdout.partition("\nRun:\n")[2]
    names = re.findall(r"(?m)^  (\S+)", text)
    assert names[0] == "up"
    assert sorted(names) == sorted(main.list_commands(click.Context(main)))
    assert "..." not in text

"""`techtrends status`, which unlike the API takes the time to read the databases through."""

from typing import Any

from techtrends.cli.questions import ask, command_for
from techtrends.workspace import Workspace


def _look_and_ask(**options: Any) -> None:
    Workspace.open().look_for_damage()
    ask("status", **options)


status = command_for("status")
status.callback = _look_and_ask
status.help = f"{status.help} Exits with 1 if there is a problem."

"""The state of every browsemap."""

import time
from dataclasses import dataclass
from typing import Any

from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request
from techtrends.formats.tables import Table
from techtrends.pipeline.browsemap.health import activity_status

_COLUMNS = {"name": str, "entity": str, "built": str, "lists": int, "held": bool}


@dataclass
class BrowsemapList(Reply):
    results: list[dict[str, Any]]
    # The rest is as under `activity` in the status.
    enabled: bool
    rows: int
    feeds: list[dict[str, Any]]
    maps: list[dict[str, Any]]
    problems: list[str]

    def table(self) -> Table:
        return Table(_COLUMNS, [[found[name] for name in _COLUMNS] for found in self.results])


@dataclass(frozen=True)
class BrowsemapsRequest(Request[BrowsemapList]):
    """The maps, when each was built, the click-through of their variants, and the audit."""

    path = "/browsemaps"
    is_live = True

    def answer(self, desk: Desk) -> BrowsemapList:
        status = activity_status(desk.workspace, int(time.time()))
        return BrowsemapList(results=status["maps"], **status)

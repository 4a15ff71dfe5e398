"""What a copy of the databases holds that can't be rebuilt, and what a later copy has lost."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from techtrends.store.files import connect
from techtrends.store.state import Key

# Set anew when the operator goes on after a loss.
FRESH_START = Key("fresh_start", 0)

# Each is a sum. What sources delete, readers erase or retention ends still counts as held.
_HELD = {
    "posts": (
        "SELECT count(*) FROM posts",
        "SELECT count(post_id) FROM hidden_posts",
        "SELECT count(post_time) FROM tombstones WHERE cause = 'source'",
    ),
    "pages": ("SELECT count(*) FROM pages",),
    "corrections": ("SELECT count(*) FROM corrections",),
    "imported companies": ("SELECT count(*) FROM imported_companies",),
}
_ACTIVITY = ("SELECT count(*) FROM activity", "SELECT value FROM state WHERE key = 'forgotten'")
_REMOVED = ("SELECT count(post_time) FROM tombstones WHERE cause IN ('operator', 'site')",)
_FRESH_START = (f"SELECT value FROM state WHERE key = '{FRESH_START.name}'",)
_MOST_UNREMARKABLE = 20


@dataclass
class Inventory:
    held: dict[str, int]
    # A day's new posts could hide these two from the counts.
    removed: int
    fresh_start: int

    @classmethod
    def of(cls, main: Path, activity: Path) -> "Inventory":
        held = {kind: _total(main, queries) for kind, queries in _HELD.items()}
        held["rows of activity"] = _total(activity, _ACTIVITY)
        return cls(held, _total(main, _REMOVED), _total(main, _FRESH_START))

    def lost_in(self, later: "Inventory") -> str | None:
        """The first large loss, in words."""
        lost = {kind: had - later.held.get(kind, 0) for kind, had in self.held.items()}
        lost["posts"] = max(lost["posts"], later.removed - self.removed)
        for kind, count in lost.items():
            if count > min(_MOST_UNREMARKABLE, self.held[kind] / 2):
                return f"{count:,} {kind}"
        return None if later.fresh_start == self.fresh_start else "what `accept-loss` gave up"


def _total(path: Path, queries: tuple[str, ...]) -> int:
    if not path.exists():
        return 0
    total = 0
    with closing(connect(path)) as connection:
        for query in queries:
            try:
                total += sum(int(value) for (value,) in connection.execute(query))
            except sqlite3.OperationalError as error:
                # An earlier schema lacks some tables and columns.
                if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                    raise
    return total

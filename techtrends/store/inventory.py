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
    "comments": ("SELECT coalesce(max(id), 0) FROM comments",),
    "pages": ("SELECT count(*) FROM pages",),
    "corrections": ("SELECT count(*) FROM corrections",),
    "imported companies": ("SELECT count(*) FROM imported_companies",),
}
_ACTIVITY = ("SELECT count(*) FROM activity", "SELECT value FROM state WHERE key = 'forgotten'")
_REMOVED = (
    "SELECT count(post_time) FROM tombstones WHERE cause IN ('operator', 'site', 'author')",
)
_REMOVED_COMMENTS = ("SELECT removed FROM comment_sources",)
_FRESH_START = (f"SELECT value FROM state WHERE key = '{FRESH_START.name}'",)
_MOST_UNREMARKABLE = 20


@dataclass
class Inventory:
    held: dict[str, int]
    # A day's new posts could hide these from the counts.
    removed: int
    fresh_start: int
    removed_comments: int = 0

    @classmethod
    def of(cls, main: Path, activity: Path) -> "Inventory":
        held = {kind: _total(main, queries) for kind, queries in _HELD.items()}
        held["rows of activity"] = _total(activity, _ACTIVITY)
        return cls(held, *(_total(main, q) for q in (_REMOVED, _FRESH_START, _REMOVED_COMMENTS)))

    def lost_in(self, later: "Inventory") -> str | None:
        """The first large loss, in words."""
        lost = {kind: had - later.held.get(kind, 0) for kind, had in self.held.items()}
        lost["posts"] = max(lost["posts"], later.removed - self.removed)
        removed = later.removed_comments - self.removed_comments
        lost["comments"] = max(lost.get("comments", 0), min(removed, self.held.get("comments", 0)))
        for kind, count in lost.items():
            if count > min(_MOST_UNREMARKABLE, self.held.get(kind, 0) / 2):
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

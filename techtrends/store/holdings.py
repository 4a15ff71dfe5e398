"""How much the database last held. Kept outside it, this tells an emptied or swapped one."""

from pathlib import Path
from typing import Any

from techtrends.errors import Unavailable
from techtrends.store import changes, comments, posts
from techtrends.store.database import Database
from techtrends.store.files import read_note, write_note

FILE_NAME = "holdings.json"
_KINDS = ("posts", "comments")
_SMALLEST_DATABASE = 512
# Fewer may be missing, as from a recent copy that the operator put back by hand.
_MOST_MISSING, _LARGEST_SHARE_MISSING = 1000, 0.1


class Holdings:
    def __init__(self, database: Path, snapshots: Path) -> None:
        self._database, self._snapshots = database, snapshots
        self._note = database.with_name(FILE_NAME)

    def check_file(self) -> None:
        """Call this before opening the database, which would make a new one in its place."""
        is_there = self._database.exists() and self._database.stat().st_size >= _SMALLEST_DATABASE
        last = {} if is_there else self._last()
        for kind in filter(last.get, _KINDS):
            raise self._loss(last, kind, 0)

    def check(self, db: Database) -> None:
        """Note what the database holds now, unless items have gone that it did not remove."""
        # In this order, a writer in between can only make the database the newer of the two.
        last = self._last()
        with db.read() as connection:
            now = {"posts": posts.count(connection), "revision": changes.revision(connection)}
            missing = last.get("posts", 0) - now["posts"]
            if missing > 0:
                missing -= connection.exec_driver_sql(
                    "SELECT count(*) FROM changes WHERE revision > ?"
                    " AND NOT EXISTS (SELECT 1 FROM posts WHERE id = post_id)",
                    (last["revision"],),
                ).scalar_one()
            # No comment's row is ever deleted, so the highest id is their number.
            now["comments"] = comments.newest_id(connection)
        lost = {"posts": missing, "comments": last.get("comments", 0) - now["comments"]}
        for kind, count in lost.items():
            if count > min(_MOST_MISSING, _LARGEST_SHARE_MISSING * last.get(kind, 0)):
                raise self._loss(last, kind, now[kind])
        if now != read_note(self._note):
            write_note(self._note, now)

    def known_loss(self) -> str | None:
        """What the last check found, in any process."""
        return (read_note(self._note) or {}).get("loss")

    def forget(self) -> None:
        self._note.unlink(missing_ok=True)

    def _last(self) -> dict[str, Any]:
        """Without the note, the newest snapshot is the witness."""
        known = read_note(self._note)
        if known is None and (manifests := sorted(self._snapshots.glob("[0-9]*/manifest.json"))):
            known = read_note(manifests[-1])
        return {name: known.get(name, 0) for name in (*_KINDS, "revision")} if known else {}

    def _loss(self, last: dict[str, Any], kind: str, left: int) -> Unavailable:
        name = self._database.name
        message = (
            f"{name} held {last[kind]:,} {kind} and now holds {left:,}: it was emptied, deleted"
            " or replaced. Stop TechTrends, then put the file back or run `techtrends restore"
            f" --force BACKUP`. To go on without them, run `techtrends accept-loss {name}`."
        )
        if message != self.known_loss():
            write_note(self._note, last | {"loss": message})
        return Unavailable(message)

"""The operator's calls, as `tt.watch`. They are no questions, so no server offers them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from techtrends.errors import BadParameter, InvalidInput
from techtrends.index.snapshots import Snapshots
from techtrends.operate.delivery.addresses import check_address, kind_of, new_secret
from techtrends.store.watches import saved
from techtrends.store.watches.records import Place, Watch
from techtrends.watches.listing import WatchList, WatchLog, watch_list, watch_log
from techtrends.watches.preview import WatchPreview, preview
from techtrends.watches.reading import desk_of
from techtrends.watches.rules import check_name, checked_rule
from techtrends.workspace import Workspace

PREVIEWED = 30
_MOST_ADDRESSES = 50


@dataclass
class AddedWatch:
    name: str
    # With topics in place of their names.
    read_as: str
    places: tuple[Place, ...]
    notices: list[str]
    # What its webhooks are signed with, if it has any. No later call shows it.
    secret: str | None = field(repr=False)


class WatchManager:
    def __init__(self, workspace: Workspace, snapshots: Snapshots) -> None:
        self._workspace, self._snapshots = workspace, snapshots

    def add(
        self,
        name: str,
        query: str,
        notify: str | Sequence[str],
        *,
        in_: Place | Sequence[Place] | None = None,
        min_votes: int | None = None,
        every: str | timedelta | None = None,
        on: Literal["match", "spike"] = "match",
    ) -> AddedWatch:
        """Tell these addresses of what matches from now on. `every` is a period such as "1d"."""
        now = int(time.time())
        check_name(name)
        addresses = _checked_addresses(_several(notify))
        desk = desk_of(self._workspace, self._snapshots)
        rule, read = checked_rule(desk, query, _several(in_), min_votes, every, on)
        secret = new_secret()
        with self._workspace.db.write() as connection:
            saved.add(connection, name, rule, addresses, secret, now)
        is_signed = "webhook" in map(kind_of, addresses)
        notices = list(dict.fromkeys(read.notices))
        return AddedWatch(name, read.read_as, rule.places, notices, secret if is_signed else None)

    def list(self) -> WatchList:
        """Each watch's rule and health, and the kinds of its addresses."""
        with self._workspace.db.read() as connection:
            return watch_list(connection)

    def preview(self, name: str, limit: int = PREVIEWED) -> WatchPreview:
        """How many messages it would have sent in the last 30 days, and the newest of them."""
        desk = desk_of(self._workspace, self._snapshots)
        return preview(desk, self._named(name).rule, int(time.time()), max(limit, 0))

    def test(self, name: str) -> Sequence[tuple[str, str | None]]:
        """Send a test to each address now. Gives each one's kind, and its error if it failed."""
        from techtrends.operate.delivery.sender import send_test

        return send_test(self._workspace, self._named(name).name)

    def log(self, name: str) -> WatchLog:
        """Its messages and what became of them, newest first."""
        with self._workspace.db.read() as connection:
            return watch_log(connection, saved.named(connection, name))

    def remove(self, name: str) -> None:
        """With its addresses, its secret, its log and the messages that still wait."""
        with self._workspace.db.write() as connection:
            saved.remove(connection, saved.named(connection, name).id)

    def _named(self, name: str) -> Watch:
        with self._workspace.db.read() as connection:
            return saved.named(connection, name)


def _several(given: str | Sequence[str] | None) -> Sequence[str]:
    return [given] if isinstance(given, str) else given or ()


def _checked_addresses(given: Sequence[str]) -> list[str]:
    if not 0 < len(given) <= _MOST_ADDRESSES:
        raise BadParameter("notify", f"it takes from 1 to {_MOST_ADDRESSES} addresses.")
    addresses = []
    for place, text in enumerate(given, 1):
        try:
            addresses.append(check_address(text))
        except InvalidInput as error:
            cause = error.cause if isinstance(error, BadParameter) else str(error)
            raise BadParameter("notify", f"address {place}: " * (len(given) > 1) + cause) from None
    return list(dict.fromkeys(addresses))

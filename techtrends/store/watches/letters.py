"""The outbox as its sender sees it. No address is ever a parameter, since errors quote those."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.store.database import LISTED, as_json
from techtrends.store.watches.contents import packed, unpacked, without_gone
from techtrends.store.watches.records import News
from techtrends.times import DAY

# A rest this short is waited out. One longer than any we grant was set under a wrong clock.
SHORT_REST, _LONGEST_REST = 5, 8 * DAY
# A new letter is always due, and so is one that was last tried under a clock that was ahead.
_IS_DUE = "due IS NOT NULL AND (due = created OR due <= :cutoff OR tried > :now + 3600) IS TRUE"
_OWN = "(:id)"
# Several watches may tell one receiver.
_SHARED = """(
    SELECT id FROM watch_addresses
    WHERE address = (SELECT address FROM watch_addresses WHERE id = :id)
)"""


@dataclass(frozen=True)
class Recipient:
    """One address of one watch."""

    id: int
    watch: str
    address: str = field(repr=False)
    secret: str = field(repr=False)
    not_before: float
    failing_since: int | None

    def rest(self, now: float) -> float:
        seconds = self.not_before - now
        return seconds if 0 < seconds < _LONGEST_REST else 0


class Letter(NamedTuple):
    """One message for one recipient."""

    id: int
    # The same in every attempt.
    message_id: str
    kind: str
    created: int
    attempts: int
    is_due: bool


def recipient(connection: Connection, id_: int) -> Recipient | None:
    return next(iter(_recipients(connection, "watch_addresses.id = :id", id=id_)), None)


def recipients_of(connection: Connection, watch_id: int) -> list[Recipient]:
    return _recipients(connection, "watch_id = :id", id=watch_id)


def recipients_due(connection: Connection, cutoff: float, now: float) -> list[Recipient]:
    """Those with a new letter, or a retry that was due by `cutoff`. Failing ones come last."""
    due = f"SELECT address_id FROM outbox INDEXED BY outbox_by_due WHERE {_IS_DUE}"
    found = _recipients(connection, f"watch_addresses.id IN ({due})", cutoff=cutoff, now=now)
    rested = [each for each in found if each.rest(now) <= SHORT_REST]
    return sorted(rested, key=lambda each: each.failing_since is not None)


def waiting(connection: Connection, to: Recipient, cutoff: float, now: float) -> list[Letter]:
    """Those never tried, oldest first, and then the one tried longest ago."""
    rows = connection.exec_driver_sql(
        f"SELECT id, message_id, kind, created, attempts, {_IS_DUE} FROM outbox"
        " WHERE address_id = :id AND due IS NOT NULL ORDER BY tried, id",
        {"id": to.id, "cutoff": cutoff, "now": now},
    )
    return list(map(Letter._make, rows))


def begin(connection: Connection, letter: Letter, now: int) -> News:
    """It stays due, so that it is sent again if the sender is killed."""
    query = "UPDATE outbox SET attempts = attempts + 1, tried = ? WHERE id = ? RETURNING news"
    news = unpacked(connection.exec_driver_sql(query, (now, letter.id)).scalar_one())
    return without_gone(connection, letter.id, news)


def merge(connection: Connection, letters: Sequence[Letter]) -> None:
    """The first takes over the items of all."""
    ids = as_json(each.id for each in letters)
    query = f"SELECT news FROM outbox WHERE id IN {LISTED} ORDER BY id"
    merged = News("backlog")
    for news in map(unpacked, connection.exec_driver_sql(query, (ids,)).scalars()):
        merged.posts += news.posts
        merged.comments += news.comments
        merged.jobs += news.jobs
        merged.digests += news.digests
    connection.exec_driver_sql(
        "UPDATE outbox SET kind = ?, items = ?, news = ?, due = created WHERE id = ?",
        (merged.kind, merged.size, packed(merged), letters[0].id),
    )
    query = f"DELETE FROM outbox WHERE id IN {LISTED} AND id != ?"
    connection.exec_driver_sql(query, (ids, letters[0].id))


def mark_sent(connection: Connection, letter: Letter) -> None:
    query = "UPDATE outbox SET state = 'sent', due = NULL, news = NULL WHERE id = ?"
    connection.exec_driver_sql(query, (letter.id,))


def drop(connection: Connection, letter: Letter) -> None:
    connection.exec_driver_sql(
        "UPDATE outbox SET state = 'dropped', due = NULL, news = NULL, attempts = ? WHERE id = ?",
        (letter.attempts, letter.id),
    )


def give_up(connection: Connection, letters: Sequence[Letter], error: str) -> None:
    connection.exec_driver_sql(
        "UPDATE outbox SET state = 'failed', due = NULL, news = NULL, error = ?"
        f" WHERE id IN {LISTED}",
        (error, as_json(each.id for each in letters)),
    )


def retry(connection: Connection, letter: Letter, until: int, error: str) -> None:
    query = "UPDATE outbox SET due = ?, error = ? WHERE id = ? AND due IS NOT NULL"
    connection.exec_driver_sql(query, (until, error, letter.id))


def hold_back(
    connection: Connection, to: Recipient, until: int, error: str, now: int, *, shared: bool
) -> None:
    """Postpone the letters that would be due sooner: the watch's own, or all to its address."""
    connection.exec_driver_sql(
        "UPDATE outbox SET due = :until, error = :error, tried = min(tried, :now)"
        f" WHERE address_id IN {_SHARED if shared else _OWN} AND (due < :until OR {_IS_DUE})",
        {"id": to.id, "until": until, "error": error, "cutoff": now, "now": now},
    )


def note_failure(
    connection: Connection, to: Recipient, error: str, now: int, *, shared: bool
) -> None:
    connection.exec_driver_sql(
        "UPDATE watch_addresses SET failing_since = coalesce(failing_since, :now), error = :error"
        f" WHERE id IN {_SHARED if shared else _OWN}",
        {"id": to.id, "now": now, "error": error},
    )


def note_success(connection: Connection, to: Recipient, now: int, tried_before: float) -> None:
    """If the receiver was failing, it is back, and what waits for it is due at once."""
    values = {"id": to.id, "now": now, "before": tried_before}
    if to.failing_since is not None:
        let_rest(connection, to, 0, shared=True)
        connection.exec_driver_sql(
            f"UPDATE outbox SET due = created WHERE address_id IN {_SHARED} AND due IS NOT NULL"
            " AND coalesce(tried, 0) < :before",
            values,
        )
        connection.exec_driver_sql(
            "UPDATE watch_addresses SET failing_since = NULL, error = NULL"
            f" WHERE id IN {_SHARED} AND off IS NULL AND NOT EXISTS"
            " (SELECT 1 FROM outbox WHERE address_id = watch_addresses.id AND due IS NOT NULL)",
            values,
        )
    connection.exec_driver_sql(
        "UPDATE watch_addresses SET last_sent = :now, failing_since = NULL, error = NULL,"
        " off = NULL, not_before = 0 WHERE id = :id",
        values,
    )


def let_rest(connection: Connection, to: Recipient, until: float, *, shared: bool) -> None:
    whose = _SHARED if shared else _OWN
    query = f"UPDATE watch_addresses SET not_before = :until WHERE id IN {whose}"
    connection.exec_driver_sql(query, {"id": to.id, "until": until})


def turn_off(connection: Connection, to: Recipient, why: str) -> None:
    values = {"id": to.id, "why": why}
    query = f"UPDATE watch_addresses SET off = :why WHERE id IN {_SHARED}"
    connection.exec_driver_sql(query, values)
    connection.exec_driver_sql(
        "UPDATE outbox SET state = 'failed', due = NULL, news = NULL, error = :why"
        f" WHERE address_id IN {_SHARED} AND due IS NOT NULL",
        values,
    )


def _recipients(connection: Connection, condition: str, **values: float) -> list[Recipient]:
    rows = connection.exec_driver_sql(
        "SELECT watch_addresses.id, name, address, secret, not_before, failing_since"
        f" FROM watch_addresses JOIN watches ON watches.id = watch_id WHERE {condition} ORDER BY 1",
        values,
    )
    return [Recipient(*row) for row in rows]

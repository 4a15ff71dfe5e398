"""The time by which things may be deleted for their age, even if the machine's clock is wrong."""

from techtrends.store.database import Database
from techtrends.store.state import Key
from techtrends.times import DAY

_KEY = Key[tuple[int, int, int] | None]("clock", None, tuple)
_LONGEST_ORDINARY_STEP = 3 * DAY
_NOTED_EVERY = 3600


def trusted_time(db: Database, now: int) -> int:
    """Never after `now`. It stays behind when the clock jumps, and catches up at twice its pace.

    So a wrong clock costs only as long as it stays wrong, and a machine that was off for a month
    keeps things up to a month longer. Where every run is a jump, as on a weekly schedule, each
    counts for as much as the one before.
    """
    with db.read() as connection:
        noted = _KEY.get(connection)
    written = int(db.path.stat().st_mtime)
    seen, trusted, last_jump = noted or (written, written, 0)
    step = now - seen
    if step > _LONGEST_ORDINARY_STEP:
        advance, last_jump = min(step, last_jump), step
    else:
        advance = 2 * max(step, 0)
    trusted = max(trusted, min(now, trusted + advance))
    if step < 0 or trusted >= now:
        last_jump = 0
    if noted is None or abs(step) >= _NOTED_EVERY:
        with db.write() as connection:
            _KEY.put(connection, (now, trusted, last_jump))
    return min(now, trusted)

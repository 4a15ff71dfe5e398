"""Writing times. Everything is UTC."""

from datetime import date, timedelta
from time import gmtime, strftime
from typing import NewType

# A moment as the API writes it: 2024-01-31T12:00:00Z.
IsoTime = NewType("IsoTime", str)

DAY = 86400
YEAR = 365.25 * DAY
_EPOCH = date(1970, 1, 1)


def iso_time(seconds: int) -> IsoTime:
    return IsoTime(strftime("%Y-%m-%dT%H:%M:%SZ", gmtime(seconds)))


def day_of(when: date) -> int:
    """Days since 1970."""
    return (when - _EPOCH).days


def date_of(day: int) -> date:
    return _EPOCH + timedelta(days=int(day))

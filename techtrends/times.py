"""Writing times. Everything is UTC."""

from datetime import date, timedelta
from time import gmtime, strftime

DAY = 86400
_EPOCH = date(1970, 1, 1)


def iso_time(seconds: int) -> str:
    return strftime("%Y-%m-%dT%H:%M:%SZ", gmtime(seconds))


def day_of(when: date) -> int:
    """Days since 1970."""
    return (when - _EPOCH).days


def date_of(day: int) -> date:
    return _EPOCH + timedelta(days=int(day))

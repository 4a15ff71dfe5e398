"""Times, days and durations. Everything is UTC."""

import re
from datetime import date, timedelta
from time import gmtime, strftime
from typing import NewType

# A moment as the API writes it: 2024-01-31T12:00:00Z.
IsoTime = NewType("IsoTime", str)

DAY = 86400
YEAR = 365.25 * DAY
_EPOCH = date(1970, 1, 1)
_UNITS = {"w": 7 * DAY, "d": DAY, "h": 3600, "m": 60, "s": 1}
# A capital M may be meant as months.
_DURATION = re.compile(r"([0-9]{1,9}(?:\.[0-9]+)?) ?([wdhmsWDHS])")


def iso_time(seconds: int) -> IsoTime:
    return IsoTime(strftime("%Y-%m-%dT%H:%M:%SZ", gmtime(seconds)))


def day_of(when: date) -> int:
    """Days since 1970."""
    return (when - _EPOCH).days


def date_of(day: int) -> date:
    return _EPOCH + timedelta(days=int(day))


def month_span(first_day: date) -> tuple[int, int]:
    """In seconds, end excluded."""
    following = (first_day + timedelta(days=31)).replace(day=1)
    return day_of(first_day) * DAY, day_of(following) * DAY


def duration_seconds(typed: object) -> int:
    if not (found := _DURATION.fullmatch(str(typed).strip())):
        raise ValueError(f"{typed!r} is not a duration such as 30m, 6h, 1d or 1w")
    return round(float(found[1]) * _UNITS[found[2].lower()])


def duration_text(seconds: int) -> str:
    unit = next(unit for unit, length in _UNITS.items() if not seconds % length)
    return f"{seconds // _UNITS[unit]}{unit}"

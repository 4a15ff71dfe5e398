"""Reading times in the spellings that programs and people use. No part is ever guessed."""

import re
import time
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from dateutil import parser

from techtrends.times import DAY

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE]\+?\d+)?")
_YEAR_LAST = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)")
_SHORT_WITH_DASHES = re.compile(r"\d\d-\d\d?-\d\d(?!\d)")
_YEAR_FIRST_CJK = re.compile(r"(\d{4})[年년] ?(\d\d?)[月월] ?(\d\d?)[日일]")
# In GMT+2 people mean east of Greenwich; dateutil would read west.
_NAME_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
# JavaScript, Go and Java follow the offset with the zone's name.
_NAME_AFTER_OFFSET = re.compile(r"(?<=[+-]\d{4}) (?:\([\w ]+\)|[A-Z]{3,5})$|\[[\w/]+\]$")
ZONE_HOURS = {"UTC": 0, "UT": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4}
ZONE_HOURS |= {"CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "JST": 9}
_SPREADSHEET_1970 = 25569
_LONGEST = 80
_NOT_A_DATE = "is not a date; write it like 2025-08-03T15:08:58Z"


def day_comes_first(value: Any) -> bool | None:
    """What a date such as 25/12/2024 proves about the order of day and month, if anything."""
    match = _YEAR_LAST.match(value.strip()) if isinstance(value, str) else None
    if not match or (int(match[1]) > 12) == (int(match[3]) > 12):
        return None
    return int(match[1]) > 12


def parse_time(value: Any, day_first: Callable[[], bool | None] = lambda: None) -> int:
    """Seconds since 1970, or a ValueError whose text completes a sentence about the value.

    `day_first` is asked about dates such as 01/02/2024. A time that names no zone is UTC.
    """
    if type(value) in (int, float):
        seconds = _from_number(value)
    elif isinstance(value, str) and len(value) <= _LONGEST:
        seconds = _from_text(value.strip(), day_first)
    else:
        raise ValueError(_NOT_A_DATE)
    # The first day of 1970 is what programs write for a date they do not have.
    if seconds < DAY:
        raise ValueError("is not after 1 January 1970")
    if seconds > time.time() + DAY:
        raise ValueError("is in the future")
    return int(seconds)


def with_bare_offset(text: str) -> str:
    return _NAME_AFTER_OFFSET.sub("", _NAME_BEFORE_OFFSET.sub("", text))


def _from_number(number: float) -> float:
    if 30_000 < number < 80_000:
        return round((number - _SPREADSHEET_1970) * DAY)
    # Seconds, milliseconds, microseconds and nanoseconds do not overlap from 1973 to 5138.
    for scale in (1, 1e3, 1e6, 1e9):
        if 1e8 <= number / scale < 1e11:
            return number / scale
    raise ValueError(_NOT_A_DATE)


def _from_text(text: str, day_first: Callable[[], bool | None]) -> float:
    if _NUMBER.fullmatch(text) and not (len(text) in (8, 14) and text.startswith(("19", "20"))):
        return _from_number(float(text.replace(",", ".")))
    if _SHORT_WITH_DASHES.match(text):
        raise ValueError("could have the year first or last; write dates like 2025-08-03")
    try:
        moment = datetime.fromisoformat(text) if not text.isdigit() else _from_words(text, None)
    except ValueError:
        moment = _from_words(text, _order(text, day_first))
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _order(text: str, day_first: Callable[[], bool | None]) -> bool | None:
    match = _YEAR_LAST.match(text)
    if not match or int(match[1]) == int(match[3]) or max(int(match[1]), int(match[3])) > 12:
        return day_comes_first(text)
    order = day_first()
    if order is None and match[2] != ".":
        raise ValueError("could have the day or the month first; write dates like 2025-08-03")
    return order is not False


def _from_words(text: str, day_first: bool | None) -> datetime:
    text = _YEAR_FIRST_CJK.sub(r"\1-\2-\3 ", unicodedata.normalize("NFKC", text))
    text = with_bare_offset(text)
    try:
        # A part that the text leaves out shows as a difference between two defaults.
        first, second = (
            parser.parse(text, default=default, dayfirst=bool(day_first), tzinfos=_zone_offset)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))  # noqa: DTZ001
        )
        complete = first == second
    except LookupError as error:
        raise ValueError("has an unclear time zone; write an offset such as +02:00") from error
    except (ValueError, ArithmeticError) as error:
        raise ValueError(_NOT_A_DATE) from error
    if not complete:
        raise ValueError("lacks a day, month or year")
    return first


def _zone_offset(name: str | None, offset: int | None) -> int | None:
    return offset if offset is not None or name is None else ZONE_HOURS[name] * 3600

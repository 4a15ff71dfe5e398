"""Dates as feeds spell them, in any of the languages that sites commonly write."""

import calendar
import re
import threading
import warnings
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import dateparser
from dateutil import parser as english

from techtrends.formats import fields
from techtrends.formats.dates import ZONE_HOURS, with_bare_offset

# Nobody can be asked which zone a feed means, so the likeliest is taken.
_LIKELY_HOURS = {"CST": -6, "BST": 1, "EET": 2, "EEST": 3, "MSK": 3, "KST": 9, "AEST": 10}
_LIKELY_HOURS |= {"AEDT": 11, "NZST": 12, "NZDT": 13}
_ZONES = {zone: hours * 3600 for zone, hours in (ZONE_HOURS | _LIKELY_HOURS).items()}
# It may be wrong, or in any language.
_WEEKDAY = re.compile(r"^[^\W\d]+\.?,")
_FROM_TIME_OF_DAY = re.compile(r"[\sT]\d\d?:\d\d.*")
# Some site generators write this for "no date", and dateutil would make it 2001.
_YEAR_ONE = re.compile(r"(^| )0001\b")
_DAY_FIRST = re.compile(r"\s*\d\d?\.\d\d?\.")
_TIMESTAMP = re.compile(r"(\d{10})(\d{3})?")
# Without a year, a date falls before any that is accepted.
_NO_DATE = datetime(1971, 1, 1, tzinfo=UTC)
# All of dateparser's 200 would be loaded for one unreadable date, and take hundreds of megabytes.
_LANGUAGES = """
    de fr es pt it nl sv da nb fi pl cs sk hu ro el tr ru uk bg ca ar he hi id vi zh ja ko
""".split()  # noqa: SIM905
_SETTINGS: Any = {
    "TIMEZONE": "UTC",
    "RETURN_AS_TIMEZONE_AWARE": True,
    "PARSERS": ["absolute-time"],
    "REQUIRE_PARTS": ["day", "month", "year"],
}
# dateparser keeps its settings and dictionaries in shared objects.
_ONE_AT_A_TIME = threading.Lock()

warnings.filterwarnings("ignore", category=english.UnknownTimezoneWarning)


def parse_date(value: Any) -> int | None:
    """feedparser's own reading takes "2020/1/10" for December."""
    spelling = with_bare_offset(_WEEKDAY.sub("", fields.text(value, 100) or ""))
    if not spelling or _YEAR_ONE.search(spelling):
        return None
    if timestamp := _TIMESTAMP.fullmatch(spelling):
        return int(timestamp[1])
    try:
        parsed = _read(spelling) or _read(_FROM_TIME_OF_DAY.sub("", spelling))
        is_a_date = parsed and parsed.year > _NO_DATE.year
        return calendar.timegm(parsed.utctimetuple()) if parsed and is_a_date else None
    except (ValueError, ArithmeticError):
        return None


def is_placeholder(value: Any) -> bool:
    """Whether this is a way of saying "no date", rather than a date that cannot be read."""
    spelling = fields.text(value, 100)
    return not spelling or bool(_YEAR_ONE.search(spelling)) or "1970" in spelling


def _read(spelling: str) -> datetime | None:
    day_first = bool(_DAY_FIRST.match(spelling))
    try:
        return english.parse(spelling, default=_NO_DATE, tzinfos=_ZONES, dayfirst=day_first)
    except ValueError:
        return _in_another_language(spelling)


@lru_cache(1024)
def _in_another_language(spelling: str) -> datetime | None:
    if not re.search(r"(19|20)\d\d", spelling):
        return None
    with _ONE_AT_A_TIME:
        return dateparser.parse(spelling, languages=_LANGUAGES, settings=_SETTINGS)

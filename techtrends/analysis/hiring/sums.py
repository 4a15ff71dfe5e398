"""The amounts and ranges in a job's text that are of the size of a year's pay."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from techtrends.analysis.currencies import CODES, SIGNS, UNITS
from techtrends.analysis.hiring.scanning import clause_after, clause_before, pattern

# Roughly how many make a dollar, where it is far from one. It only bounds what is believed.
_PER_DOLLAR = {
    "BRL": 3, "CNY": 5, "CZK": 20, "DKK": 7, "HKD": 8, "HUF": 250, "ILS": 4, "INR": 20,
    "JPY": 110, "KRW": 1100, "MXN": 15, "NOK": 9, "PLN": 4, "RUB": 40, "SEK": 9, "TWD": 30,
    "ZAR": 12, "THB": 30, "AED": 4, "MYR": 3,
}  # fmt: skip
_LEAST, _MOST = 15_000, 900_000
_WIDEST_RANGE = 8
_PENSION_PLAN = 401_000
BULLETS = " -*•(["
_CURRENCIES = SIGNS | CODES | UNITS | {code.lower(): code for code in _PER_DOLLAR}
_CURRENCIES |= {"cdn": "CAD", "cdn$": "CAD", "can$": "CAD", "canadian": "CAD", "australian": "AUD"}
_CURRENCIES |= {"lpa": "INR", "lakh": "INR", "rs": "INR", "rs.": "INR"}
# A sign that several currencies share means the local one.
_SHARED = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD"),
    "dollar": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD"),
    "¥": ("JPY", "CNY"),
}
_SCALES = {"k": 10**3, "l": 10**5, "m": 10**6}
_CURRENCY = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
# In "$100k (€90k)", the second sign opens another sum.
_UNIT = rf"(?:~?\(?(?:{_CURRENCY})s?(?![a-z]|\$?~?\d+[k,]))"
_DIGITS = r"(?:\d{1,3}(?:[,.'~]\d{3}){1,2}(?:[.,]00)?|\d{1,8}(?:[.,]\d\d?)?)(?![.,]?\d)"
_SCALE = r"k(?=\b|eur|usd|gbp|chf)|m(?:illion)?\b|lpa\b|l(?:akhs?|acs?)?\b"
_SUM = pattern(
    rf"""(?P<low>{_DIGITS}) (?:~?[$€£]?(?P<low_scale>{_SCALE}))? (?P<low_unit>{_UNIT})?
    (?: \+?(?:~?/~?y(?:ea)?r)? ~?(?:--?|[–—−‑\x7e]|(?:up~)?to|and|\.\.+)~?
        (?P<high_sign>(?:(?:{_CURRENCY})~?){{1,2}})?
        (?P<high>{_DIGITS}) (?!~?%) (?:~?[$€£]?(?P<high_scale>{_SCALE}))? )?
    (?P<is_open>\+(?![a-z]))? (?P<unit>{_UNIT}{{1,2}})?"""
)
# The start of a number that has thousands, or that opens a range. Its first character is a set,
# which the engine skips to.
_LIKELY = pattern(
    r"""[1-9] (?<![\d.,/=_\#%].) (?:(?<![a-z].)|(?<=usd.|eur.|gbp.|chf.|cad.|aud.))
    (?= \d{0,3}(?:[.,]\d\d?)?~?(?:[$€£]?k|l[pa ]|m~?(?:jpy|yen|[-–])) | \d{0,2}[,.'~]\d{3}
      | \d{1,4}00\b | \d{0,2}[$€£]?~?(?:[-–—\x7e]|to)~?\D{0,4}\d{1,3}(?:\.\d)?(?:~?[kl]|[,.'~]\d{3})
      | (?<=¥.))"""
)
_SIGN_BEFORE = pattern(rf"(?:(?:(?<![a-z])(?:{_CURRENCY})|[$€£])[):]?~?){{1,2}}$")
_CURRENCY_IN = pattern(_CURRENCY)


class WrittenSum(NamedTuple):
    """An amount or a range, and the rest of its clause."""

    low: int
    high: int
    currency: str | None
    has_sign: bool
    is_in_thousands: bool
    is_open: bool
    before: str
    after: str
    # What comes before it, or the end of the line above where nothing does.
    label: str
    is_in_heading: bool


def plausible_sums(text: str, heading_end: int, local: str | None) -> Iterator[WrittenSum]:
    for found in _sums(text):
        sign = _SIGN_BEFORE.search(text, max(0, found.start() - 9), found.start())
        first = _marks(sign and sign[0], found["low_unit"], found["low_scale"])
        second = _marks(*found.group("high_sign", "unit", "high_scale"))
        low, high = _ends(found)
        if first and second and _currency(first + second, local) not in _agreed(first, second):
            high, second = low, []
        currency = _currency(first + second, local)
        scale = _PER_DOLLAR.get(currency or "", 1)
        is_plausible = _LEAST * scale <= low <= high <= min(_MOST * scale, _WIDEST_RANGE * low)
        if is_plausible and low != _PENSION_PLAN:
            start = (sign or found).start()
            before = clause_before(text, start, 90)
            yield WrittenSum(
                low,
                high,
                currency,
                has_sign=bool(first or second),
                is_in_thousands="k" in found[0],
                is_open=bool(found["is_open"]),
                before=before,
                after=clause_after(text, found.end()),
                label=before if before.strip(BULLETS) else text[max(0, start - 25) : start],
                is_in_heading=start < heading_end,
            )


def _marks(*written: str | None) -> list[str]:
    return _CURRENCY_IN.findall(" ".join(filter(None, written)))


def _agreed(first: list[str], second: list[str]) -> set[str]:
    """The currencies that both ends of a range may be in."""
    one, other = (_SHARED.get(marks[0], (_CURRENCIES[marks[0]],)) for marks in (first, second))
    return set(one) & set(other)


def _sums(text: str) -> Iterator[re.Match[str]]:
    place = 0
    while likely := _LIKELY.search(text, place):
        found = _SUM.match(text, likely.start())
        place = (found or likely).end()
        if found:
            yield found


def _currency(marks: list[str], local: str | None) -> str | None:
    if not marks:
        # Where a currency is small, a bare figure is as likely to be in dollars or euros.
        return local if local in (*_SHARED["$"], "EUR", "GBP", "CHF") else None
    for mark in marks:
        if mark not in _SHARED:
            return _CURRENCIES[mark]
    return local if local in _SHARED[marks[0]] else _CURRENCIES[marks[0]]


def _ends(found: re.Match[str]) -> tuple[int, int]:
    low = _value(found["low"], found["low_scale"])
    if not found["high"]:
        return round(low), round(low)
    high = _value(found["high"], found["high_scale"])
    # "120-150k", "120-150,000" and "120k-150" write the scale once.
    if low < 1000:
        low = _value(found["low"], found["high_scale"] or "k") if high >= 1000 else low
    elif high < 1000:
        high = _value(found["high"], found["low_scale"])
    # In "$120k and 4 weeks off", the second number is no end of a range.
    is_range = high >= low and found["high"] != "401"
    return round(low), round(high if is_range else low)


def _value(digits: str, scale: str | None) -> float:
    number = float(re.sub(r"[,.' ](?=\d{3})", "", digits).replace(",", "."))
    # "150,000k" is a slip.
    return number * _SCALES[scale[0]] if scale and number < 10_000 else number

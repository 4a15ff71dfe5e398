"""A job's yearly salary, told apart from rates, funding, equity and the other numbers."""

import re
from collections.abc import Iterator

from techtrends.analysis.currencies import CODES, SIGNS, UNITS
from techtrends.analysis.hiring.records import Salary
from techtrends.analysis.hiring.scanning import clause_after, clause_before, pattern

# Roughly how many make a dollar, where it is far from one. It only bounds what is believed.
_PER_DOLLAR = {
    "BRL": 3, "CNY": 5, "CZK": 20, "DKK": 7, "HKD": 8, "HUF": 250, "ILS": 4, "INR": 20,
    "JPY": 110, "KRW": 1100, "MXN": 15, "NOK": 9, "PLN": 4, "RUB": 40, "SEK": 9, "TWD": 30,
    "ZAR": 12, "THB": 30, "AED": 4, "MYR": 3,
}  # fmt: skip
_LEAST, _MOST = 15_000, 900_000
_WIDEST_RANGE = 8
_CURRENCIES = SIGNS | CODES | UNITS | {code.lower(): code for code in _PER_DOLLAR}
_CURRENCIES |= {"cdn": "CAD", "cdn$": "CAD", "can$": "CAD", "canadian": "CAD", "australian": "AUD"}
# A sign that several currencies share means the local one.
_SHARED = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD"),
    "dollar": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD"),
    "¥": ("JPY", "CNY"),
}
_SCALES = {"k": 10**3, "l": 10**5, "m": 10**6}
_CURRENCY = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_UNIT = rf"(?:~?\(?(?:{_CURRENCY})s?(?![a-z]))"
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
_NOT_SALARY_AFTER = pattern(
    r"""[~)]*(?:(?:gross|net|brutto|netto)~?)?(?:
      (?:/|per|an?~|every|each|p/?)~?(?:h|hrs?|hour|d|day|w|wk|week|m|mo|mth|mon|month|project)\b
    | (?:hourly|daily|weekly|monthly|pcm|p\.m)\b | \(monthly
    | (?:(?:in|of|worth~of)~)?(?:(?:annual|yearly|monthly|new|total)~)?
      (?:arr|mrr|revenue|sales|funding|seed|pre-seed|grants?|raised|investment|sign|referr|budget
        |relocation~(?:bonus|pack)|stipend|credits?|profit|match|prize|learning|bonus|users|customers
        |people|employees|companies|businesses|members|downloads|stars|lines|requests)
    | (?:in|of|worth~of)~(?!base|salary|cash|comp|the\b)
      (?:[\w-]+~)?(?:equity|stock|options|rsus?|shares|tokens)
    | ~?(?:equity|stock|rsus?)~(?:grant|pack)
    )"""
)
_NOT_SALARY_BEFORE = pattern(
    r"""\b(?:raised?|raising|revenues?|arr|mrr|funding|funded|budget|stipend|valuation|worth|saves?
      |saving|makes|grants?|allowance|monthly|hourly|per~month|day~rate|costs?|invest(?:ed|ment)?|prizes?
      |(?<!\+~)(?<!\+)(?<!and~)(?<!&~)(?<!plus~)(?:bonus|equity|options))\b
    (?:~?(?:of|is|at|over|about|up~to|more~than|an?|salary|pay|rate|range|gross|[:(]))*[~\x7e]*$"""
)
_PAY_BEFORE = pattern(r"salar|compensat|\bcomp\b|\bpay(?:s|ing)?\b|\bbase\b|remunerat|\bote\b|wage")
_PAY_AFTER = pattern(
    r"""[~)]*(?:(?:/|per|a)~?(?:y|yr|year|annum)\b|p\.?a\b|annual(?:ly)?\W*(?:$|sal|base|\+)
    |(?:\+|plus|and|&|with|,)~?(?:\S+~){0,2}(?:equity|stock|options|benefits|bonus)
    |\(?(?:base|salary|cash|negoti|ote|doe|depend|gross|total~comp|tc\b))"""
)
_CEILING = pattern(r"\b(?:up~?to|max(?:imum)?:?)~?$|<~?$")
_FLOOR = pattern(r"\b(?:from|start(?:s|ing)?(?:~at)?|at~least|min(?:imum)?:?|over)~?$|>~?$")


def read_salary(text: str, heading_end: int, local: str | None) -> Salary | None:
    """The first salary in a text in lower case. `local` is the currency of the job's places."""
    for found in _sums(text):
        start = found.start()
        sign = _SIGN_BEFORE.search(text, max(0, start - 9), start)
        units = (sign and sign[0], *found.group("low_unit", "high_sign", "unit"))
        marks = _CURRENCY_IN.findall(" ".join(filter(None, units)))
        currency, (low, high) = _currency(marks, local), _ends(found)
        scale = _PER_DOLLAR.get(currency or "", 1)
        if not _LEAST * scale <= low <= high <= min(_MOST * scale, _WIDEST_RANGE * low):
            continue
        before = clause_before(text, sign.start() if sign else start, 90)
        after = clause_after(text, found.end())
        if _NOT_SALARY_AFTER.match(after) or _NOT_SALARY_BEFORE.search(before[-45:]):
            continue
        if low == high == 401_000:
            continue
        is_range, is_in_heading = low < high, start < heading_end
        is_called_pay = _is_called_pay(text, start, before, after)
        stands_apart = not before.strip(" -*•([")
        is_last = not after.lstrip()[:1].isalpha() or bool(_PAY_AFTER.match(after))
        if marks:
            is_salary = is_called_pay or is_range or (is_last and (stands_apart or is_in_heading))
        elif is_range:
            is_salary = is_called_pay or (is_last and (is_in_heading or "k" in found[0]))
        elif stands_apart:
            is_salary = is_called_pay or (is_in_heading and is_last and "k" in found[0])
        else:
            is_salary = is_last and bool(_PAY_BEFORE.search(before[-25:]))
        if not is_salary:
            continue
        if not is_range and _CEILING.search(before):
            return Salary(None, high, currency)
        if not is_range and (found["is_open"] or _FLOOR.search(before)):
            return Salary(low, None, currency)
        return Salary(low, high, currency)
    return None


def _sums(text: str) -> Iterator[re.Match[str]]:
    place = 0
    while likely := _LIKELY.search(text, place):
        found = _SUM.match(text, likely.start())
        place = (found or likely).end()
        if found:
            yield found


def _is_called_pay(text: str, start: int, before: str, after: str) -> bool:
    label = before if before.strip(" -*•") else text[max(0, start - 25) : start]
    return bool(_PAY_AFTER.match(after) or _PAY_BEFORE.search(label))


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

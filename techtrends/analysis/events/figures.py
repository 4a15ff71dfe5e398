"""An event's amount and headcount, told apart from the other numbers of its sentence."""

import re
from decimal import Decimal

from techtrends.analysis.currencies import CODES, SIGNS, UNITS
from techtrends.analysis.events.records import Amount

_CURRENCIES = SIGNS | CODES | UNITS
_SCALES = {
    word: 10**power
    for power, words in {
        3: "k thousand",
        6: "m mm mn mil mln mill million millions",
        9: "b bi bn bil bln billion billions",
        12: "t tn trillion",
    }.items()
    for word in words.split()
}
# Less is the price of a share or a product. More is a joke or a typing slip.
_PLAUSIBLE = range(1000, 10**14)
_LARGEST_IPO = 30 * 10**9


def _any_of(words: dict[str, str] | dict[str, int]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.VERBOSE | re.IGNORECASE | re.ASCII)


_NUMBER = rf"""
    (?<![\d.,]) (?P<digits>\d+(?:,\d{{3}})*(?:\.\d+|,\d\d?)?) (?![.,]?\d)
    (?:\+?[ -]?(?P<scale>{_any_of(_SCALES)})\b)?
"""
_MONEY = _pattern(
    rf"""(?:(?<![a-z])(?P<sign>{_any_of(SIGNS | CODES)})\ ?)? {_NUMBER}
    (?:\ ?(?P<unit>€|(?:{_any_of(CODES | UNITS)})(?=s?\b)))?"""
)
_ROUGHLY = r"""(?:(?:a|an|the|about|around|nearly|almost|over|more\ than|up\ to|at\ least|roughly
    |approximately|another|some|just|only|record|reported|additional|further)\ |~)*"""
# What follows or precedes a sum that is not the event's own.
_OTHER_AFTER = _pattern(
    r"""\+?[ -]?(?:
        (?:a|per|/)[ -]?(?:share|month|hour|user|car|customer|person|violation|day)\b | each\b
      | (?:in\ )?(?:annual\ )?(?:revenue|sales|arr|profit|assets)\b
      | (?:startup|company|firm|unicorn|giant|business)\b(?!\ (?:for|in)\b)
      | and\ \w+\ [$€£]\d  # "Acme $5M and Initech $2M"
    )"""
)
_OTHER_BEFORE = _pattern(
    rf"""\b(?:(?:once|now)\ (?:valued\ at|worth)|(?:revenue|sales|income|profit|price)s?\ of
    |total\ \w*\ ?to|total\ (?:funding|raised)(?:\ of)?)\ {_ROUGHLY}$"""
)
_VALUATION_AFTER = _pattern(r"\+?\ (?:[\w-]+\ )?(?:valuation|value)|\+?\ (?:in\ )?total\b")
_VALUATION_BEFORE = _pattern(
    rf"\b(?:at|worth|valuation(?:\ \w+){{0,3}}\ (?:of|to)|valuation|valued?)\ {_ROUGHLY}$"
)
_RAISED_BEFORE = _pattern(rf"\braise[sd]\ {_ROUGHLY}$")
_NEW_CLAUSE = _pattern(r"\b(?:after|before|despite|amid|while|following|since|because|but)\b")
# For each class that has an amount: the words of which one must come just before it or just after.
_OWN_SUM = {
    name: (
        _pattern(rf"\b(?:{before})\ {_ROUGHLY}$"),
        _pattern(rf"\S*(?:\ \S+){{0,3}}?\ (?:{after})"),
    )
    for name, (before, after) in {
        "acquisition": (
            r"for|in|at|worth|pa(?:ys?|id|ying)|offer\w*|bids?|spends?",
            "deal|acqui|buy|takeover|merger|bid|offer|purchase|sale|stake",
        ),
        "funding": (
            r"""(?:rais|secur|land|nab|get|got|clos|bank|bag|snag|scor|receiv|grab|net|invest|haul
            |pulls?\ in|put|pour|commit|spend|announc|seek|pick|back|add|collect|win|attract|draw
            )\w*(?:\ \S+){0,2}|with|of""",
            "round|series|seed|fund|ipo|invest|rais(?!es)|financ|grant",
        ),
        "legal": (
            r"""(?:fine[sd]?,?|pa(?:ys?|id|ying)|award\w*|owes?|penali[sz]\w+)(?:\ \S+){0,3}
            |(?:sue[sd]?|suing|settle[sd]?)(?:\ \S+){0,6}\ for|(?:penalty|settlement|damages)\ of
            |wins?|won|seek\w*|demands?|hit\ with""",
            "fine|penalt|settle|damages|verdict|lawsuit|suit|judge?ment|payout|class.action",
        ),
        "fraud": (
            r"(?:launder|embezzl|steal|stole|defraud|swindl|scamm|fine|pay)\w*(?:\ \S+){0,3}",
            "fraud|scheme|scam|ponzi|brib|kickback|fine|settle",
        ),
        "loss": (
            r"""los(?:es?|t|ing)|loss(?:es)?(?:\ \S+){0,5}\ (?:of|to)|burn\w*|wipe[sd]?(?:\ out)?
            |writes?\ (?:off|down)|erases?|sheds?|drops?|falls?|(?:fell|jump\w*)\ by|bleeds?""",
            "loss|write|impairment|charge|wiped",
        ),
        "damage": (
            r"(?:steals?|stole|stolen|drain\w*|los(?:es|t)|costs?|hacked)(?:\ \S+){0,2}",
            "stolen|drained|hack|heist|theft|exploit|ransom",
        ),
    }.items()
}
_COUNT = _pattern(rf"(?<![$€£¥\w/#-]) {_NUMBER} (?!\w)")
_STAFF_AFTER = _pattern(
    r"""\+?(?:\ (?:to|or)\ [\d,]+k?)?(?:\ of\ its|\ of\ their)?
    (?:[ -](?!(?:in|of|as|at|to|for|and|with|after|amid|new|per|percent|years?|days?|months?)\b)
    [\w&.]+){0,3}?[ -]
    (?:jobs?|workers|employees|people|staff(?:ers)?|roles|positions|layoffs|redundancies|engineers
      |developers|contractors|drivers|managers|workforce|machinists|laid\ off|others)\b"""
)
_CUT_BEFORE = _pattern(
    rf"""\b(?:la(?:ys?|id|ying)[ -]?off|cut(?:s|ting)?|fire[sd]|axes|sheds?|slashes|furloughs?
    |(?:workforce|headcount|staff)\ by|layoffs\ (?:of|hit|affect\w*)
    |(?:mounts?|amounts?)\ to)\ {_ROUGHLY}$"""
)
_CUT = _pattern(
    r"""\bla(?:y|id)|\b(?:cut|fir(?:e|ing)|ax|shed|slash|furlough|eliminat|reduc|trim|sack|dismiss
    |cull|gut|drop|los[eist]|let|redundan|terminat|downsiz|shrink|replac|eras|chop|purg|ditch|buyout
    |out\ of\ work|restructur|pink|jettison|scrap|remov|go\b|door|part)"""
)
_NOT_PEOPLE_AFTER = _pattern(
    r"\ ?(?:%|pc\b|per\ ?cent|(?:to|-|–)\ ?\d+\ ?(?:%|per)|in\ \d+\ \D|[ -]?(?:day|week|month"
    r"|year|hour|store|office|studio|location|site|plant|team)s?\b|/)"
)
# A running total, or an earlier cut: "has cut 9,000 jobs this year", "hires after axing 700".
_TOTAL_AFTER = _pattern(
    r"(?:\ [\w-]+){0,4}?\ (?:so\ far|to\ date|since|in\ total|last\ year"
    r"|(?:in|over)\ the\ (?:past|last))\b"
)
_EARLIER_BEFORE = _pattern(
    rf"""\b(?:(?:after|despite|following|since)\ (?:\w+ing(?:\ off)?|layoffs\ of)
    |total\ (?:\w+\ ){{0,2}}to|on\ top\ of|in\ addition\ to)\ {_ROUGHLY}$"""
)
_WHOLE_STAFF_BEFORE = _pattern(
    rf"(?:\bof(?:\ its|\ their|\ the)|(?:%|percent|half|third)\ of|(?:force|staff|count|down)\ to"
    rf"|\bfrom|\bhir\w+|\bleaving|\bin)\ {_ROUGHLY}$"
)


def amount(name: str, text: str) -> Amount | None:
    """A deal's price, the money raised, a fine or claim, or what was lost or taken."""
    if name not in _OWN_SUM:
        return None
    own_before, own_after = _OWN_SUM[name]
    for found in _MONEY.finditer(text):
        currency = found["unit"] or found["sign"]
        if not currency:
            continue
        before, after = text[: found.start()], text[found.end() :].removeprefix("s")
        if _is_other_sum(name, before, after) or (value := _value(found)) not in _PLAUSIBLE:
            continue
        # In "a $90B IPO" that much is the firm's worth, unless it is said to be raised.
        is_listing = name == "funding" and value >= _LARGEST_IPO and "ipo" in after[:12].lower()
        if own_before.search(before) or (own_after.match(after) and not is_listing):
            # "A$5M dollars" is Australian, and "$5M CAD" Canadian.
            is_signed = found["sign"] and currency.lower() not in CODES
            return Amount(value, _CURRENCIES[(found["sign"] if is_signed else currency).lower()])
    return None


def headcount(name: str, text: str) -> int | None:
    """How many people lose their jobs or strike. Of a range, its lower end."""
    if name != "strike" and not (name == "layoffs" and _CUT.search(text)):
        return None
    for found in _COUNT.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        if _NOT_PEOPLE_AFTER.match(after) or _WHOLE_STAFF_BEFORE.search(before):
            continue
        if _TOTAL_AFTER.match(after) or _EARLIER_BEFORE.search(before):
            continue
        is_year = len(found[0]) == 4 and 2000 < _value(found) < 2050
        is_cut = name == "layoffs" and _CUT_BEFORE.search(before)
        if (is_cut or (_STAFF_AFTER.match(after) and not is_year)) and 0 < _value(found) < 10**9:
            return _value(found)
    return None


def _is_other_sum(name: str, before: str, after: str) -> bool:
    if _OTHER_AFTER.match(after) or _OTHER_BEFORE.search(before):
        return True
    if name == "funding" and (_VALUATION_AFTER.match(after) or _VALUATION_BEFORE.search(before)):
        return True
    if name == "acquisition" and _RAISED_BEFORE.search(before):
        return True
    # "Acme is sold after raising $5M", "... after buying it for $400M"
    return name in ("acquisition", "funding") and bool(_NEW_CLAUSE.search(before, 1))


def _value(found: re.Match[str]) -> int:
    digits = re.sub(r",(?=\d{3})", "", found["digits"]).replace(",", ".")
    return int(Decimal(digits) * _SCALES.get((found["scale"] or "").lower(), 1))

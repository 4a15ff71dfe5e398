"""A job's yearly salary, told apart from rates, funding, equity and the other numbers."""

from techtrends.analysis.hiring.records import Salary
from techtrends.analysis.hiring.scanning import pattern
from techtrends.analysis.hiring.sums import BULLETS, WrittenSum, plausible_sums

_NOT_SALARY_AFTER = pattern(
    r"""[~)]*(?:(?:gross|net|brutto|netto)~?)?(?:
      (?:/|per|an?~|every|each|p/?)~?(?:h|hrs?|hour|d|day|w|wk|week|m|mo|mth|mon|month|project)\b
    | (?:hourly|daily|weekly|monthly|pcm|p\.m)\b | \(monthly
    | (?:(?:in|of|worth~of)~)?(?:(?:annual|yearly|monthly|new|total)~)?
      (?:arr|mrr|revenue|sales|funding|seed|pre-seed|grants?|raised|investment|sign|referr|budget
        |relocation~(?:bonus|pack)|stipend|credits?|profit|match|prize|learning|bonus|users|customers
        |people|employees|companies|businesses|members|downloads|stars|lines|requests
        |contracts|deals|loans)
    | (?:in|of|worth~of)~(?!base|salary|cash|comp|the\b)
      (?:[\w-]+~)?(?:equity|stock|options|rsus?|shares|tokens)
    | ~?(?:equity|stock|rsus?)~(?:grant|pack)
    )"""
)
_NOT_SALARY_BEFORE = pattern(
    r"""\b(?:raised?|raising|revenues?|arr|mrr|funding|funded|budget|stipend|valuation|worth|saves?
      |saving|makes|grants?|allowance|monthly|hourly|per~month|day~rate|costs?|invest(?:ed|ment)?|prizes?
      |(?:customer|client)s?~pays?(?:~us)?
      |(?<!\+~)(?<!\+)(?<!and~)(?<!&~)(?<!plus~)(?:bonus|equity|options))\b
    (?:~?(?:of|is|at|over|about|up~to|more~than|an?|salary|pay|rate|range|gross|[:(]))*[~\x7e]*$"""
)
# "We save each client $100k a year", "houses go for $150-400k".
_OTHERS_MONEY = pattern(
    r"""\b(?:sav(?:e[sd]?|ing)|spen(?:ds?|ding|t)|charg(?:e[sd]|ing)|bring(?:s|ing)?~in|houses|homes
    |rents?)(?:~[a-z]+){0,5}[~\x7e]*$"""
)
# Only after a plus, since "$120-150k equity" often lacks its comma.
_SHARES = pattern(r"~(?:equity|stock|options|rsus?)\b")
_PAY_BEFORE = pattern(r"salar|compensat|\bcomp\b|\bpay(?:s|ing)?\b|\bbase\b|remunerat|\bote\b|wage")
_PAY_AFTER = pattern(
    r"""[~)]*(?:(?:/|per|a)~?(?:y|yr|year|annum)\b|p\.?a\b|annual(?:ly)?\W*(?:$|sal|base|\+)
    |(?:\+|plus|and|&|with|,)~?(?:\S+~){0,2}(?:equity|stock|options|benefits|bonus)
    |\(?(?:base|salary|cash|negoti|ote|doe|depend|gross|total~comp|tc\b))"""
)
_CEILING = pattern(r"\b(?:up[~-]?to|max(?:imum)?:?)~?$|<=?~?$")
_FLOOR = pattern(r"\b(?:from|start(?:s|ing)?(?:~at)?|at~least|min(?:imum)?:?|over)~?$|>=?~?$")


def read_salary(text: str, heading_end: int, local: str | None) -> Salary | None:
    """The first salary in a text in lower case. `local` is the currency of the job's places."""
    found = next(filter(_is_salary, plausible_sums(text, heading_end, local)), None)
    if found is None:
        return None
    if found.low == found.high:
        if _CEILING.search(found.before):
            return Salary(None, found.high, found.currency)
        if found.is_open or _FLOOR.search(found.before):
            return Salary(found.low, None, found.currency)
    return Salary(found.low, found.high, found.currency)


def _is_salary(found: WrittenSum) -> bool:
    before, after = found.before, found.after
    if _NOT_SALARY_AFTER.match(after) or _NOT_SALARY_BEFORE.search(before[-45:]):
        return False
    if before.rstrip().endswith(("+", "plus")) and _SHARES.match(after):
        return False
    is_called_pay, stands_apart = bool(_PAY_BEFORE.search(found.label)), not before.strip(BULLETS)
    if not is_called_pay and _OTHERS_MONEY.search(before):
        return False
    if _PAY_AFTER.match(after) and (found.has_sign or found.low < found.high):
        return True
    ends_phrase = not after.lstrip()[:1].isalpha() or bool(_PAY_AFTER.match(after))
    if found.has_sign:
        is_listed = ends_phrase and (stands_apart or found.is_in_heading)
        return is_called_pay or is_listed or found.low < found.high
    if found.low < found.high:
        return is_called_pay or (ends_phrase and (found.is_in_heading or found.is_in_thousands))
    is_listed = stands_apart and found.is_in_heading and found.is_in_thousands
    return ends_phrase and (is_listed or bool(_PAY_BEFORE.search(found.label[-25:])))

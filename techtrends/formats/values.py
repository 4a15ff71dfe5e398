"""Texts and numbers in a row. Each reader raises InvalidInput naming the column and value."""

import re
import unicodedata
from typing import Any

from techtrends.errors import InvalidInput
from techtrends.formats.records import LONGEST_ROW, FileRow

LARGEST_COUNT = 2**31 - 1
# How spreadsheets, R, pandas and databases write a missing value.
_BLANKS = frozenset({"", "-", "na", "n/a", "nan", "null", "none", "\\n"})
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,.' ’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
_DECIMAL = re.compile(r"[+-]?\d+(?:[.,]\d*)?(?:[eE][+-]?\d+)?")
_ONE_OR_A_THOUSAND = re.compile(r"\d{1,3}\.000")
_TRUE = frozenset({"true", "t", "1", "1.0", "yes"})
_FALSE = frozenset({"false", "f", "0", "0.0", "no"})


def wrong(column: str, value: Any, complaint: str) -> InvalidInput:
    shown = repr(value) if isinstance(value, str | int | float) else f"a {type(value).__name__}"
    return InvalidInput(f"{column}: {shown[:60]} {complaint}")


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _BLANKS)


def text(row: FileRow, column: str, longest: int = 10_000, keep_nul: bool = False) -> str | None:
    """The text as it stands; a whole number counts as its digits."""
    value = row.values.get(column)
    if value is None:
        return None
    if type(value) is not str:
        if type(value) is int or (type(value) is float and value.is_integer() and value < 2**53):
            return str(int(value))
        raise wrong(column, value, "is not text")
    if len(value) > longest:
        raise InvalidInput(f"{column} is longer than {longest:,} characters")
    if "\0" in value and not keep_nul:
        raise InvalidInput(f"{column} holds a NUL character")
    return value


def required_text(row: FileRow, column: str, longest: int = 10_000, keep_nul: bool = False) -> str:
    value = text(row, column, longest, keep_nul)
    if not value or value.isspace():
        raise InvalidInput(f"{column} is missing")
    return value


def title(row: FileRow) -> str:
    """Real titles and pages hold the odd NUL, which is harmless there and costs no post."""
    return required_text(row, "title", keep_nul=True)


def unreadable_post(row: FileRow) -> InvalidInput:
    title(row)
    return InvalidInput("the row has no readable title, or is dated before 1990")


def long_text(row: FileRow, column: str) -> str | None:
    return text(row, column, LONGEST_ROW, keep_nul=True)


def address(row: FileRow, column: str) -> str | None:
    value = text(row, column, 100_000)
    return None if is_blank(value) else value


def flag(row: FileRow, column: str) -> bool:
    value = row.values.get(column)
    written = str(value).lower()
    if not (is_blank(value) or written in _TRUE or written in _FALSE):
        raise wrong(column, value, "is neither true nor false")
    return written in _TRUE


def count(row: FileRow, column: str, least: int = 0) -> int | None:
    """A whole number in any common spelling: 1200, 1,200, 1 200, 1200.0, 1.2E+03."""
    value = number = row.values.get(column)
    if type(value) is not int:
        if is_blank(value):
            return None
        number = _spelled_number(column, value) if isinstance(value, str) else value
        if type(number) is not float or not number.is_integer():
            raise wrong(column, value, "is not a whole number")
    assert number is not None
    if not least <= number <= LARGEST_COUNT:
        raise wrong(column, value, f"is not between {least:,} and {LARGEST_COUNT:,}")
    return int(number)


def _spelled_number(column: str, value: str) -> float | None:
    plain = unicodedata.normalize("NFKC", value).strip().replace("−", "-")
    if _ONE_OR_A_THOUSAND.fullmatch(plain):
        raise wrong(column, value, "could be units or thousands; write it without the point")
    if grouped := _GROUPED.fullmatch(plain):
        plain = plain.replace(grouped[1], "")
    return float(plain.replace(",", ".")) if _DECIMAL.fullmatch(plain) else None

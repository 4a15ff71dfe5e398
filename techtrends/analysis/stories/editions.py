"""What tells one of a series from the next: Rust 1.80 from 1.81, May's thread from June's."""

import re
from collections.abc import Callable

from techtrends.analysis.stories.reading import headline, version_of
from techtrends.preprocess.tokens import spans
from techtrends.preprocess.words import STOP_WORDS

Editions = frozenset[tuple[str, str]]

_MONTHS = """
    january february march april may june july august september october november december
    """.split()  # noqa: SIM905
_MONTH_OF = {spelling: month for month in _MONTHS for spelling in (month, month[:3])}
_MAY_HAVE_ONE = re.compile(rf"\d|\b(?:part|{'|'.join(_MONTH_OF)})\b", re.IGNORECASE)
_COUNTED = frozenset(
    """
    alpha beta chapter day edition episode ep flight issue lesson no part pt rc release round
    season version vol volume week weekly
    """.split()  # noqa: SIM905
)
_AMOUNT_ENDING = re.compile(
    r"%|[ -](?:[mb]illion|trillion|thousand|percent|magnitude)|-(?:day|foot|inch|year)",
    re.IGNORECASE,
)
_IN_THOUSANDS = re.compile(r"\d+(?:,\d{3})+")
_SPELLED = {
    word: str(number)
    for words in ("one two three four five six", "i ii iii iv v vi")
    for number, word in enumerate(words.split(), 1)
}
_YEAR = re.compile(r"(?:19|20)\d\d")
# A long number that names no edition here, though it may in another title: "737" without "Boeing".
_MENTIONED = ""
_MODEL = re.compile(r"([a-z]{1,3})(\d+)")


def editions_of(title: str, is_name: Callable[[str], bool]) -> Editions:
    """Pairs of kind and value. Amounts are left out: reports of one event differ in them."""
    if not _MAY_HAVE_ONE.search(title):
        return frozenset()
    title = _IN_THOUSANDS.sub("", headline(title))
    words = list(spans(title))
    plain = ["", *(word.token for word in words), ""]
    found = set()
    for (token, start, end), before, after in zip(words, plain, plain[2:], strict=False):
        sign = title[start - 1 : start]
        if sign in ("$", "€", "£") or _AMOUNT_ENDING.match(title, end):
            continue
        if token in _MONTH_OF:
            if token != "may" or after.isdigit() or before.isdigit() or not after:
                found.add(("month", _MONTH_OF[token]))
        elif _YEAR.fullmatch(token):
            found.add(("year", token))
        elif version := version_of(token):
            found.add(("number", version))
        elif model := _MODEL.fullmatch(token):
            found.add((model[1], model[2]))
        elif before == "part" and token in _SPELLED:
            found.add(("number", _SPELLED[token]))
        elif token.isdigit() and (
            sign == "#"
            or before in _COUNTED
            or before in _MONTH_OF
            or before.isdigit()
            or (before and before not in STOP_WORDS and is_name(before))
        ):
            found.add(("number", token))
        elif token.isdigit() and len(token) > 2:
            found.add((_MENTIONED, token))
    return frozenset(found)


def differ(first: Editions, second: Editions) -> bool:
    """True if each has a value of some kind that the other lacks."""
    return bool(first and second and _own_kinds(first, second) & _own_kinds(second, first))


def _own_kinds(own: Editions, other: Editions) -> set[str]:
    unshared = own - other
    return {kind for kind, value in unshared if (_MENTIONED, value) not in other} - {_MENTIONED}

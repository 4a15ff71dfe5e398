"""A sum of word weights that spares most titles, which are plainly not news, from being parsed."""

import gzip
import re
from functools import cache
from itertools import repeat

import orjson

from techtrends.analysis.events.sentences import DATA, FIRM

SCREEN_FILE = DATA / "screen.json.gz"
BIAS = "BIAS"
_WORD = re.compile(r"[a-z]+|[$€£%]")


def screened_words(text: str, has_firm: bool) -> list[str]:
    return [*_WORD.findall(text.lower()), BIAS, *[FIRM] * has_firm]


@cache
def _weights() -> dict[str, float]:
    return orjson.loads(gzip.decompress(SCREEN_FILE.read_bytes()))


def may_report(text: str, has_firm: bool) -> bool:
    return sum(map(_weights().get, screened_words(text, has_firm), repeat(0.0))) > 0

"""A post's words as 32-bit codes, so that everything after this is array work.

A code is a hash of the word's base form, with the word's shape in its lowest bits.
"""

import re
import zlib
from functools import lru_cache

import numpy as np

from techtrends.analysis.stories import outages
from techtrends.preprocess.tokens import spans
from techtrends.preprocess.words import BLACKLIST, STOP_WORDS, base_form

CODE = np.dtype("<u4")
SHAPE_BITS = 3
# MIXED is iPhone, NASA or M1: a name wherever it stands. The last three are not words.
LOWER, CAPITAL, MIXED, NUMBER, VERSION, STOP, SENTENCE_END, TITLE_END = range(1 << SHAPE_BITS)

# News says what happened first; the rest of a page drifts to background and boilerplate.
TEXT_CHARACTERS = 3000
_TITLE_CHARACTERS = 400
_LONGEST_CHUNK = 60
_VERSION = re.compile(r"v?(\d+(?:\.\d+)+)|v(\d+)")
# So that 12,000 and 12k are 12000, and U.S. is US.
_THOUSANDS = re.compile(r"(?<=\d)(?<!\.\d)[kK]\b")
_FILLER = re.compile(r"(?<=\d),(?=\d{3})|(?<=\b[A-Z])\.(?=[A-Z]\.)|(?<=\.[A-Z])\.")
_SENTENCE_END = re.compile(r"""(?:[.!?:|–—]|^-+)["'”’)]*$""")
# What a site adds to a headline: "Show HN:", "[pdf]", "(2019)".
_LABELS = re.compile(r"^\w+ HN\b:?|\[\w+\]|\((?:19|20)\d\d\)\s*$", re.IGNORECASE)
# Headlines vary most in how they say the commonest events.
_SYNONYMS = {
    word: words.split()[0]
    for words in (
        "acquire acquisition buy buys buying bought purchases takeover",
        "layoff lay lays laying laid",
        "employee worker workers staff workforce",
        "die dead death",
        "release announcing",
        "launch unveil unveils unveiled",
        "lawsuit sue sues sued suing",
        "resign quits",
    )
    for word in words.split()
}


def read(title: str, text: str = "") -> bytes:
    """The codes of the title, TITLE_END, and the codes of the start of the text."""
    codes = _codes(headline(title)) + _packed(TITLE_END)
    return codes + _codes(text[:TEXT_CHARACTERS]) if text else codes


def read_report(title: str, text: str = "") -> bytes:
    """For comparing two posts. Counts of words use `read`, or "outage" would seem everyday."""
    return read(outages.spelled_out(headline(title)), text)


def headline(title: str) -> str:
    return _LABELS.sub(" ", title[:_TITLE_CHARACTERS])


def version_of(token: str) -> str | None:
    """One spelling for v1.80, 1.80 and 1.80.0."""
    match = _VERSION.fullmatch(token)
    return (match[1] or match[2]).removesuffix(".0").removesuffix(".0") if match else None


def word_key(token: str) -> int:
    """The code of a folded token, without its shape."""
    return base_key(plain_base(token))


def plain_base(token: str) -> str:
    return base_form(_SYNONYMS.get(token, token))


def base_key(base: str) -> int:
    return zlib.crc32(base.encode()) >> SHAPE_BITS


def _codes(text: str) -> bytes:
    return b"".join(map(_chunk_codes, text.replace("\n", " . ").split()))


@lru_cache(maxsize=200_000)
def _chunk_codes(chunk: str) -> bytes:
    """Chunks between spaces repeat, so each is tokenized and stemmed once."""
    if "://" in chunk or (len(chunk) > _LONGEST_CHUNK and chunk.isascii()):
        return b""
    if chunk.isalpha() and chunk.isascii():
        return _packed(_code(chunk.lower(), chunk, is_amount=False))
    chunk = _THOUSANDS.sub("000", _FILLER.sub("", chunk))
    is_amount = chunk[0] in "$€£" or "%" in chunk
    codes = [_code(token, chunk[start:end], is_amount) for token, start, end in spans(chunk)]
    if _SENTENCE_END.search(chunk):
        codes.append(SENTENCE_END)
    return b"".join(map(_packed, codes))


def _code(token: str, written: str, is_amount: bool) -> int:
    if token in STOP_WORDS or token in BLACKLIST:
        return STOP
    if not is_amount and (version := version_of(token)):
        token, shape = version, VERSION
    elif token[0].isdigit():
        shape = NUMBER
    elif written[1:] != written[1:].lower() or token[-1].isdigit():
        shape = MIXED
    else:
        shape = CAPITAL if written[0].isupper() else LOWER
    return word_key(token) << SHAPE_BITS | shape


def _packed(code: int) -> bytes:
    return code.to_bytes(CODE.itemsize, "little")

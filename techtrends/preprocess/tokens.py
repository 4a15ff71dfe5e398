"""The one tokenizer, for documents, queries and the analyses alike.

Hyphens, slashes and most dots separate words, so `rust` finds "Rust-based". A query word that
falls into several tokens (GPT-4, fly.io, 東京) is searched as a phrase.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

# Scripts written without spaces between words: Thai, kana, Han and Hangul.
_UNSPACED = "\u0e01-\u0e4e\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff"
# Combining marks, which `\w` leaves out: Latin accents, Hebrew, Arabic and Indic vowels.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0df3"
# These classes have no case, and compiling them to ignore it would slow every update.
_LETTER = rf"(?-i:[^\W_{_UNSPACED}])"
_ENDS = rf"(?!{_LETTER})"
# A verbose pattern, for readers that need more than words to build on.
WORD = rf"""
    (?:
        (?-i:[A-Za-z]++(?![^ ,:)-]))             # Most words; only a short cut
      | (?:asp|vb|ado|ml)(?=\.net{_ENDS})        # ASP.NET is about .NET; battle.net is not
      | (?<!\.)\.net(?![a-z])
      | [a-z](?:\.[a-z])+{_ENDS}                 # U.S. and D.C. hold no language called C
      | [a-z]{{1,2}}&[a-z]{{1,2}}{_ENDS}         # R&D, AT&T
      | [a-z]\#(?![a-z])                         # C#, F#
      | {_LETTER}+
        (?:
            [{_MARKS}]+{_LETTER}*
          | _+{_LETTER}+                         # io_uring
          | (?<=\d)\.\d{_LETTER}*                # 1.24
          | ['’](?:t|re|ve|m|d|ll){_ENDS}        # don't
        )*
        (?:\.(?:js|net){_ENDS}|\+\+)?            # Node.js, C++
      | (?-i:[{_UNSPACED}])
    )
"""
POSSESSIVE = rf"['’]s{_ENDS}"
_PATTERN = f"({WORD})(?:{POSSESSIVE})?"  # Rust's is Rust
_FOLDED_TOKEN = re.compile(_PATTERN, re.VERBOSE)
# All the ASCII that `WORD` takes or looks at. Any other ASCII character only separates tokens.
_IN_TOKENS = b"abcdefghijklmnopqrstuvwxyz0123456789.'_&#+"
_SEPARATORS = bytes(code for code in range(128) if code not in _IN_TOKENS)
_AS_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_INTRICATE_RUN = re.compile(" [a-z0-9]*+[^ ]++")
_LONGEST_REMEMBERED = 16
_PIECE = rf"{WORD}|{POSSESSIVE}|\S"
_UNSPACED_CHARACTER = re.compile(f"[{_UNSPACED}]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN_FORMS = _FULL_WIDTH | {ord("’"): ord("'"), ord("İ"): ord("i"), 0xAD: None}
# Translating only these is many times faster than translating a whole page.
_VARIANT = re.compile(f"[{''.join(map(chr, _PLAIN_FORMS))}]+")
_TYPOGRAPHY = (("\xa0", " "), ("’", "'"), ("“", '"'), ("”", '"'))


class Span(NamedTuple):
    token: str
    start: int
    end: int


@cache
def verbose_pattern(pattern: str) -> re.Pattern[str]:
    """Compiled when first used: with `WORD` in it, that would slow the start of every command."""
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE)


def fold(text: str) -> str:
    """Text with differences of letter case and Unicode spelling removed; accents stay."""
    if text.isascii():
        return text.lower()
    plain = _VARIANT.sub(lambda found: found[0].translate(_PLAIN_FORMS), text)
    return unicodedata.normalize("NFC", plain.casefold())


def as_typed(text: str) -> str:
    """With plain spaces and quotation marks, most English is ASCII, which is quicker to read."""
    if not text.isascii():
        for mark, typed in _TYPOGRAPHY:
            text = text.replace(mark, typed)
    return text


def tokens(text: str) -> list[str]:
    """A run of plain letters and digits is one token, so only the others need the pattern."""
    folded = f" {fold(as_typed(text))} ".encode(errors="replace")
    runs = folded.translate(_AS_SPACES).replace(b". ", b"  ").decode()
    return _INTRICATE_RUN.sub(_split_run, runs).split()


def _split_run(found: re.Match[str]) -> str:
    run = found[0]
    return _remembered(run) if len(run) <= _LONGEST_REMEMBERED else _by_pattern(run)


def _by_pattern(run: str) -> str:
    return " " + " ".join(_FOLDED_TOKEN.findall(run))


_remembered = lru_cache(maxsize=4096)(_by_pattern)


def pieces(text: str) -> list[str]:
    """The tokens as written, with each possessive and mark of punctuation as one more."""
    found = []
    for chunk in text.split():
        if chunk.isalpha() and chunk.isascii():
            found.append(chunk)
        else:
            found += verbose_pattern(_PIECE).findall(chunk)
    return found


def spans(text: str) -> Iterator[Span]:
    """The tokens with their places in `text`, for when the spelling or position matters."""
    for match in verbose_pattern(_PATTERN).finditer(text):
        yield Span(fold(match[1]), *match.span(1))


def token_pattern(token: str) -> str:
    """Finds where folded text may have it. A pattern that starts with plain text is quickest."""
    escaped = re.escape(token)
    is_plain = token.isascii() and token.isalpha()
    return f"{escaped}(?<![a-z]{escaped})(?![a-z])" if is_plain else escaped


def is_unspaced(token: str) -> bool:
    return _UNSPACED_CHARACTER.match(token) is not None

"""Word lists for the models: base forms, without stop words."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from techtrends.preprocess.tokens import tokens

# Shorter than the usual lists, which would drop go, c, r, system, computer and more.
STOP_WORDS = frozenset(
    """
    a about above after again against all also am an and any are aren't as at be because been
    before being below between both but by can can't cannot could couldn't did didn't do does
    doesn't doing don't down during each either else etc few for from further had hadn't has
    hasn't have haven't having he her here hers herself him himself his how however i i'd i'll
    i'm i've if in into is isn't it its itself just may me might more most much must my myself no
    nor not now of off on once only onto or other our ours ourselves out over own per same shall
    she should shouldn't so some such than that the their theirs them themselves then there
    therefore these they they'd they'll they're they've this those through thus to too under until
    up upon very via vs was wasn't we we'd we'll we're we've were weren't what when where whether
    which while who whom whose why will with within without won't would wouldn't yet you you'd
    you'll you're you've your yours yourself yourselves
    """.split()  # noqa: SIM905
)
# Words of the medium rather than of a subject.
BLACKLIST = frozenset({"hn", "http", "https", "www", "com", "html", "amp", "nbsp"})
# Names that a stemmer would merge with an unrelated word.
_OWN_BASE = frozenset({"ios", "aws", "news", "windows", "rails", "redis", "pandas", "postgres"})
_LONGEST_WORD = 40


@cache
def _stemmer() -> Callable[[str], str]:
    # NLTK takes a second to import, which commands that never stem should not pay.
    from nltk.stem.snowball import EnglishStemmer

    return EnglishStemmer().stem


@lru_cache(maxsize=300_000)
def base_form(token: str) -> str:
    """The form a token shares with its inflections and its unaccented spelling."""
    if not token.isascii():
        letters = unicodedata.normalize("NFD", token)
        bare = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
        token = unicodedata.normalize("NFC", bare)
    if len(token) <= 3 or token in _OWN_BASE or not (token.isascii() and token.isalpha()):
        return token
    return _stemmer()(token)


def base_forms(found: Iterable[str]) -> list[str]:
    return [
        base_form(token)
        for token in found
        if token not in STOP_WORDS and token not in BLACKLIST and len(token) <= _LONGEST_WORD
    ]


def model_words(text: str) -> list[str]:
    return base_forms(tokens(text))

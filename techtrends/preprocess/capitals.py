"""The one judge of Title Case, in which a capital letter does not mark a name."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from techtrends.preprocess.words import STOP_WORDS

# Title Case leaves these in lower case, as it does short words and a site's "[video]".
_MINOR_WORDS = STOP_WORDS | {"video"}
_WORDS_JUDGED = 30


def is_title_case(written: Iterable[str]) -> bool:
    """Judges the words of a title or sentence as written. The first has a capital either way."""
    initials = [
        word[0]
        for word in islice(written, 1, _WORDS_JUDGED)
        if len(word) > 3 and word.lower() not in _MINOR_WORDS
    ]
    return capitals_prevail(sum(map(str.islower, initials)), sum(map(str.isupper, initials)))


def capitals_prevail(lower: Any, capitalised: Any) -> Any:
    """The verdict from counts of words: two numbers, or two arrays for many sentences at once."""
    return capitalised >= 3 * lower

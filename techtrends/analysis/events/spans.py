"""The runs of words in a sentence that could be a firm's name."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.legal_names import TRADE_WORDS
from techtrends.analysis.events.names import kinds, listed_keys, makers
from techtrends.analysis.events.sentences import FIRM, Sentence, read_lines, word_set
from techtrends.preprocess.words import STOP_WORDS

_LONGEST = 4
_INSIDE_NAMES = word_set("of the and for du de NUMBER")
_QUANTITY = re.compile(r"\d+[a-z]{0,2}")
# Stop words that firms are called.
_ALSO_NAMES = word_set("via within away nothing")
# "Amazon rival Acme" and "Google-backed Acme" are not Amazon or Google.
_OUTSIDERS = word_set(
    """backed funded owned linked rival competitor challenger alternative clone killer supplier
    spinoff spinout alum alumni veteran veterans"""
)
_IN_NO_NAME = word_set("stop number product trade kind verb inflected")
_NO_FIRM_ALONE = word_set("authority place word software ending")


@cache
def _verbs() -> frozenset[str]:
    listed = {word for _, _, *words in read_lines("anchors.txt") for word in words}
    return frozenset(word for word in listed if word.endswith(("s", "ed", "ing"))) - TRADE_WORDS


@lru_cache(maxsize=50_000)
def shape(written: str) -> str:
    """What a word's spelling and its use in earlier titles say of it."""
    word = written.lower()
    if word in makers():
        return "product"
    if word in kinds():
        return kinds()[word]
    if word.rstrip(".") in TRADE_WORDS:
        return "ending"
    if word in STOP_WORDS or not word[0].isalnum():
        return "stop"
    if _QUANTITY.fullmatch(word):
        return "number"
    if "." in word:
        return "dotted"
    if written.islower() and word.isalpha() and word.endswith(("s", "ed", "ing")):
        return "inflected"
    if written.isupper():
        case = "ABC"
    elif written.islower():
        case = "abc"
    else:
        case = "Abc" if written[1:].islower() else "AbC"
    if word in lexicon.common_words():
        return f"{case} {'frequent' if word in lexicon.frequent_words() else 'common'}"
    return f"{case} {'famous' if word in lexicon.famous_names() else 'rare'}"


def candidates(sentence: Sentence, shapes: list[str]) -> list[range]:
    """Each linked company, and each short run of words that nothing rules out."""
    return [span for span in _runs(sentence, shapes) if not _points_to_another(sentence, span)]


def _points_to_another(sentence: Sentence, span: range) -> bool:
    following = span.stop + (sentence.word(span.stop) == "'s")
    is_from_place = kinds().get(sentence.word(following)) in ("place", "authority")
    return sentence.word(following + is_from_place) in _OUTSIDERS


def _runs(sentence: Sentence, shapes: list[str]) -> Iterator[range]:
    words = sentence.words
    may_end = [_may_be_part(sentence, place, form) for place, form in enumerate(shapes)]
    for first, word in enumerate(words):
        is_stop_name = word in _ALSO_NAMES and sentence.written(first, first).istitle()
        if word == FIRM or shapes[first] == "product" or is_stop_name:
            yield range(first, first + 1)
        elif may_end[first] and not _continues_name(sentence, first, shapes):
            for last in range(first, min(first + _LONGEST, len(words))):
                if not may_end[last] and words[last] not in _INSIDE_NAMES:
                    break
                is_modifier = first == last and _is_modifier(word)
                if may_end[last] and not (is_modifier or _is_no_firm(shapes[first : last + 1])):
                    yield range(first, last + 1)


def _may_be_part(sentence: Sentence, place: int, form: str) -> bool:
    word = sentence.words[place]
    if word.isupper() or form in _IN_NO_NAME or word in _verbs():
        return False
    is_plain = sentence.written(place, place).islower() and word in lexicon.common_words()
    return not is_plain or sentence.gap(place) == "-"


def _continues_name(sentence: Sentence, place: int, shapes: list[str]) -> bool:
    """A surname, or the end of "travis-ci.com"."""
    if sentence.gap(place) == "-":
        return sentence.written(place, place).islower()
    return place > 0 and shapes[place - 1] == "person" and sentence.gap(place) == " "


def _is_modifier(word: str) -> bool:
    """ "Founded" and "Apparently" are capitalised like names in Title Case."""
    is_inflected = len(word) > 5 and word.endswith(("ed", "ing", "ly"))
    return is_inflected and word in lexicon.common_words() and word not in listed_keys()


def _is_no_firm(shapes: list[str]) -> bool:
    """People, places, agencies and projects are no firms, though "Morgan Motors" is one."""
    if len(shapes) > 1 and shapes[-1] == "ending":
        return False
    is_person = shapes[0] == "person" and not shapes[-1].endswith("frequent")
    return is_person or _NO_FIRM_ALONE.issuperset(shapes) or shapes[-1] in ("authority", "software")

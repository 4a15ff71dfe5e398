"""How much a text reads like prose, as opposed to menus, listings and debris."""

import re

# Below this, a text can be searched but is kept from the models.
GOOD_QUALITY = 0.25

_SAMPLE = 6000
_VARIED_WORDS = 12
_LINE_WORDS = 8
_SENTENCE_WORDS = 4
_SENTENCE_ENDS = tuple('.!?:"”)')
_UNSPACED_SENTENCE = re.compile("[。！？\u0e01-\u0e4e]")
_ENOUGH_PROSE = 2000
_PROSE_SHARE = 0.7


def prose_size(line: str) -> float:
    """How many of the line's characters count as prose."""
    words = line.split()
    if not line.isascii() and _UNSPACED_SENTENCE.search(line):
        return len(line)
    if len(words) < (_SENTENCE_WORDS if line.endswith(_SENTENCE_ENDS) else _LINE_WORDS):
        return 0
    plain = sum(map(str.isalpha, words))
    # A menu flattened into one line has capitals throughout and no sentences.
    if 3 * sum(map(str.istitle, words)) > 2 * len(words) and "." not in line:
        return 0
    return len(line) * min(1, 2 * plain / len(words))


def quality_of(text: str) -> float:
    """From 0 to 1. Length alone earns nothing, so a short honest text scores well."""
    start = max(0, len(text) - _SAMPLE) // 2
    sample = text[start : start + _SAMPLE]
    lines = dict.fromkeys(filter(None, map(str.strip, sample.split("\n"))))
    size = sum(map(len, lines))
    if not size:
        return 0.0
    prose = sum(map(prose_size, lines))
    share = min(1, max(prose / size / _PROSE_SHARE, prose / _ENOUGH_PROSE / 2))
    distinct = len(set(sample if _UNSPACED_SENTENCE.search(sample[:200]) else sample.split()))
    undamaged = max(0, 1 - 10 * sample.count("\ufffd") / len(sample))
    return round(share * min(1, distinct / _VARIED_WORDS) * undamaged, 3)

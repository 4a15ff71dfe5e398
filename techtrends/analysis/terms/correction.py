"""Offers the title word that a misspelt word most likely stands for."""

from string import ascii_lowercase

from techtrends.analysis.terms.lexicon import Lexicon

_SHORTEST_WORD = 4
_LONGEST_WORD = 24
_SHORTEST_FOR_TWO_EDITS = 7
# A word in this few titles may be those titles' own typo, if a neighbour is so much commoner.
_RARE = 5
_COMMONER = 200
_WORDS_COMPARED = 2500


def correct(word: str, lexicon: Lexicon) -> str | None:
    """None where the word looks right or nothing is near it."""
    uses = lexicon.count(word)
    if uses > _RARE or not (_SHORTEST_WORD <= len(word) <= _LONGEST_WORD and word.isalpha()):
        return None
    near = {edit: weight * lexicon.count(edit) for edit, weight in _edits(word).items()}
    if not any(near.values()) and not uses and len(word) >= _SHORTEST_FOR_TWO_EDITS:
        near = {other: lexicon.count(other) for other in _two_edits_away(word, lexicon)}
    best = max(sorted(other for other in near if near[other]), key=near.__getitem__, default=None)
    return best if best and lexicon.count(best) > _COMMONER * uses else None


def _edits(word: str) -> dict[str, float]:
    """The texts one slip away, each with how likely such a slip is."""
    splits = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    edits: dict[str, float] = {}
    for head, tail in splits:
        # The first letter is rarely the wrong one.
        care = 1.0 if head else 0.1
        if tail:
            edits |= {head + letter + tail[1:]: care for letter in ascii_lowercase}
            edits[head + tail[1:]] = care * (10 if head[-1:] == tail[0] else 1)
        edits |= {head + letter + tail: 5 * care for letter in ascii_lowercase}
    edits |= {head + tail[1] + tail[0] + tail[2:]: 20.0 for head, tail in splits[:-2]}
    edits.pop(word, None)
    return edits


def _two_edits_away(word: str, lexicon: Lexicon) -> list[str]:
    """Common words with the same first letter. The cheap tests come first."""
    letters, shortened, halfway = set(word), _shortened(word), set(_edits(word))
    return [
        other
        for other in lexicon.starting_with(word[0], _WORDS_COMPARED)
        if abs(len(other) - len(word)) <= 2
        and len(letters.symmetric_difference(other)) <= 4
        and lexicon.count(other) > 1
        and not shortened.isdisjoint(_shortened(other))
        and not halfway.isdisjoint(_edits(other))
    ]


def _shortened(word: str) -> set[str]:
    forms = {word}
    for _ in range(2):
        forms |= {form[:at] + form[at + 1 :] for form in forms for at in range(len(form))}
    return forms

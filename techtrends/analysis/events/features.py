"""What the logistic regressions see of a sentence."""

import re
from collections.abc import Sequence
from functools import cache

from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.sentences import FIRM, Sentence, read_lines, word_classes, word_set

# Marks a rare word itself. The shipped weights ignore these, since they would learn which firms
# were once in the news; an operator's corrections may give them weight.
RARE = "~"
_REACH = 4
_PLAIN_WORD = re.compile(r"^~|(?:^| )[a-z]{4,}(?: |$)")
_AUXILIARIES = word_set("is are has have will just reportedly officially been be being now to")
_SHAPES = word_set("FIRM MONEY PERCENT VERSION YEAR NUMBER")


@cache
def themes() -> dict[str, str]:
    return {word: theme for theme, *words in read_lines("themes.txt") for word in words}


class Wording:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        classes, theme_of = word_classes(), themes()
        # A word too rare to have a class is nearly always a name.
        self._words = [
            word if word in classes or word in _SHAPES or not word[0].isalnum() else "NAME"
            for word in sentence.words
        ]
        self._kinds = [
            theme_of.get(word) or classes.get(word, plain)
            for word, plain in zip(sentence.words, self._words, strict=True)
        ]
        self._themes = {theme_of[word] for word in sentence.words if word in theme_of}
        self._themes.update(_SHAPES.intersection(self._words))
        self.general = {*self._words, *self._kinds, "BIAS"}
        self.general.update(
            RARE + word
            for word, plain in zip(sentence.words, self._words, strict=True)
            if plain == "NAME"
        )
        self.general.add(f"^{self._words[0]}")
        self.general.add(f"^^{self._kinds[0]}")
        self.general.add(f"^^^{self._kinds[1] if len(self._kinds) > 1 else ''}")

    def of(self, cues: Sequence[Cue]) -> set[str]:
        """The whole sentence's features and those around each cue of one class."""
        return self.general.union(*map(self.around, cues))

    def around(self, cue: Cue) -> list[str]:
        words, kinds, group = self._words, self._kinds, cue.group
        clause = self._sentence.clause(cue.first)
        left = words[cue.first - 1] if cue.first else "^"
        right, far_right = [*words[cue.last + 1 : cue.last + 3], "$", "$"][:2]
        head = cue.first - 1
        while head >= 0 and words[head] in _AUXILIARIES:
            head -= 1
        subject = kinds[head] if head >= 0 else "^"
        before = range(max(clause.start, cue.first - _REACH), cue.first)
        after = range(cue.last + 1, min(clause.stop, cue.last + 2 + _REACH))
        firm_before = FIRM in words[clause.start : cue.first]
        firm_after = FIRM in words[cue.last : clause.stop]
        return [
            f"={cue.text}",
            f"=={group}",
            f"{left} ={cue.text}",
            f"={cue.text} {right}",
            f"{left} =={group}",
            f"=={group} {right}",
            f"=={group} {right} {far_right}",
            f"{left} _",
            f"_ {right}",
            f"{subject} .. =={group}",
            f"{subject} .. _",
            f"=={group} FIRMS {firm_before:d}{firm_after:d}",
            f"={cue.text} FIRMS {firm_before or firm_after:d}",
            f"_ FIRMS {firm_before:d}{firm_after:d}",
            f"_ AT {min(cue.first - clause.start, 6)}",
            *[f"=={group} WITH {theme}" for theme in self._themes],
            *[f"_ FIRMS {firm_before or firm_after:d} WITH {theme}" for theme in self._themes],
            *[f"{words[place]} < =={group}" for place in before],
            *[f"=={group} > {words[place]}" for place in after],
            *[f"{kinds[place]} << =={group}" for place in before],
            *[f"=={group} >> {kinds[place]}" for place in after],
            *[f"{words[place]} < _" for place in before],
            *[f"_ > {words[place]}" for place in after],
        ]


def specific(features: set[str], cues: Sequence[Cue]) -> set[str]:
    """Those that hold a word of the sentence, and not only a cue, a word class or a shape."""
    cue_words = {word for cue in cues for word in cue.text.split("_")}
    return {feature for feature in features if _PLAIN_WORD.search(feature)} - cue_words

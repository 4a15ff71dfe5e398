"""The words that often report an event of a class."""

from collections import defaultdict
from typing import NamedTuple

from techtrends.analysis.events.sentences import Sentence, read_lines


class Cue(NamedTuple):
    text: str
    # The first cue of its line in cues.txt, which names the group.
    group: str
    role: str
    first: int
    last: int


class Cues:
    def __init__(self) -> None:
        self._meanings: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        for name, role, *cues in read_lines("cues.txt"):
            for cue in cues:
                self._meanings[cue].append((name, cues[0], role))
        pairs = [tuple(cue.split("_")) for cue in self._meanings if "_" in cue]
        self._pairs = frozenset(pairs)
        self._openers = frozenset(first for first, _ in pairs)
        self._words = frozenset(self._meanings)

    def find(self, sentence: Sentence) -> dict[str, list[Cue]]:
        """By class, in order. A phrase hides the cues inside it: "steps down" is no outage."""
        found: dict[str, list[Cue]] = defaultdict(list)
        phrase_end = -1
        for first, word in enumerate(sentence.words):
            text, last = word, first
            if word in self._openers and (word, sentence.word(first + 1)) in self._pairs:
                text, last = f"{word}_{sentence.word(first + 1)}", first + 1
                phrase_end = last
            elif first == phrase_end or word not in self._words:
                continue
            for name, group, role in self._meanings[text]:
                if name != "none":
                    found[name].append(Cue(text, group, role, first, last))
        return found

"""Uses of names and of other words in comments, as the reader sees them."""

import random
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from techtrends.analysis.comments import senses
from techtrends.analysis.comments.chunks import LINE_BREAK
from techtrends.analysis.comments.reader import CommentReader, passage
from techtrends.preprocess.tokens import as_typed, tokens
from techtrends.preprocess.words import STOP_WORDS

USES_PER_NAME = 400


class Example(NamedTuple):
    slot: list[str]
    subject: list[str]
    # The rest is known only of a doubtful name.
    comment: str = ""
    key: str = ""
    rules: tuple[str, ...] = ()

    def own(self, features: list[str]) -> list[str]:
        return [f"{self.key}\t{feature}" for feature in features]

    @property
    def habit(self) -> str:
        """This name in this letter case."""
        return f"{self.key}\t{self.rules[0]}"

    @property
    def features(self) -> list[str]:
        shared = [*self.rules, *self.slot, *self.subject]
        return shared + self.own(shared)


class Examples:
    def __init__(self, reader: CommentReader, texts: dict[str, str]) -> None:
        self._reader = reader
        self._chance = random.Random(0)
        # By kind of name.
        self.doubtful: dict[str, list[Example]] = defaultdict(list)
        self.named: dict[str, list[Example]] = defaultdict(list)
        self.other: list[Example] = []
        by_name: dict[str, list[Example]] = defaultdict(list)
        for comment, text in texts.items():
            for use in reader.skim(text)[1]:
                listed, nearby = senses.passage_features(use)
                rules = (*senses.writing_features(use), *listed)
                slot = senses.slot_features(use.slot)
                example = Example(slot, sorted(nearby), comment, use.name.key, rules)
                self.doubtful[use.name.kind].append(example)
                if use.name.grade == "usually" and use.letter_case == "usual":
                    by_name[use.name.key].append(example)
            for key, example in self._plain(text):
                (by_name[key] if key else self.other).append(example)
        for key, found in by_name.items():
            sample = self._chance.sample(found, min(len(found), USES_PER_NAME))
            self.named[key.partition("/")[0]] += sample

    def _plain(self, text: str) -> Iterator[tuple[str, Example]]:
        """Each name that is beyond doubt, with its key, and perhaps one other word, without."""
        table = self._reader.table
        text = as_typed(text)
        words = tokens(text)
        chunks, places = table.search(text, words, " ".join(words))

        def example(place: int, shape: int, word: str) -> Example:
            slot = senses.slot_features(self._reader.slot(chunks, place, shape))
            return Example(slot, sorted(set(tokens(passage(chunks, place))) - STOP_WORDS - {word}))

        for place in places:
            for name, _, _, shape in table.spots(chunks[place]):
                if len(name.words) == 1 and not name.is_doubtful:
                    yield name.key, example(place, shape, name.joined)
        chunks = chunks or text.replace("\n", f" {LINE_BREAK} ").split()
        for place in self._chance.sample(range(len(chunks)), min(1, len(chunks))):
            for shape, word in enumerate(table.layout(chunks[place]).shapes):
                if word == "CAPITAL" or (
                    word.islower() and word not in STOP_WORDS and word != "'s"
                ):
                    yield "", example(place, shape, "".join(tokens(chunks[place])))

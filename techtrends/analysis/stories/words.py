"""The words of a stretch of posts, laid end to end, and which of them are names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from techtrends.analysis.stories import background, reading
from techtrends.preprocess.capitals import capitals_prevail


@dataclass(slots=True)
class Words:
    """One entry per word that is not a stop word, in reading order."""

    post_count: int
    post: np.ndarray
    term: np.ndarray  # an index into `keys`
    shape: np.ndarray
    in_title: np.ndarray
    sentence: np.ndarray
    follows: np.ndarray  # nothing, not even a stop word, parts it from the word before
    keys: np.ndarray  # per term: its `reading.word_key`
    name_share: np.ndarray  # per term: from 0 for a common word to 1 for a name
    usual_rate: np.ndarray  # per term: uses per title in the background

    def only(self, kept: np.ndarray) -> "Words":
        per_word = ("post", "term", "shape", "in_title", "sentence", "follows")
        return replace(self, **{name: getattr(self, name)[kept] for name in per_word})

    def places(self) -> np.ndarray:
        """For each word, how many come before it in its post."""
        firsts = np.searchsorted(self.post, np.arange(self.post_count))
        return np.arange(len(self.post)) - firsts[self.post]


def lay_out(readings: Sequence[bytes]) -> Words:
    codes = np.frombuffer(b"".join(readings), reading.CODE)
    lengths = np.fromiter(map(len, readings), np.int64, len(readings)) // reading.CODE.itemsize
    post = np.repeat(np.arange(len(readings), dtype=np.int32), lengths)
    shape = (codes & (1 << reading.SHAPE_BITS) - 1).astype(np.int8)
    in_title = np.cumsum(shape == reading.TITLE_END, dtype=np.int32) == post
    opens = np.roll(shape >= reading.SENTENCE_END, 1) | (np.diff(post, prepend=-1) > 0)
    is_word = shape < reading.STOP
    sentence = np.cumsum(opens, dtype=np.int32)[is_word]
    keys, term = np.unique(codes[is_word] >> reading.SHAPE_BITS, return_inverse=True)
    usual_rate, usual_name_share = background.look_up(keys)
    return Words(
        post_count=len(readings),
        post=post[is_word],
        term=term.astype(np.int32),
        shape=shape[is_word],
        in_title=in_title[is_word],
        sentence=sentence,
        follows=(np.roll(is_word, 1) & ~opens)[is_word],
        keys=keys,
        name_share=_name_shares(term, shape[is_word], sentence, opens[is_word], usual_name_share),
        usual_rate=usual_rate,
    )


def _name_shares(
    term: np.ndarray, shape: np.ndarray, sentence: np.ndarray, opens: np.ndarray, usual: np.ndarray
) -> np.ndarray:
    """How often each term has a capital where a capital means something.

    It means nothing at the start of a sentence or in Title Case, so those words are judged by how
    the other posts write them. A word that nobody writes in lower case is probably a name.
    """
    lower = shape == reading.LOWER
    capital = shape == reading.CAPITAL
    is_title_case = capitals_prevail(np.bincount(sentence, lower), np.bincount(sentence, capital))
    in_prose = ~is_title_case[sentence]
    as_name = (capital & in_prose & ~opens) | (shape == reading.MIXED) | (shape == reading.VERSION)
    votes_for = np.bincount(term, as_name, len(usual))
    votes_against = np.bincount(term, lower | (shape == reading.NUMBER), len(usual))
    return (votes_for + usual) / (votes_for + votes_against + 1)

"""How much of a query each candidate holds: in its title, in its best passage, and in all."""

from typing import NamedTuple

import numpy as np

from techtrends.effort import checkpoint
from techtrends.index import inverted
from techtrends.index.concepts import Concepts
from techtrends.index.shelf import Shelf

# In base forms, so about three sentences. Passages overlap by half.
_PASSAGE = 32
_MOST_PASSAGES = 2**24
# A name of a topic is what a question is about, however common it is.
_TOPIC_WEIGHT, _UNKNOWN_WEIGHT = 1.4, 0.95
# Words are beyond chance when their odds are one in the shelf's size to these powers: where proof
# begins, and where it is whole.
_BEYOND_CHANCE = (1.4, 2.4)
# With a tenth of the query missing, half of the proof is gone.
_STRICTNESS = 6


class WordEvidence(NamedTuple):
    # Shares of the query from 0 to 1, in which rare words count most: what the title holds, and
    # what the title holds with one passage.
    in_title: np.ndarray
    together: np.ndarray
    # The share held anywhere, with the rarest words counting still more, even if no post has them.
    of_the_gist: np.ndarray
    # False for a post that has none of the topics that the query names.
    has_topic: np.ndarray
    # Near 1 where nearly every word is there, and chance can't have put them there. A long page
    # holds common words anyway, so those prove nothing unless they share a passage.
    proof: np.ndarray


def weigh(shelf: Shelf, concepts: Concepts, ids: np.ndarray) -> WordEvidence:
    checkpoint()
    holders, times = np.array(concepts.holders(shelf)), np.array([*concepts.times.values()])
    rarity = np.log(2 + shelf.size / (holders + 1))
    # A word that no post has may be a slip or an everyday word, so it never outweighs the others.
    rarity[holders == 0] = _UNKNOWN_WEIGHT * rarity[holders > 0].max(initial=1)
    weights = _shares(rarity * times * (holders > 0))
    is_topic = np.array([concept.is_topic for concept in concepts.times])
    gist = _shares((rarity * _TOPIC_WEIGHT**is_topic) ** 2)

    texts = shelf.searcher.doc_freq(inverted.TITLE_TAGS, "has:text")
    share_of_texts = holders.clip(1) / max(texts, 1)

    def surprise_in(length: np.ndarray | int) -> np.ndarray:
        """The negative logarithm of the chance that so many words hold each concept."""
        expected = np.multiply.outer(np.maximum(length, 1), (holders + 1) / shelf.wording.size)
        return -np.log(np.minimum(-np.expm1(-expected), share_of_texts)) * times

    runs = [(place, run) for place, concept in enumerate(concepts.times) for run in concept.runs]
    found = shelf.wording.find([run for _, run in runs], ids)
    concept = np.array([place for place, _ in runs])[found.run]
    in_title, in_text = np.zeros((2, len(ids), len(concepts)), np.bool_)
    in_title[found.item[found.place < 0], concept[found.place < 0]] = True
    adds = ~in_title[found.item, concept] & (not concepts.titles_only)
    in_text[found.item[adds], concept[adds]] = True
    passages = _Passages(found.item[adds], concept[adds], found.place[adds], in_text.shape)

    scattered = (in_text * surprise_in(found.text_length)).sum(axis=1)
    surprise = (in_title * surprise_in(found.title_length)).sum(axis=1)
    surprise += np.maximum(scattered, passages.best(surprise_in(_PASSAGE)))
    is_no_chance = np.interp(surprise / np.log(shelf.size + 1), _BEYOND_CHANCE, (0, 1))
    anywhere = in_title | in_text
    return WordEvidence(
        in_title=in_title @ weights,
        together=in_title @ weights + passages.best(weights),
        of_the_gist=anywhere @ gist,
        has_topic=anywhere[:, is_topic].any(axis=1) | ~(is_topic & (holders > 0)).any(),
        proof=(anywhere @ weights) ** _STRICTNESS * is_no_chance,
    )


class _Passages:
    def __init__(
        self, item: np.ndarray, concept: np.ndarray, place: np.ndarray, shape: tuple[int, ...]
    ) -> None:
        self._items, concepts = shape
        half = item * _MOST_PASSAGES + place // (_PASSAGE // 2)
        pairs = np.concatenate([(half + step) * concepts + concept for step in (0, 1)])
        passage, self._concept = np.divmod(np.unique(pairs), concepts)
        passages, self._passage = np.unique(passage, return_inverse=True)
        self._item = passages // _MOST_PASSAGES

    def best(self, weights: np.ndarray) -> np.ndarray:
        """For each item, the most that the concepts of one passage weigh."""
        best = np.zeros(self._items)
        np.maximum.at(best, self._item, np.bincount(self._passage, weights[self._concept]))
        return best


def _shares(weights: np.ndarray) -> np.ndarray:
    return weights / (weights.sum() or 1)

"""One published, read-only state of the index: its shelves, and what only posts have."""

import logging
import math
from collections import Counter
from functools import cached_property
from pathlib import Path

import numpy as np

from techtrends.errors import Unavailable
from techtrends.index import inverted
from techtrends.index.embedder import Embedder, load_embedder
from techtrends.index.lsi import LsiIndex
from techtrends.index.manifest import POSTS, Manifest
from techtrends.index.scope import Scope
from techtrends.index.shelf import Shelf
from techtrends.index.stories import StoryIndex
from techtrends.index.vectors import VectorIndex

log = logging.getLogger(__name__)

# The names of the stand-ins: before the first build, and when no published snapshot is sound.
EMPTY, LOST = "empty", "lost"
_TITLE_WEIGHT = 2


class Snapshot:
    """Every file is opened here, so a snapshot goes on working after it is pruned."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.name = folder.name
        self.manifest = manifest
        # For cache keys. An update with no new posts keeps the name, and renews the manifest.
        self.edition = f"{self.name}@{manifest.digest}"
        self.posts = posts = Shelf(folder, POSTS, manifest)
        self.stories = StoryIndex(posts.columns)
        self.lsi = LsiIndex(folder, len(posts.columns))
        self.embeddings = VectorIndex(folder)
        self.searcher, self.columns, self.census = posts.searcher, posts.columns, posts.census
        self.titles, self.count, self.rarity = posts.titles, posts.count, posts.rarity
        self.newest_week, self.story_posts = posts.newest_week, self.stories.posts
        self.story_keys = posts.columns.story_keys

    @property
    def is_published(self) -> bool:
        """False for a stand-in."""
        return self.manifest.published > 0

    @property
    def is_lost(self) -> bool:
        return self.name == LOST

    def for_questions(self) -> "Snapshot":
        """Itself, unless an empty answer from it would be a wrong one."""
        if self.is_lost:
            raise Unavailable(
                "The index is damaged, missing or from another release. The next update builds it"
                " again: run `techtrends update`, or wait for `techtrends up`."
            )
        return self

    def mask(self, scope: Scope) -> np.ndarray:
        return scope.mask(self.columns, self.posts.sources)

    def key_words(self, title_words: list[str], words: list[str], count: int) -> dict[str, float]:
        """The base forms that best tell a text from the indexed posts, weighted by count."""
        counts = Counter(words + title_words * _TITLE_WEIGHT)
        weights = {
            word: 1 + math.log(times)
            for word, times in counts.most_common(10 * count)
            if self.searcher.doc_freq(inverted.WORDS, word)
        }
        best = sorted(weights, key=lambda word: -weights[word] * self.rarity(word))[:count]
        return {word: weights[word] for word in best}

    def embed(self, text: str) -> np.ndarray | None:
        return self._embedder.embed(text) if self._embedder else None

    @cached_property
    def _embedder(self) -> Embedder | None:
        if not (self.embeddings and self.manifest.embedding_model):
            return None
        try:
            return load_embedder(Path(self.manifest.embedding_model))
        # The runtime and the tokenizer raise plain exceptions.
        except Exception as error:
            log.warning("Searching without embeddings, as their model can't be loaded: %s", error)
            return None

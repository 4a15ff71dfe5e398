"""One published, read-only state of the index."""

import logging
import math
from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from tantivy import Query

from techtrends.errors import Unavailable
from techtrends.index import inverted
from techtrends.index.census import Census
from techtrends.index.columns import Columns
from techtrends.index.embedder import Embedder, load_embedder
from techtrends.index.lsi import LsiIndex
from techtrends.index.manifest import Manifest
from techtrends.index.scope import Scope
from techtrends.index.title_terms import TitleTerms
from techtrends.index.vectors import VectorIndex
from techtrends.times import DAY

log = logging.getLogger(__name__)

# The names of the stand-ins: before the first build, and when no published snapshot is sound.
EMPTY, LOST = "empty", "lost"
_TITLE_WEIGHT = 2
_WEEK_DAYS = 7


class Snapshot:
    """Every file is opened here, so a snapshot goes on working after it is pruned."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.name = folder.name
        self.manifest = manifest
        # For cache keys. An update with no new posts keeps the name, and renews the manifest.
        self.edition = f"{self.name}@{manifest.digest}"
        self.searcher = inverted.open_searcher(folder)
        self.columns = Columns.load(folder)
        self.census = Census(self.columns, manifest)
        self.lsi = LsiIndex(folder, len(self.columns))
        self.embeddings = VectorIndex(folder)
        self.titles = TitleTerms(folder, self.columns, manifest)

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
                "The index is damaged or missing. The next update builds it again:"
                " run `techtrends update`, or wait for `techtrends up`."
            )
        return self

    def count(self, query: Query) -> int:
        return self.searcher.search(query, 1, order_by_field="id").count  # type: ignore[attr-defined]

    def mask(self, scope: Scope) -> np.ndarray:
        return scope.mask(self.columns, self.manifest.sources)

    def newest_week(self, scope: Scope) -> Scope:
        """A window without an end runs to the newest post, and one without a start is a week."""
        times = self.columns.time[self.mask(scope.undated())]
        first, last = scope.first_day, scope.last_day
        if last is None and len(times):
            last = max(int(times.max()) // DAY, first or 0)
        if first is None and last is not None:
            first = max(last - _WEEK_DAYS + 1, 0)
        return replace(scope, first_day=first, last_day=last)

    def story_keys(self, ids: np.ndarray) -> np.ndarray:
        """Equal for posts of one story. A post that has no story yet stands alone."""
        stories = self.columns.story[ids]
        return np.where(stories > 0, stories, -ids)

    def story_posts(self, story: int) -> np.ndarray:
        """The ids of a story's posts, most popular first."""
        order, stories = self._by_story
        wanted = stories.dtype.type(story)
        ids = order[stories.searchsorted(wanted) : stories.searchsorted(wanted, "right")]
        return ids[np.argsort(-np.nan_to_num(self.columns.popularity[ids], nan=-1), kind="stable")]

    def rarity(self, word: str) -> float:
        """A base form's inverse document frequency."""
        return math.log(
            2 + self.manifest.posts / (self.searcher.doc_freq(inverted.WORDS, word) + 1)
        )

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
    def _by_story(self) -> tuple[np.ndarray, np.ndarray]:
        ids = np.flatnonzero(self.columns.source >= 0).astype(np.int32)
        order = ids[np.argsort(self.columns.story[ids], kind="stable")]
        return order, self.columns.story[order]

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

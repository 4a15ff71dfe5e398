"""Latent semantic indexing, with exact cosines and no stored vector per post.

A post's vector is its TF-IDF row x times the projection U. Its cosine with a unit query q is
x·(Uq) / |xU|, so it is enough to store the sparse row x / |xU|, a few numbers for a title.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from techtrends.index.entries import term_counts
from techtrends.index.layers import Layers, RaggedRows, inherit, join, load_array

_LAYERS = "lsi"
_FILES = ("lsi-terms.txt", "lsi-idf.npy", "lsi-projection.npy")
_TOPICS = 200
_MOST_TERMS = 50_000
_SAMPLE_POSTS = 80_000
_SAMPLE_CELLS = 3_000_000
# In a corpus this small, most words occur once and still have to be found.
_SMALL_CORPUS = 1000


class Counted(NamedTuple):
    """Term counts whose first array holds positions in `terms`."""

    terms: list[str]
    # They are gone through several times.
    blocks: Iterable[RaggedRows]


def _matrix(rows: RaggedRows, width: int) -> sparse.csr_matrix:
    columns, values = rows.arrays
    return sparse.csr_matrix((values, columns, rows.offsets), shape=(len(rows.ids), width))


def _sample(blocks: Iterable[RaggedRows], lengths: np.ndarray) -> RaggedRows:
    order = np.random.default_rng(0).permutation(len(lengths))[:_SAMPLE_POSTS]
    is_chosen = np.zeros(len(lengths), bool)
    is_chosen[order[np.cumsum(lengths[order]) <= _SAMPLE_CELLS]] = True
    parts, start = [], 0
    for block in blocks:
        parts.append(block.select(np.flatnonzero(is_chosen[start : start + len(block.ids)])))
        start += len(block.ids)
    return join(parts)


def unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 1e-6, lengths, np.inf)


class LsiModel:
    def __init__(self, terms: Sequence[str], idf: np.ndarray, projection: np.ndarray) -> None:
        self.terms, self.idf, self.projection = terms, idf, projection
        self._positions = {term: position for position, term in enumerate(terms)}

    @classmethod
    def train(cls, counted: Counted) -> "LsiModel":
        """Weights come from every post, the topics from a sample."""
        from gensim.models.lsimodel import Projection
        from gensim.models.tfidfmodel import df2idf
        from threadpoolctl import threadpool_limits

        frequency, lengths = np.zeros(len(counted.terms), np.int64), []
        for block in counted.blocks:
            np.add.at(frequency, block.arrays[0], 1)
            lengths.append(block.lengths)
        posts = sum(map(len, lengths))
        kept = np.argsort(-frequency, kind="stable")[:_MOST_TERMS]
        kept = kept[frequency[kept] >= (1 if posts < _SMALL_CORPUS else 2)]
        terms = [counted.terms[position] for position in kept]
        # One more than the count of posts, or a word that all of them share would weigh nothing.
        idf = df2idf(frequency[kept], posts + 1).astype(np.float32)
        model = cls(terms, idf, np.zeros((len(terms), 1), np.float32))
        if not terms:
            return model
        chosen = _sample(counted.blocks, np.concatenate(lengths))
        sample = model._weigh(chosen, model._translate(counted.terms))
        # On a busy machine, threads that wait for each other take many times longer than one.
        with threadpool_limits(1):
            # gensim's LsiModel drops the seed when it is given a matrix.
            trained = Projection(
                len(terms),
                min(_TOPICS, *sample.shape),
                sample.T.tocsc(),
                extra_dims=50,
                dtype=np.float32,
                random_seed=0,
            )
        # Beyond the matrix's rank the directions are rounding noise.
        real = trained.s > trained.s[0] * 1e-3
        return cls(terms, idf, np.ascontiguousarray(trained.u[:, real], np.float32))

    @classmethod
    def load(cls, folder: Path) -> "LsiModel":
        terms, idf, projection = (folder / name for name in _FILES)
        return cls(terms.read_text("utf-8").split(), load_array(idf), load_array(projection))

    def save(self, folder: Path) -> None:
        terms, idf, projection = (folder / name for name in _FILES)
        terms.write_text("\n".join(self.terms), "utf-8")
        np.save(idf, self.idf)
        np.save(projection, self.projection)

    def rows(self, counted: Counted) -> Iterator[RaggedRows]:
        """The rows to store for these posts, in blocks."""
        translation = self._translate(counted.terms)
        for block in counted.blocks:
            matrix = self._weigh(block, translation)
            lengths = np.linalg.norm(matrix @ self.projection, axis=1)
            sizes = np.diff(matrix.indptr)
            values = matrix.data / np.repeat(np.where(lengths > 1e-6, lengths, np.inf), sizes)
            indices = matrix.indices.astype(np.int32)
            yield RaggedRows.of(block.ids, sizes, indices, values.astype(np.float32))

    def weights(self, words: list[str]) -> dict[str, float]:
        """The TF-IDF weight of each base form that the model knows."""
        return {
            term: float((1 + np.log(count)) * self.idf[self._positions[term]])
            for term, count in term_counts(words)
            if term in self._positions
        }

    def vector(self, words: list[str]) -> np.ndarray | None:
        """A unit vector, or None if the model knows none of the words."""
        weights = self.weights(words)
        rows = self.projection[[self._positions[term] for term in weights]]
        vector = unit(np.array(list(weights.values()), np.float32) @ rows)
        return vector if vector.any() else None

    def _translate(self, terms: list[str]) -> np.ndarray:
        return np.array([self._positions.get(term, -1) for term in terms], np.int32)

    def _weigh(self, rows: RaggedRows, translation: np.ndarray) -> sparse.csr_matrix:
        columns = translation[rows.arrays[0]]
        known = columns >= 0
        posts = np.repeat(np.arange(len(rows.ids)), rows.lengths)[known]
        values = (1 + np.log(rows.arrays[1][known].astype(np.float32))) * self.idf[columns[known]]
        values /= np.sqrt(np.bincount(posts, values**2))[posts]
        shape = (len(rows.ids), len(self.terms))
        return sparse.csr_matrix((values, (posts, columns[known])), shape, np.float32)


def write(folder: Path, counted: Counted, previous: Path | None) -> None:
    """A build trains the model, and an update keeps it."""
    if previous:
        inherit(folder, previous, "lsi-*")
    else:
        LsiModel.train(counted).save(folder)
    Layers.write(folder, _LAYERS, LsiModel.load(folder).rows(counted), previous)


class LsiIndex:
    def __init__(self, folder: Path) -> None:
        self.model = LsiModel.load(folder)
        self._layers = Layers(folder, _LAYERS)

    def similarities(self, query: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """By post id, the cosine with at least the posts in the mask `wanted`."""
        per_term = self.model.projection @ query
        cosines = np.zeros(len(wanted), np.float32)
        for layer in self._layers.covering(wanted):
            cosines[layer.ids] = _matrix(layer, len(per_term)) @ per_term
        return cosines

    def words(self, ids: np.ndarray) -> sparse.csr_matrix:
        """TF-IDF rows of unit length, in the order given. A post that isn't indexed has none."""
        rows = self._layers.take(ids)
        terms, values = rows.arrays
        posts = np.repeat(np.arange(len(rows.ids)), rows.lengths)
        lengths = np.sqrt(np.bincount(posts, values**2)).clip(1e-9).astype(np.float32)
        order = np.argsort(ids)
        places = order[np.searchsorted(ids, rows.ids, sorter=order)]
        shape = (len(ids), len(self.model.terms))
        return sparse.csr_matrix((values / lengths[posts], (places[posts], terms)), shape)

    def vectors(self, ids: np.ndarray) -> np.ndarray:
        """Unit vectors of indexed posts, in the order given."""
        rows = self._layers.take(ids)
        vectors = _matrix(rows, len(self.model.terms)) @ self.model.projection
        return vectors[np.searchsorted(rows.ids, ids)]

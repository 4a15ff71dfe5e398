"""Writing a snapshot: from nothing, or as changes to the previous one."""

import tempfile
import weakref
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import astuple
from itertools import starmap
from pathlib import Path
from shutil import rmtree

import numpy as np
from numpy.ma import masked_invalid

from techtrends.analysis.trends.popularity import Norms, Received
from techtrends.index import estimates, lsi, vectors
from techtrends.index.columns import UNKNOWN
from techtrends.index.entries import Entries, Standing
from techtrends.index.layers import Layers, RaggedRows, Spool
from techtrends.index.manifest import POSTS, Manifest
from techtrends.index.shelf_writer import ShelfWriter
from techtrends.index.snapshot import Snapshot
from techtrends.model import Indexable, Reception
from techtrends.settings.core import Popularity

_NORMS = "norms.npz"


class SnapshotWriter:
    """Call `measure` for every changed post, `posts.remove`, then `number` and `add` by batch."""

    def __init__(self, folder: Path, previous: Path | None, manifest: Manifest, size: int) -> None:
        self._folder, self._previous, self._manifest = folder, previous, manifest
        record = manifest.shelves[POSTS]
        self.posts = ShelfWriter(folder / POSTS, previous and previous / POSTS, record, size)
        self._norms = Norms(**np.load(previous / _NORMS)) if previous else Norms.empty()
        self._settled = self._norms.settled_sources()
        self._terms: dict[str, int] = {}
        nothing = np.zeros(0, np.int32)
        self._term_counts = Spool(folder)
        self._term_counts.add(RaggedRows.of(nothing, nothing, nothing, nothing.astype(np.uint8)))

    @classmethod
    def empty_snapshot(cls, name: str) -> Snapshot:
        scratch = Path(tempfile.mkdtemp(prefix="techtrends-"))
        folder = scratch / name
        folder.mkdir()
        cls(folder, None, Manifest(published=0), size=1).finish(embeddings=[])
        snapshot = Snapshot(folder, Manifest.load(folder))
        weakref.finalize(snapshot, rmtree, scratch, ignore_errors=True)
        return snapshot

    def measure(self, posts: Sequence[Reception]) -> None:
        """Let posts shape what counts as popular.

        An update mostly keeps the build's norms, because a crawler first sees a post at one vote.
        """
        if not posts:
            return
        received = self._received(posts)
        is_new = self.posts.columns.source[[post.id for post in posts]] < 0
        if (new := is_new & ~np.isin(received.source, list(self._settled))).any():
            chosen = (array[new] for array in astuple(received))
            self._norms = self._norms.including(Received(*chosen))

    def number(
        self, posts: Sequence[Indexable], weights: Popularity
    ) -> list[tuple[Indexable, Standing]]:
        """Fill the posts' columns, and pair each with the numbers that its entry needs."""
        if not posts:
            return []
        columns, ids = self.posts.columns, np.array([post.id for post in posts])
        received = self._received(posts)
        source, time, parts = received.source, received.time, received.parts
        popularity = self._norms.popularity(received, weights)
        columns.source[ids], columns.time[ids], columns.popularity[ids] = source, time, popularity
        columns.votes[ids] = np.nan_to_num(parts[:, 1], nan=UNKNOWN).clip(UNKNOWN, -1 - UNKNOWN)
        columns.channel[ids] = received.channel
        columns.link[ids] = [post.link or 0 for post in posts]
        columns.story[ids] = [post.story or 0 for post in posts]
        columns.saga[ids] = [post.saga or 0 for post in posts]
        columns.has_text[ids] = [bool(post.body or post.text) for post in posts]
        months = time.astype("datetime64[s]").astype("datetime64[M]").astype(int)
        scores = masked_invalid(popularity)
        numbers = map(Standing, months.tolist(), columns.strata(ids).tolist(), scores.tolist())
        return list(zip(posts, numbers, strict=True))

    def add(self, entries: Entries) -> None:
        self.posts.add(entries.wording, entries.documents, entries.titles)
        terms = self._terms
        known = np.array([terms.setdefault(term, len(terms)) for term in entries.terms], np.int32)
        positions, counts = entries.term_counts.arrays
        self._term_counts.add(entries.term_counts._replace(arrays=(known[positions], counts)))

    def finish(self, embeddings: Iterable[tuple[np.ndarray, np.ndarray]]) -> None:
        """`embeddings` are blocks of post ids with their vectors, in order of id."""
        folder, previous, manifest = self._folder, self._previous, self._manifest
        manifest.shelves = {POSTS: self.posts.finish()}
        with closing(self._term_counts):
            lsi.write(folder, lsi.Counted(list(self._terms), self._term_counts), previous)
        Layers.write(folder, vectors.LAYERS, starmap(vectors.vector_rows, embeddings), previous)
        estimates.write(folder, previous)
        np.savez(folder / _NORMS, cells=self._norms.cells, counts=self._norms.counts)
        manifest.list_files(folder)
        manifest.save(folder)

    def _received(self, posts: Sequence[Reception] | Sequence[Indexable]) -> Received:
        sources = self.posts.sources
        return Received(
            np.array([sources.setdefault(post.source.lower(), len(sources)) for post in posts]),
            np.array([_channel_code(post.channel) for post in posts]),
            np.array([post.time for post in posts]),
            np.array([(p.front_page_seconds, p.votes, p.comments) for p in posts], np.float64),
        )


def _channel_code(channel: str | None) -> int:
    return zlib.crc32(channel.lower().encode()) % 0xFFFF + 1 if channel else 0
